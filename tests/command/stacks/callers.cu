// Calls CUDA in the way that its argument names. print_stack.c stands in for the runtime.
#ifdef CUDART_VERSION
#include "cucheck.h"
#else
// An old clang cannot read the headers of a new toolkit, and a launch needs little of them.
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
struct dim3 {
  unsigned x, y = 1, z = 1;
  dim3(unsigned size) : x(size) {}
};
extern "C" int __cudaPushCallConfiguration(dim3, dim3, unsigned long = 0, void * = nullptr);
extern "C" int cudaLaunchKernel(const void *, dim3, dim3, void **, unsigned long, void *);
extern "C" int cudaFree(void *);
#define CHECK(call) call
#endif

#include <cstring>
#include <numeric>

extern "C" int cufftExecC2C(void);
extern "C" int cublasHelper(void);

__global__ void scale_kernel(float *values) { *values = 1; }
__global__ void overloaded(float *values) { *values = 1; }
extern "C" __global__ void unmangled(float *values) { *values = 1; }
static __global__ void hidden(float *values) { *values = 1; }
namespace kernels {
__global__ void shift(float *values) { *values = 1; }
template <class Action> __global__ void apply(Action action) { action(); }
} // namespace kernels

struct nothing {
  __device__ void operator()() const {}
};

// Counting keeps each call from becoming a jump, which would leave no frame.
static volatile int calls;

#define SEPARATE __attribute__((noinline))

SEPARATE void scale(float *values) {
  scale_kernel<<<1, 1>>>(values); // @scale
  calls = calls + 1;
}

SEPARATE void shift(float *values) {
  kernels::shift<<<1, 1>>>(values); // @shift
  calls = calls + 1;
}

SEPARATE void overloaded(float *values, int blocks) {
  overloaded<<<blocks, 1>>>(values); // @overloaded
  calls = calls + 1;
}

__attribute__((always_inline)) static inline void release(float *values) {
  CHECK(cudaFree(values)); // @release
}

SEPARATE void release_all(float **all) {
  auto count_release = [](int count, float *values) {
    release(values); // @lambda
    return count + 1;
  };
  calls = std::accumulate(all, all + 1, 0, count_release); // @release_all
}

SEPARATE void descend(int depth) { // NOLINT(misc-no-recursion)
  if (depth) descend(depth - 1);   // @descend
  cudaFree(nullptr);               // @bottom
  calls = calls + 1;
}

int main(int count, char **words) {
  float *values = nullptr;
  auto chosen = [&](const char *name) { return count > 1 && !strcmp(words[1], name); };
  if (chosen("scale")) scale(values); // @main_scale
  if (chosen("shift")) shift(values);
  if (chosen("overloaded")) overloaded(values, count);
  if (chosen("unmangled")) unmangled<<<1, 1>>>(values);        // @unmangled
  if (chosen("hidden")) hidden<<<1, 1>>>(values);              // @hidden
  if (chosen("template")) kernels::apply<<<1, 1>>>(nothing{}); // @template
  if (chosen("release")) release_all(&values);                 // @main_release
  if (chosen("descend")) descend(count + 5);
  if (chosen("cufft")) cufftExecC2C(); // @cufft
  if (chosen("helper")) cublasHelper();
  return 0;
}
