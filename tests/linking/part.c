#include "part.h"

#include "cucheck.h"
#include "tests/sim/sim.h"

static void kernel(void) {}

static void launch_from_part(void) {
  static const size_t no_parameters[] = {0};
  const dim3 one = {1, 1, 1};
  sim_define_kernel((const void *)kernel, "_Z6kernelv", no_parameters);
  sim_next_launch_ends_with(cudaErrorIllegalAddress);
  cudaLaunchKernel((const void *)kernel, one, one, NULL, 0, NULL);
}

void run_part(void) {
  CUCHECK_WARN(sim_call(cudaErrorInvalidPitchValue));
  CHECK(launch_from_part());
}
