// Asks the driver for the limits on a kernel's launches.
#pragma once
#include "src/base/compiler.h"
#include "src/model/shape.h"

// The types of cuDeviceGetAttribute and cuFuncGetAttribute.
typedef int(CUDARTAPI *cucheck__device_query)(int *value, int attribute, int device);
typedef int(CUDARTAPI *cucheck__function_query)(int *value, int attribute, void *function);

// cuda.h is not included. These are its CU_FUNC_ATTRIBUTE_ numbers. A device's attributes have the
// same numbers in the driver as in the runtime, except for one that only new toolkits name.
enum {
  CUCHECK__FUNC_MAX_THREADS_PER_BLOCK = 0,
  CUCHECK__FUNC_SHARED_SIZE_BYTES = 1,
  CUCHECK__FUNC_NUM_REGS = 4,
  CUCHECK__FUNC_MAX_DYNAMIC_SHARED_SIZE_BYTES = 8,
  CUCHECK__FUNC_REQUIRED_CLUSTER_WIDTH = 11,
  CUCHECK__FUNC_SHARED_MEMORY_MODE = 17,
  CUCHECK__DEVICE_OVERSIZED_SHARED_MEMORY = 150
};

// The values of cudaSharedMemoryMode. Later ones allow oversized shared memory.
enum { CUCHECK__NO_SHARED_MODE, CUCHECK__PORTABLE_SHARED, CUCHECK__NON_PORTABLE_SHARED };

// Where a kernel has a shared-memory mode, that sets its limit.
CUCHECK__COLD void cucheck__apply_shared_mode(cucheck__device_query of_device, int device, int mode,
                                              cucheck__limits *limits) {
  int attribute = CUCHECK__DEVICE_OVERSIZED_SHARED_MEMORY;
  if (mode == CUCHECK__PORTABLE_SHARED) attribute = cudaDevAttrMaxSharedMemoryPerBlock;
  if (mode == CUCHECK__NON_PORTABLE_SHARED) attribute = cudaDevAttrMaxSharedMemoryPerBlockOptin;
  int most = 0;
  if (of_device(&most, attribute, device) || !most) most = limits->shared_opt_in;
  limits->has_shared_mode = 1;
  limits->dynamic_shared = most - limits->static_shared;
}

// `function` is a CUfunction, and `shared` what the launch asks for. Returns whether the driver
// answered.
CUCHECK__COLD int cucheck__probe_limits(cucheck__device_query of_device, int device,
                                        cucheck__function_query of_function, void *function,
                                        long long shared, cucheck__limits *limits) {
  int failed = 0;
  memset(limits, 0, sizeof *limits);
  for (int axis = 0; axis < 3; axis++) {
    failed |= of_device(&limits->grid[axis], cudaDevAttrMaxGridDimX + axis, device);
    failed |= of_device(&limits->block[axis], cudaDevAttrMaxBlockDimX + axis, device);
    // Old drivers know no clusters.
    of_function(&limits->cluster[axis], CUCHECK__FUNC_REQUIRED_CLUSTER_WIDTH + axis, function);
  }
  failed |= of_device(&limits->threads, cudaDevAttrMaxThreadsPerBlock, device);
  failed |= of_device(&limits->registers, cudaDevAttrMaxRegistersPerBlock, device);
  failed |= of_device(&limits->shared_opt_in, cudaDevAttrMaxSharedMemoryPerBlockOptin, device);
  failed |= of_function(&limits->kernel_threads, CUCHECK__FUNC_MAX_THREADS_PER_BLOCK, function);
  failed |= of_function(&limits->kernel_registers, CUCHECK__FUNC_NUM_REGS, function);
  failed |= of_function(&limits->static_shared, CUCHECK__FUNC_SHARED_SIZE_BYTES, function);
  failed |=
      of_function(&limits->dynamic_shared, CUCHECK__FUNC_MAX_DYNAMIC_SHARED_SIZE_BYTES, function);

  // Only new drivers know the mode, so it is asked for only where it matters.
  int mode = CUCHECK__NO_SHARED_MODE;
  if (shared > limits->dynamic_shared)
    of_function(&mode, CUCHECK__FUNC_SHARED_MEMORY_MODE, function);
  if (mode != CUCHECK__NO_SHARED_MODE) cucheck__apply_shared_mode(of_device, device, mode, limits);
  return !failed;
}
