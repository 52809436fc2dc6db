// One mistake for each row of the README's table of what each tool finds.
#include "tests/command/scenario.h"

#include <cublas_v2.h>

__global__ void store(int *to, size_t index) {
  to[index] = 1; // @store
}

__global__ void copy(int *to, const int *from) { *to = *from; }

__global__ void store_in_shared(int *result, int index) {
  __shared__ volatile int tile[50];
  tile[index] = static_cast<int>(threadIdx.x);
  *result = tile[0];
}

static void launch_store(int *to, size_t index, unsigned threads = 1) {
  store<<<1, threads>>>(to, index);
  cudaDeviceSynchronize();
}

static void launch_store_in_shared(int index, unsigned threads) {
  store_in_shared<<<1, threads>>>(allocate<int>(1), index);
  cudaDeviceSynchronize();
}

SCENARIO(wide_block) { launch_store(allocate<int>(1), 0, 2048); }
SCENARIO(fault) { launch_store(nullptr, 0); }
SCENARIO(overrun) { launch_store(allocate<int>(100), 100); }

SCENARIO(use_after_free) {
  int *kept = allocate<int>(100), *freed = allocate<int>(100);
  cudaFree(freed);
  launch_store(freed, 0);
  cudaFree(kept);
}

SCENARIO(short_vector) {
  cublasHandle_t blas = nullptr;
  const float factor = 2;
  cublasCreate(&blas);
  cublasSscal(blas, 101, &factor, allocate<float>(100), 1);
  cudaDeviceSynchronize();
}

SCENARIO(bad_free) { cudaFree(allocate<int>(100) + 1); }
SCENARIO(leak) { allocate<int>(100); }
SCENARIO(race) { launch_store_in_shared(0, 64); }
SCENARIO(shared_overrun) { launch_store_in_shared(50, 1); }

SCENARIO(uninitialised_read) {
  copy<<<1, 1>>>(allocate<int>(1), allocate<int>(1));
  cudaDeviceSynchronize();
}
