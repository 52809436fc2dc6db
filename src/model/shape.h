// The shape of a launch, and the limits that it must keep.
#pragma once
#include "src/public/linkage.h"

// Wider than dim3, so that a count which would wrap in one is seen whole.
typedef struct {
  long long side[3];
} cucheck__extent;

typedef struct {
  cucheck__extent grid;
  cucheck__extent block;
  long long shared; // bytes of dynamic shared memory
} cucheck__shape;

typedef struct {
  // The device's limits.
  int grid[3];
  int block[3];
  int threads;
  int registers;
  int shared_opt_in;

  // The kernel's limits and needs.
  int kernel_threads;
  int kernel_registers;
  int static_shared;
  int dynamic_shared;
  int cluster[3];
  int has_shared_mode; // the mode, and not cudaFuncAttributeMaxDynamicSharedMemorySize, decides
} cucheck__limits;
