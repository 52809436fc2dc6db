// Tables that the build makes from the real toolkit, indexed by status.
#pragma once
#include <cuda.h>
#include <driver_types.h>

typedef struct {
  const char *name, *text;
} status_words;

extern const status_words runtime_statuses[cudaErrorUnknown + 1];
extern const char *const driver_statuses[CUDA_ERROR_UNKNOWN + 1];
