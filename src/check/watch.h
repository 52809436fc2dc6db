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

#define CUCHECK__WATCHED extern inline __attribute__((gnu_inline, always_inline)) cudaError_t

// The address of such a function is the real one's. Being volatile keeps the call from being
// inlined.
#define CUCHECK__REAL(function, parameters) cudaError_t(*volatile real) parameters = function

#if defined(__NVCC__) && CUDART_VERSION >= 12040
CUCHECK__INLINE cudaError_t cucheck__saw_stub(const void *kernel, int is_handle, dim3 grid,
                                              dim3 block, void **arguments, size_t shared,
                                              cudaStream_t stream, cudaError_t status) {
  cucheck__launch_call call = {
      kernel,
      is_handle,
      {{{grid.x, grid.y, grid.z}}, {{block.x, block.y, block.z}}, (long long)shared},
      arguments,
      cucheck__explicit_stream(stream),
      cucheck__this_file(),
      nullptr,
      0};
  return cucheck__saw_launch(&call, status);
}

// nvcc turns kernel<<<...>>>(...) into a stub. In CUDA 13 the stub calls this private twin of
// cudaLaunchKernel.
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define CUCHECK__STUB_LAUNCH __cudaLaunchKernel_ptsz
#else
#define CUCHECK__STUB_LAUNCH __cudaLaunchKernel
#endif
inline __attribute__((always_inline)) cudaError_t
CUCHECK__STUB_LAUNCH(cudaKernel_t kernel, dim3 grid, dim3 block, void **arguments, size_t shared,
                     cudaStream_t stream) {
  cudaError_t status =
      cudaLaunchKernel((const void *)kernel, grid, block, arguments, shared, stream);
  return cucheck__saw_stub(kernel, 1, grid, block, arguments, shared, stream, status);
}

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
  return cucheck__saw_stub(kernel, 0, grid, block, arguments, shared, stream, status);
}
}
#pragma pop_macro("cudaLaunchKernel")
#endif

// With per-thread streams, nvcc's own headers already give this one a body.
#if !defined(__NVCC__) || !defined(CUDA_API_PER_THREAD_DEFAULT_STREAM)
CUCHECK__WATCHED cudaGraphLaunch(cudaGraphExec_t graph, cudaStream_t stream) {
  CUCHECK__REAL(cudaGraphLaunch, (cudaGraphExec_t, cudaStream_t));
  return cucheck__saw_graph_launch(cucheck__explicit_stream(stream), real(graph, stream));
}
#endif

CUCHECK__WATCHED cudaGetLastError(void) {
  CUCHECK__REAL(cudaGetLastError, (void));
  return cucheck__saw_last_error(real());
}

CUCHECK__WATCHED cudaDeviceSynchronize(void) {
  CUCHECK__REAL(cudaDeviceSynchronize, (void));
  unsigned long long mark = cucheck__mark();
  return cucheck__saw_wait("cudaDeviceSynchronize", mark, NULL, real());
}

CUCHECK__WATCHED cudaDeviceReset(void) {
  CUCHECK__REAL(cudaDeviceReset, (void));
  unsigned long long mark = cucheck__mark();
  return cucheck__saw_wait("cudaDeviceReset", mark, NULL, real());
}

CUCHECK__WATCHED cudaStreamSynchronize(cudaStream_t stream) {
  CUCHECK__REAL(cudaStreamSynchronize, (cudaStream_t));
  unsigned long long mark = cucheck__mark();
  cudaError_t status = real(stream);
  return cucheck__saw_wait("cudaStreamSynchronize", mark, cucheck__explicit_stream(stream), status);
}

CUCHECK__WATCHED cudaStreamQuery(cudaStream_t stream) {
  CUCHECK__REAL(cudaStreamQuery, (cudaStream_t));
  unsigned long long mark = cucheck__mark();
  return cucheck__saw_wait("cudaStreamQuery", mark, cucheck__explicit_stream(stream), real(stream));
}

CUCHECK__WATCHED cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  CUCHECK__REAL(cudaEventRecord, (cudaEvent_t, cudaStream_t));
  unsigned long long mark = cucheck__mark();
  cudaError_t status = real(event, stream);
  return cucheck__saw_event_record(mark, event, cucheck__explicit_stream(stream), status);
}

CUCHECK__WATCHED cudaEventSynchronize(cudaEvent_t event) {
  CUCHECK__REAL(cudaEventSynchronize, (cudaEvent_t));
  return cucheck__saw_event_wait("cudaEventSynchronize", event, real(event));
}

CUCHECK__WATCHED cudaEventQuery(cudaEvent_t event) {
  CUCHECK__REAL(cudaEventQuery, (cudaEvent_t));
  return cucheck__saw_event_wait("cudaEventQuery", event, real(event));
}

CUCHECK__WATCHED cudaFree(void *buffer) {
  CUCHECK__REAL(cudaFree, (void *));
  return cucheck__saw_free(buffer, real(buffer));
}

CUCHECK__WATCHED cudaFreeAsync(void *buffer, cudaStream_t stream) {
  CUCHECK__REAL(cudaFreeAsync, (void *, cudaStream_t));
  return cucheck__saw_free_async(buffer, real(buffer, stream));
}

CUCHECK__WATCHED cudaMemcpy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind) {
  CUCHECK__REAL(cudaMemcpy, (void *, const void *, size_t, enum cudaMemcpyKind));
  cucheck__copy_call copy = {to, from, kind, bytes, 1, bytes, bytes, NULL, 0};
  unsigned long long mark = cucheck__mark();
  cudaError_t status = real(to, from, bytes, kind);
  return cucheck__saw_copy("cudaMemcpy", mark, cucheck__explicit_stream(NULL), &copy, status);
}

CUCHECK__WATCHED cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                              size_t width, size_t height, enum cudaMemcpyKind kind) {
  CUCHECK__REAL(cudaMemcpy2D,
                (void *, size_t, const void *, size_t, size_t, size_t, enum cudaMemcpyKind));
  cucheck__copy_call copy = {to, from, kind, width, height, to_pitch, from_pitch, NULL, 0};
  unsigned long long mark = cucheck__mark();
  cudaError_t status = real(to, to_pitch, from, from_pitch, width, height, kind);
  return cucheck__saw_copy("cudaMemcpy2D", mark, cucheck__explicit_stream(NULL), &copy, status);
}

CUCHECK__WATCHED cudaMemcpyFromSymbol(void *to, const void *symbol, size_t bytes, size_t offset,
                                      enum cudaMemcpyKind kind) {
  CUCHECK__REAL(cudaMemcpyFromSymbol, (void *, const void *, size_t, size_t, enum cudaMemcpyKind));
  cucheck__copy_call copy = {to, NULL, kind, bytes, 1, bytes, bytes, symbol, offset};
  unsigned long long mark = cucheck__mark();
  cudaError_t status = real(to, symbol, bytes, offset, kind);
  return cucheck__saw_copy("cudaMemcpyFromSymbol", mark, cucheck__explicit_stream(NULL), &copy,
                           status);
}

CUCHECK__WATCHED cudaMemcpyToSymbol(const void *symbol, const void *from, size_t bytes,
                                    size_t offset, enum cudaMemcpyKind kind) {
  CUCHECK__REAL(cudaMemcpyToSymbol,
                (const void *, const void *, size_t, size_t, enum cudaMemcpyKind));
  cucheck__copy_call copy = {NULL, from, kind, bytes, 1, bytes, bytes, symbol, offset};
  unsigned long long mark = cucheck__mark();
  cudaError_t status = real(symbol, from, bytes, offset, kind);
  return cucheck__saw_copy("cudaMemcpyToSymbol", mark, cucheck__explicit_stream(NULL), &copy,
                           status);
}

#ifdef __cplusplus
}
#endif
CUCHECK__LOUD
#endif
#endif
