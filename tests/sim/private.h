// What the simulated runtime needs of the simulated driver, beyond cuda.h.
#pragma once
#include "tests/sim/sim.h"

#include <cuda.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

// Both layers export functions that take a stream twice, the second time for programs in which
// stream 0 is the per-thread stream. The files in on_stream/ are compiled once for each.
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define DEFAULT_STREAM CU_STREAM_PER_THREAD
#define LOOKUP_FLAGS CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM
#define STREAM_FORM(function) function##_ptsz
#else
#define DEFAULT_STREAM CU_STREAM_LEGACY
#define LOOKUP_FLAGS CU_GET_PROC_ADDRESS_LEGACY_STREAM
#define STREAM_FORM(function) function
#endif

// Returns from the calling function unless the status is success.
#define TRY(call) \
  do { \
    int try_status = (int)(call); \
    if (try_status) return try_status; \
  } while (0)

// Counts a call, and returns the status that sim_fail_call chose for it, or 0.
int sim_count_call(const char *function);

CUkernel sim_create_kernel(const char *name, const size_t *sizes);

// The real runtime's name and sentence for a status, or NULL.
const char *sim_status_name(int status);
const char *sim_status_text(int status);
