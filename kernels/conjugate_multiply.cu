// nvcc -I. -arch=native -c kernels/conjugate_multiply.cu
#include "conjugate_multiply.h"

#include "arguments.h"

// No __restrict__, since out may be a or b.
static __global__ void multiply_elements(cuFloatComplex *out, const cuFloatComplex *a,
                                         const cuFloatComplex *b, size_t count) {
  // Widened first: the product of two unsigned ints wraps at 2^32.
  size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  // The grid is rounded up to whole blocks, so the last one has threads to spare.
  if (i < count) out[i] = cuCmulf(cuConjf(a[i]), b[i]);
}

cudaError_t conjugate_multiply(cuFloatComplex *out, const cuFloatComplex *a,
                               const cuFloatComplex *b, size_t count, cudaStream_t stream) {
  // CUDA refuses a grid of no blocks.
  if (!count) return cudaSuccess;

  REQUIRE(size_fits(sizeof *out, count));
  size_t bytes = count * sizeof *out;

  // Here a bad pointer costs a status. In the kernel it would cost the process its use of CUDA.
  if (cudaError_t status = CUCHECK_WARN_POINTER(out, bytes)) return status;
  if (cudaError_t status = CUCHECK_WARN_POINTER(a, bytes)) return status;
  if (cudaError_t status = CUCHECK_WARN_POINTER(b, bytes)) return status;
  REQUIRE(is_aligned(out));
  REQUIRE(is_aligned(a));
  REQUIRE(is_aligned(b));
  REQUIRE(out == a || !overlap(out, a, bytes));
  REQUIRE(out == b || !overlap(out, b, bytes));

  // Checks the launch without waiting for it, and remembers its arguments in case a later call
  // notices a fault.
  const int block = 256;
  return CUCHECK_WARN_LAUNCH(multiply_elements, cucheck_grid(count, block), block, 0, stream, out,
                             a, b, count);
}
