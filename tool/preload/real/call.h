// One call that the program made to the driver, and how to pass it on.
#pragma once
#include "tool/preload/real/driver.h"
#include "tool/preload/real/run.h"
#include "tool/preload/real/threads.h"

#define EXPORTED __attribute__((visibility("default")))

typedef struct driver_call driver_call;

typedef struct {
  const char *name;
  CUresult (*handler)(driver_call *call);
  int variant;             // It tells apart the functions that share a handler.
  bool per_thread_default; // Stream 0 means the per-thread stream.
  void *entry;             // What cuGetProcAddress hands out.
  _Atomic(void *) real;
} hook;

// The hooked functions take only integers and pointers, so one signature can carry them all.
#define ANY_PARAMETERS \
  uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d, uintptr_t e, uintptr_t f, uintptr_t g, \
      uintptr_t h, uintptr_t i, uintptr_t j, uintptr_t k, uintptr_t l

struct driver_call {
  hook *hook;
  uintptr_t argument[12];
  bool by_name; // The caller is linked to the driver. The runtime uses cuGetProcAddress instead.
};
#define ARGUMENT(call, index, type) ((type)(call)->argument[index])

extern THREAD_OWN const driver_call *current_call; // It is NULL outside a hook.

CUresult forward(const driver_call *call);
extern THREAD_OWN char logged_reason[200]; // What the driver logged during that call.

// The stream that a call means by `stream`, which is never 0.
CUstream stream_argument(const driver_call *call, CUstream stream);
