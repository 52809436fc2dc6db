// Right and wrong uses of cuFFT. Each mistake is on the line that is marked with its scenario's name.
#include "cucheck.h"
#include "tests/command/scenario.h"

#include <cufftXt.h>
#include <vector>

static cufftComplex *complexes(size_t count) { return allocate<cufftComplex>(count); }
static float *floats(size_t count) { return allocate<float>(count); }

static cufftHandle plan_of(int size, cufftType type, int batch) {
  cufftHandle plan = 0;
  OK(cudaSetDevice(0));
  OK(cufftPlan1d(&plan, size, type, batch)); // @plan
  return plan;
}

static cufftHandle plan_without_work_area(size_t *needed) {
  cufftHandle plan = 0;
  OK(cudaSetDevice(0));
  OK(cufftCreate(&plan));
  OK(cufftSetAutoAllocation(plan, 0));
  OK(cufftMakePlan1d(plan, 100003, CUFFT_C2C, 1, needed));
  return plan;
}

SCENARIO(wrong_exec) {
  cufftComplex *data = complexes(64);
  cufftExecC2C(plan_of(64, CUFFT_R2C, 1), data, data, CUFFT_FORWARD); // @wrong_exec
}

SCENARIO(whole_batch) {
  cufftExecR2C(plan_of(4096, CUFFT_R2C, 4), floats(4096), complexes(513 * 4)); // @whole_batch
  CHECK(cudaDeviceSynchronize());
}

SCENARIO(no_padding) {
  float *data = floats(50 * 30);
  cufftExecR2C(plan_of(50, CUFFT_R2C, 30), data, reinterpret_cast<cufftComplex *>(data)); // @no_padding
  cudaFree(data);
}

SCENARIO(host_data) {
  std::vector<cufftComplex> data(64);
  cufftExecC2C(plan_of(64, CUFFT_C2C, 1), data.data(), complexes(64), CUFFT_FORWARD); // @host_data
  CHECK(cudaDeviceSynchronize());
}

SCENARIO(misaligned) {
  CHECK(cufftExecR2C(plan_of(64, CUFFT_R2C, 1), floats(65) + 1, complexes(33))); // @misaligned
}

SCENARIO(no_direction) {
  cufftExecC2C(plan_of(64, CUFFT_C2C, 1), complexes(64), complexes(64), 0); // @no_direction
}

SCENARIO(destroyed_plan) {
  cufftHandle plan = plan_of(64, CUFFT_C2C, 1);
  cufftDestroy(plan);                                              // @destroyed
  cufftExecC2C(plan, complexes(64), complexes(64), CUFFT_FORWARD); // @destroyed_plan
}

SCENARIO(no_handle) {
  size_t needed = 0;
  cufftDestroy(0);
  cufftMakePlan1d(0, 64, CUFFT_C2C, 1, &needed); // @no_handle
}

SCENARIO(other_device) {
  cufftHandle plan = plan_of(64, CUFFT_C2C, 1);
  OK(cudaSetDevice(1));
  cufftExecC2C(plan, complexes(64), complexes(64), CUFFT_FORWARD); // @other_device
}

SCENARIO(no_work_area) {
  size_t needed = 0;
  cufftComplex *data = complexes(100003);
  cufftExecC2C(plan_without_work_area(&needed), data, data, CUFFT_FORWARD); // @no_work_area
}

SCENARIO(small_work_area) {
  size_t needed = 0;
  cufftHandle plan = plan_without_work_area(&needed);
  cufftComplex *data = complexes(100003);
  cufftSetWorkArea(plan, allocate<char>(needed / 2));
  cufftExecC2C(plan, data, data, CUFFT_FORWARD); // @small_work_area
}

SCENARIO(zero_stride) {
  cufftHandle plan = 0;
  int size = 64;
  cufftPlanMany(&plan, 1, &size, &size, 1, 64, &size, 0, 64, CUFFT_C2C, 2); // @zero_stride
}

SCENARIO(short_distance) {
  cufftHandle plan = 0;
  int size = 64;
  OK(cufftPlanMany(&plan, 1, &size, &size, 1, 64, &size, 1, 32, CUFFT_R2C, 2));
  cufftExecR2C(plan, floats(128), complexes(66)); // @short_distance
}

// None of these is a mistake.
SCENARIO(correct) {
  cufftHandle plan = plan_of(50, CUFFT_R2C, 30);
  float *padded = floats(52 * 30);
  OK(cufftExecR2C(plan, padded, reinterpret_cast<cufftComplex *>(padded)));
  OK(cufftExecR2C(plan, floats(50 * 30), complexes(26 * 30)));
  OK(cufftDestroy(plan));

  // Windows that overlap, with results that interleave.
  long long size = 64;
  size_t needed = 0;
  OK(cufftCreate(&plan));
  OK(cufftXtMakePlanMany(plan, 1, &size, &size, 1, 16, CUDA_C_32F, &size, 3, 1, CUDA_C_32F, 3, &needed, CUDA_C_32F));
  OK(cufftXtExec(plan, complexes(96), complexes(192), CUFFT_INVERSE));

  plan = plan_without_work_area(&needed);
  OK(cufftSetWorkArea(plan, allocate<char>(needed)));
  OK(cufftExecC2C(plan, complexes(100003), complexes(100003), CUFFT_FORWARD));
  OK(cudaDeviceSynchronize());
}
