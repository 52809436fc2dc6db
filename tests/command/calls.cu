// Calls that fail, unchecked.
#include "scenario.h"
#include <cublas.h>

__global__ void idle() {}

SCENARIO(inside_library) {
  void *buffer = nullptr;
  cublasInit();
  exit(cublasAlloc(1 << 30, 1 << 10, &buffer)); // @inside_library
}

SCENARIO(bad_shape) {
  idle<<<dim3(1, 65536), dim3(48, 32)>>>(); // @bad_shape
}

SCENARIO(cooperative) { cudaLaunchCooperativeKernel(reinterpret_cast<void *>(idle), 100000, 256, nullptr, 0, nullptr); }

SCENARIO(bad_device) {
  cudaSetDevice(99); // @bad_device
}

// Each of the 2^depth launches has a call stack of its own.
static __attribute__((noinline)) void launch_from_many_stacks(int depth) {
  if (!depth) {
    idle<<<1, 1>>>();
    return;
  }
  launch_from_many_stacks(depth - 1);
  launch_from_many_stacks(depth - 1);
}

SCENARIO(many_stacks) {
  launch_from_many_stacks(15);
  cudaDeviceSynchronize();
}
