// Device code for the tests that construct core dumps. It never runs.
#include "index_forms.h"

#define DEFINE_KERNEL(name, type, index) \
  extern "C" __global__ void name(const type *from, type *to, long big, int n) { \
    [[maybe_unused]] unsigned thread = threadIdx.x, row = threadIdx.y; \
    [[maybe_unused]] unsigned block = blockIdx.x, width = blockDim.x; \
    *to = from[index]; \
  }
INDEX_FORMS(DEFINE_KERNEL)

__device__ __forceinline__ void add_one(int *total) {
  atomicAdd(total, 1); // @add_one
}

extern "C" __device__ __noinline__ int first_callee(const volatile int *item) {
  return *item * 3; // @first_callee
}

extern "C" __device__ __noinline__ void second_callee(int *total) {
  add_one(total); // @second_callee
}

extern "C" __global__ void caller(int *items) { // @caller
  items[0] = first_callee(items + items[4]);    // @first_call
  second_callee(items + items[5]);              // @only_call
  items[2] = first_callee(items + items[6]);    // @last_call
}

__device__ __noinline__ int *make_item() { return new int; }

extern "C" __global__ void with_heap(int **item) { // @with_heap
  *item = make_item();
}

extern "C" __global__ void with_barrier(volatile int *items) {
  while (threadIdx.x == 0 && !items[0]) continue;
  __syncthreads(); // @barrier
  items[1] = 2;
}
