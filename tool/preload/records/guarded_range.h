// Where a guarded allocation lies:
//
//   | unmapped page | slack | the allocation | slack | unmapped page |
//                   ^ mapping                        ^ mapping + mapped
#pragma once
#include <cuda.h>
#include <stdint.h>

typedef struct {
  CUdeviceptr base;
  size_t size;
  CUdeviceptr mapping; // 0 if the allocation is not guarded
  size_t mapped, page;
  CUdevice device;
  // The driver's allocations and frees obey the rules of graph capture, and its frees wait for the
  // GPU. One byte from the driver, allocated and freed with the range, brings all that along.
  // Memory that another process exported has none.
  CUdeviceptr token;
  uint64_t serial; // unique in the process; it chooses the slack's pattern
} guarded_range;
