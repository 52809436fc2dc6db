// The CUDA contexts that the program has used.
#pragma once
#include "tool/preload/real/call.h"
#include "tool/preload/real/capture.h"
#include "tool/preload/records/lock.h"

enum { MOST_CONTEXTS = 128, MOST_DEVICES = 64 };
enum { MOST_STREAMS = 4096 }; // Of those with unfinished work.

typedef struct {
  _Atomic(CUcontext) handle; // It is NULL once destroyed, and the entry is then reused.
  CUdevice device;
  atomic_bool watched, launched;
  volatile uint32_t *marks;    // One for each stream; see progress.h.
  CUdeviceptr marks_on_device; // It is 0 if the device cannot reach them.
} context;

// These return NULL if there is no such context.
context *current_context(void);
context *find_context(CUcontext handle);
context *context_at(int index);

bool is_current_context_lost(void); // Asking does no harm to a capture.

// Call it once the context's work is done, and before the driver destroys it.
void forget_context(context *ending);

// Makes a context current until the matching pop. If it returns false, there is nothing to pop.
bool push_context(const context *wanted);
void pop_context(void);
