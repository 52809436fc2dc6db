// Lets cucheck see this file's <<<>>> launches, and the waits that prove them finished, whether or
// not they are checked.
//
// Each function below is one of the CUDA runtime's, given a body for this file alone, as glibc's
// _FORTIFY_SOURCE gives one to memcpy. The body calls the real function with the same arguments,
// tells cucheck, and returns the same status. No symbol is defined or replaced.
#pragma once
#include "src/check/launch.h"
#include "src/check/watchers.h"

#if defined(__GNUC__) && defined(__ELF__) && !defined(__CUDA_ARCH__) && !defined(__NVCOMPILER) && \
    (defined(__NVCC__) || !defined(__CUDA__))

// In C, only a system header may call static functions from such bodies without a warning.
#if !defined(__cplusplus) && __INCLUDE_LEVEL__
#pragma GCC system_header
#endif

#if defined(__cplusplus) || __INCLUDE_LEVEL__
CUCHECK__QUIET
#ifdef __cplusplus
extern "C" {
#endif
#if defined(__clang__) && defined(__cplusplus)
CUCHECK__IGNORE("-Wgnu-inline-cpp-without-extern")
#endif

// A file that defines one of these functions itself, as a mock does, needs CUCHECK_NO_WATCH.
#define CUCHECK__BODY extern inline __attribute__((gnu_inline, always_inline))
#define CUCHECK__WATCHED(function) CUCHECK__BODY cudaError_t(function)

// The address of such a function is the real one's. Being volatile keeps the call from being
// inlined.
#define CUCHECK__REAL(function, parameters) \
  cudaError_t(*volatile cucheck__real) parameters = function

#if defined(__NVCC__) && CUDART_VERSION >= 12040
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
CUCHECK__WATCHED(CUCHECK__STUB_LAUNCH)
(cudaKernel_t kernel, dim3 grid, dim3 block, void **arguments, size_t shared, cudaStream_t stream) {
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

// With per-thread streams, nvcc's own headers already give these two a body.
#if !defined(__NVCC__) || !defined(CUDA_API_PER_THREAD_DEFAULT_STREAM)
CUCHECK__WATCHED(cudaGraphLaunch)(cudaGraphExec_t graph, cudaStream_t stream) {
  CUCHECK__REAL(cudaGraphLaunch, (cudaGraphExec_t, cudaStream_t));
  return cucheck__saw_graph_launch(cucheck__explicit_stream(stream), cucheck__real(graph, stream));
}

CUCHECK__WATCHED(cudaMemcpyAsync)
(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind, cudaStream_t stream) {
  CUCHECK__REAL(cudaMemcpyAsync, (void *, const void *, size_t, enum cudaMemcpyKind, cudaStream_t));
  return cucheck__saw_call("cudaMemcpyAsync", cucheck__real(to, from, bytes, kind, stream));
}
#endif

CUCHECK__WATCHED(cudaGetLastError)(void) {
  CUCHECK__REAL(cudaGetLastError, (void));
  return cucheck__saw_last_error(cucheck__real());
}

CUCHECK__WATCHED(cudaDeviceSynchronize)(void) {
  CUCHECK__REAL(cudaDeviceSynchronize, (void));
  unsigned long long mark = cucheck__mark();
  return cucheck__saw_wait("cudaDeviceSynchronize", mark, NULL, cucheck__real());
}

CUCHECK__WATCHED(cudaDeviceReset)(void) {
  CUCHECK__REAL(cudaDeviceReset, (void));
  unsigned long long mark = cucheck__mark();
  return cucheck__saw_wait("cudaDeviceReset", mark, NULL, cucheck__real());
}

CUCHECK__WATCHED(cudaStreamSynchronize)(cudaStream_t stream) {
  CUCHECK__REAL(cudaStreamSynchronize, (cudaStream_t));
  unsigned long long mark = cucheck__mark();
  cudaError_t status = cucheck__real(stream);
  return cucheck__saw_wait("cudaStreamSynchronize", mark, cucheck__explicit_stream(stream), status);
}

CUCHECK__WATCHED(cudaStreamQuery)(cudaStream_t stream) {
  CUCHECK__REAL(cudaStreamQuery, (cudaStream_t));
  unsigned long long mark = cucheck__mark();
  return cucheck__saw_wait("cudaStreamQuery", mark, cucheck__explicit_stream(stream),
                           cucheck__real(stream));
}

CUCHECK__WATCHED(cudaEventRecord)(cudaEvent_t event, cudaStream_t stream) {
  CUCHECK__REAL(cudaEventRecord, (cudaEvent_t, cudaStream_t));
  unsigned long long mark = cucheck__mark();
  cudaError_t status = cucheck__real(event, stream);
  return cucheck__saw_event_record(mark, event, cucheck__explicit_stream(stream), status);
}

CUCHECK__WATCHED(cudaEventSynchronize)(cudaEvent_t event) {
  CUCHECK__REAL(cudaEventSynchronize, (cudaEvent_t));
  return cucheck__saw_event_wait("cudaEventSynchronize", event, cucheck__real(event));
}

CUCHECK__WATCHED(cudaEventQuery)(cudaEvent_t event) {
  CUCHECK__REAL(cudaEventQuery, (cudaEvent_t));
  return cucheck__saw_event_wait("cudaEventQuery", event, cucheck__real(event));
}

CUCHECK__WATCHED(cudaFree)(void *buffer) {
  CUCHECK__REAL(cudaFree, (void *));
  size_t size = cucheck__size_before_free(buffer);
  return cucheck__saw_free(buffer, size, cucheck__real(buffer));
}

CUCHECK__WATCHED(cudaFreeAsync)(void *buffer, cudaStream_t stream) {
  CUCHECK__REAL(cudaFreeAsync, (void *, cudaStream_t));
  size_t size = cucheck__size_before_free(buffer);
  return cucheck__saw_free_async(buffer, size, cucheck__real(buffer, stream));
}

CUCHECK__WATCHED(cudaMemcpy)(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind) {
  CUCHECK__REAL(cudaMemcpy, (void *, const void *, size_t, enum cudaMemcpyKind));
  cucheck__copy_call copy = {to, from, kind, bytes, 1, bytes, bytes, NULL, 0};
  unsigned long long mark = cucheck__mark();
  cudaError_t status = cucheck__real(to, from, bytes, kind);
  return cucheck__saw_copy("cudaMemcpy", mark, cucheck__explicit_stream(NULL), &copy, status);
}

CUCHECK__WATCHED(cudaMemcpy2D)
(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t row_bytes, size_t rows,
 enum cudaMemcpyKind kind) {
  CUCHECK__REAL(cudaMemcpy2D,
                (void *, size_t, const void *, size_t, size_t, size_t, enum cudaMemcpyKind));
  cucheck__copy_call copy = {to, from, kind, row_bytes, rows, to_pitch, from_pitch, NULL, 0};
  unsigned long long mark = cucheck__mark();
  cudaError_t status = cucheck__real(to, to_pitch, from, from_pitch, row_bytes, rows, kind);
  return cucheck__saw_copy("cudaMemcpy2D", mark, cucheck__explicit_stream(NULL), &copy, status);
}

CUCHECK__WATCHED(cudaMemcpyFromSymbol)
(void *to, const void *symbol, size_t bytes, size_t offset, enum cudaMemcpyKind kind) {
  CUCHECK__REAL(cudaMemcpyFromSymbol, (void *, const void *, size_t, size_t, enum cudaMemcpyKind));
  cucheck__copy_call copy = {to, NULL, kind, bytes, 1, bytes, bytes, symbol, offset};
  unsigned long long mark = cucheck__mark();
  cudaError_t status = cucheck__real(to, symbol, bytes, offset, kind);
  return cucheck__saw_copy("cudaMemcpyFromSymbol", mark, cucheck__explicit_stream(NULL), &copy,
                           status);
}

CUCHECK__WATCHED(cudaMemcpyToSymbol)
(const void *symbol, const void *from, size_t bytes, size_t offset, enum cudaMemcpyKind kind) {
  CUCHECK__REAL(cudaMemcpyToSymbol,
                (const void *, const void *, size_t, size_t, enum cudaMemcpyKind));
  cucheck__copy_call copy = {NULL, from, kind, bytes, 1, bytes, bytes, symbol, offset};
  unsigned long long mark = cucheck__mark();
  cudaError_t status = cucheck__real(symbol, from, bytes, offset, kind);
  return cucheck__saw_copy("cudaMemcpyToSymbol", mark, cucheck__explicit_stream(NULL), &copy,
                           status);
}

#ifdef __cplusplus
}
#endif
CUCHECK__LOUD
#endif
#endif
