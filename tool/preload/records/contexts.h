// The CUDA contexts that the program has used.
#pragma once
#include "tool/preload/real/call.h"
#include "tool/preload/real/capture.h"
#include "tool/preload/records/lock.h"

enum { MOST_CONTEXTS = 128, MOST_DEVICES = 64 };

typedef struct {
  _Atomic(CUcontext) handle; // NULL once destroyed; the entry is then reused
  CUdevice device;
  uint64_t born; // the launch count when it was first seen
  atomic_bool launched, watched;
  volatile uint32_t *marks; // see launches.c
  CUdeviceptr device_marks;
  CUstream own_stream; // see guards.c
} context;

context *current_context(void);          // NULL if there is none
context *find_context(CUcontext handle); // NULL if it has not been used
context *context_at(int index);          // NULL if that entry is not in use
