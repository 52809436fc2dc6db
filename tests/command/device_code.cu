// Faults whose reports depend on reading the device code. It is also built with -G and with -rdc.
#include "scenario.h"
#include <cassert>

__device__ __noinline__ float read_item(const float *items, int index) {
  return items[index] * 3; // @read_item
}

__device__ __forceinline__ float read_next(const float *items, int index) {
  return read_item(items, index + 1) + 1; // @read_next
}

__device__ __noinline__ float read_pair(const float *items, int index) {
  return read_next(items, index * 2) * 2; // @read_pair
}

__global__ void read_both(float *good, const float *bad) {
  good[0] = read_pair(good, 0);
  good[1] = read_pair(bad, threadIdx.x); // @read_both
}
SCENARIO(callers) { read_both<<<1, 4>>>(allocate<float>(8), nullptr); }

__device__ __noinline__ void write_item(float *item) {
  *item = 1; // @write_item
}

__global__ void write_once(float *item) { write_item(item); }
SCENARIO(exited_callee) { write_once<<<1, 1>>>(nullptr); }

// Each read here overwrites the register of its own address.
template <class Index, class Item> __global__ void copy(Item *to, const Item *from, Index shift) {
  Index index = Index(blockIdx.x) * blockDim.x + threadIdx.x;
  if (index == 70) to[index] = from[index + shift];
}
SCENARIO(null_with_int) { copy<int, float><<<4, 32>>>(allocate<float>(128), nullptr, -60); }

// The read is far from NULL, and leaves zeros where its address was.
SCENARIO(wild_read) { copy<long, double><<<4, 32>>>(allocate<double>(128), allocate<double>(1), 1L << 34); }

__global__ void spread(int *result) {
  extern __shared__ int tile[];
  tile[threadIdx.x == 9 ? 1000 : 0] = 1;
  __syncthreads();
  *result = tile[0];
}
SCENARIO(dynamic_shared) { spread<<<1, 32, 200>>>(allocate<int>(1)); }

__device__ int fibonacci(int n) { // NOLINT(misc-no-recursion)
  return n == 1 ? 1 : fibonacci(n - 1) + fibonacci(n - 2);
}
__global__ void recurse(int n, int *result) { *result = fibonacci(n); }
SCENARIO(recursion) { recurse<<<1, 1>>>(0, allocate<int>(1)); }

__global__ void insist(int wrong, int *result) {
  assert(int(threadIdx.x) != wrong); // @insist
  __syncthreads();
  *result = 1;
}
SCENARIO(assertion) { insist<<<1, 64>>>(41, allocate<int>(1)); }

__global__ void use_heap(size_t count, int *result) {
  volatile int *scratch = new int[count];
  *result = scratch[5]; // @use_heap
  delete[] scratch;
}
SCENARIO(heap) { use_heap<<<1, 1>>>(64 << 20, allocate<int>(1)); }

#ifdef __CUDACC_RDC__
static __global__ void child(float *to, const float *from) {
  to[threadIdx.x] = from[threadIdx.x]; // @child
}
__global__ void parent(float *to, const float *from) { child<<<2, 32>>>(to, from); }
SCENARIO(child) { parent<<<1, 1>>>(allocate<float>(32), nullptr); }
#endif
