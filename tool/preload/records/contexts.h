// The CUDA contexts that the program has used, and the last look at each before it goes.
#pragma once
#include "tool/preload/real/hook.h"

enum { MOST_CONTEXTS = 128, MOST_DEVICES = 64 };

typedef struct {
  _Atomic(CUcontext) handle; // NULL once destroyed; the entry is then reused
  CUdevice device;
  uint64_t born; // the launch count when it was first seen
  atomic_bool launched;
  volatile uint32_t *marks; // see launches.c
  CUdeviceptr device_marks;
  CUstream own_stream; // see guards.c
} context;

context *current_context(void); // NULL if there is none
context *context_at(int index); // NULL if that entry is not in use

// Lets this thread make calls that would otherwise break a graph capture under way elsewhere.
CUstreamCaptureMode relax_capture(void);
void restore_capture(CUstreamCaptureMode mode);

// Waits for the context's work and reports what is found: a fault, or writes beside its
// allocations.
void settle(context *ending);
