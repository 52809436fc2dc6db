// The simulated runtime. Like the real one, it opens libcuda.so.1 and asks cuGetProcAddress for
// each function, so whatever stands in front of the driver sees its calls.
#pragma once
#include "tests/sim/private.h"

#include <stdint.h>
#include <stdlib.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC visibility push(hidden)

// The driver's function of this name, in the version that cuda.h declares.
#define DRIVER(function) \
  ({ \
    static _Atomic(void *) cache; \
    (__typeof__(&(function)))driver_function(&cache, #function, LOOKUP_FLAGS); \
  })
void *driver_function(_Atomic(void *) *cache, const char *name, cuuint64_t flags);

// Each is the body of an entry point. It starts the driver, or also makes a context current, and
// evaluates `call` if that worked. The status becomes the last error.
#define WITH_DRIVER(call) ENTRY(start_driver, call)
#define WITH_CONTEXT(call) ENTRY(start_context, call)
#define ENTRY(start, call) \
  ({ \
    int entry_status = start(__func__); \
    sim_call((cudaError_t)(entry_status ? entry_status : (int)(call))); \
  })

// The body of an entry point whose call takes `function`, the driver's handle for `kernel`.
#define WITH_FUNCTION(kernel, call) \
  WITH_CONTEXT(({ \
    CUfunction function; \
    int status = find_function(kernel, &function); \
    status ? status : (int)(call); \
  }))

int start_driver(const char *function);
int start_context(const char *function);
int current_device(int *device);
int primary_context(int device, CUcontext *context);

// `kernel` is a host function that stands for a kernel, or a cudaKernel_t.
int find_kernel(const void *kernel, CUkernel *found);
int find_function(const void *kernel, CUfunction *function);
int find_variable(const void *symbol, CUdeviceptr *address, size_t *size);
const void *host_function_of(CUkernel kernel);

static inline CUdeviceptr address_of(const void *pointer) { return (uintptr_t)pointer; }

#pragma GCC visibility pop
