// Watches <<<>>> launches, by way of the functions that nvcc turns them into.
#pragma once
#include "src/check/launch.h"
#include "src/check/watch.h"
#include "src/check/watchers.h"

// nvcc defines __NVCC__ for C and C++ files too, which hold no launches.
#if defined(__CUDACC__) && CUDART_VERSION >= 12040
CUCHECK__INLINE cucheck__shape cucheck__shape_of(dim3 grid, dim3 block, size_t shared) {
  return {{{grid.x, grid.y, grid.z}}, {{block.x, block.y, block.z}}, (long long)shared};
}

CUCHECK__INLINE cudaError_t cucheck__saw_stub(const void *kernel, int is_handle,
                                              cucheck__shape shape, void **arguments,
                                              cudaStream_t stream, cudaError_t status) {
  cucheck__launch_call call = {};
  call.kernel = kernel;
  call.is_handle = is_handle;
  call.shape = shape;
  call.arguments = arguments;
  call.stream = cucheck__explicit_stream(stream);
  call.file = cucheck__this_file();
  return cucheck__saw_launch(&call, status);
}

// nvcc turns kernel<<<...>>>(...) into a call of this function, and then of the kernel's stub. With
// clang++ as the host compiler, such a body draws a warning from nvcc's own header.
#ifndef __clang__
CUCHECK__BODY unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared,
                                                   cudaStream_t stream) {
  unsigned (*volatile cucheck__real)(dim3, dim3, size_t, cudaStream_t) =
      __cudaPushCallConfiguration;
  cucheck__shape shape = cucheck__shape_of(grid, block, shared);
  cucheck__saw_configuration(&shape, cucheck__explicit_stream(stream));
  return cucheck__real(grid, block, shared, stream);
}
#endif

// The stub is in the file that defines the kernel. In CUDA 13 it calls this private twin of
// cudaLaunchKernel.
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define CUCHECK__STUB_LAUNCH __cudaLaunchKernel_ptsz
#else
#define CUCHECK__STUB_LAUNCH __cudaLaunchKernel
#endif
#ifndef __clang__
CUCHECK__BODY cudaError_t(CUCHECK__STUB_LAUNCH)(cudaKernel_t kernel, dim3 grid, dim3 block,
                                                void **arguments, size_t shared,
                                                cudaStream_t stream) {
  CUCHECK__REAL(CUCHECK__STUB_LAUNCH, (cudaKernel_t, dim3, dim3, void **, size_t, cudaStream_t));
  cudaError_t status = cucheck__real(kernel, grid, block, arguments, shared, stream);
  return cucheck__saw_stub(kernel, 1, cucheck__shape_of(grid, block, shared), arguments, stream,
                           status);
}
#else
// An ordinary inline function draws no warning, but must go through the public function.
inline __attribute__((always_inline)) cudaError_t
CUCHECK__STUB_LAUNCH(cudaKernel_t kernel, dim3 grid, dim3 block, void **arguments, size_t shared,
                     cudaStream_t stream) {
  cudaError_t status =
      cudaLaunchKernel((const void *)kernel, grid, block, arguments, shared, stream);
  return cucheck__saw_stub(kernel, 1, cucheck__shape_of(grid, block, shared), arguments, stream,
                           status);
}
#endif

// CUDA 12's stubs call cudaLaunchKernel with a char *, which this overload fits best. It is a
// template so that it loses a tie.
#pragma push_macro("cudaLaunchKernel")
#undef cudaLaunchKernel
extern "C++" {
template <int = 0>
static inline cudaError_t cudaLaunchKernel(char *kernel, dim3 grid, dim3 block, void **arguments,
                                           size_t shared, cudaStream_t stream) {
  cudaError_t status =
      cudaLaunchKernel((const void *)kernel, grid, block, arguments, shared, stream);
  return cucheck__saw_stub(kernel, 0, cucheck__shape_of(grid, block, shared), arguments, stream,
                           status);
}
}
#pragma pop_macro("cudaLaunchKernel")
#endif
