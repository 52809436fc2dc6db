// A stand-in for libcuda.so.1. The real driver is its dependency, so whatever it does not define
// goes straight there.
#pragma once
#include "tool/protocol/mailbox.h"

#include <cuda.h>
#include <pthread.h>

#define EXPORTED __attribute__((visibility("default")))
#define THREAD_OWN _Thread_local __attribute__((tls_model("initial-exec")))

typedef struct driver_call driver_call;

typedef struct {
  const char *name;
  CUresult (*handler)(driver_call *);
  int variant;             // tells apart the functions that share a handler
  bool per_thread_default; // stream 0 means the per-thread stream
  void *entry;
  _Atomic(void *) real;
} hook;

// The hooked functions take only integers and pointers, so one signature can carry them all.
struct driver_call {
  hook *hook;
  uintptr_t argument[12];
};
#define ARGUMENT(call, index, type) ((type)(call)->argument[index])

extern mailbox *box; // set before any handler runs
extern const char *run_folder;
bool attach(void); // false outside the cucheck command

CUresult forward(const driver_call *made);
extern THREAD_OWN char logged_reason[200]; // what the driver logged during that call
CUstream stream_argument(const driver_call *made, CUstream stream); // never 0

// The real driver's function, or one that returns CUDA_ERROR_NOT_SUPPORTED.
void *find_real(_Atomic(void *) *cache, const char *name);
#define REAL(function) \
  REAL_AS(__typeof__(&(function)), function) // expands cuda.h's renaming macros first
#define REAL_AS(type, function) \
  ({ \
    static _Atomic(void *) cache_; \
    (type) find_real(&cache_, #function); \
  })

// Guards every record. Never held across a call to the driver or the dynamic loader, which have
// locks of their own.
void lock_records(void);
void unlock_records(void);

enum { FLAT, FROM_HOST, TO_HOST, ON_DEVICE, PEER };           // variants of on_copy
enum { PLAIN_LAUNCH, COOPERATIVE_LAUNCH, CONFIGURED_LAUNCH }; // of on_launch
enum { PITCHED_MEMORY = PINNED_MEMORY + 1, NAMED_POOL }; // of on_allocate, beside each memory_kind
enum { INSTANTIATE, UPDATE, DESTROY };                   // of on_graph_change

typedef CUresult handler(driver_call *made);
handler watch, watch_for_fault, on_init, on_retain, on_release, on_reset, on_destroy, on_unload,
    on_launch, on_graph_launch, on_graph_change, on_allocate, on_free, on_copy, on_copy_2d,
    on_copy_3d, on_set, on_set_2d, on_attribute, on_attributes, on_set_attribute, on_address_range,
    on_peer_access, on_export, on_close_import;
