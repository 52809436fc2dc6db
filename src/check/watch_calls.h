// Watches the waits, copies and frees that prove launches finished, and the reading of errors.
#pragma once
#include "src/check/check.h"
#include "src/check/watch.h"
#include "src/check/watchers.h"

// In C, only a system header may call static functions from such bodies without a warning.
#ifndef __cplusplus
#pragma GCC system_header
#endif

// With per-thread streams, nvcc's own headers already give these two a body.
#if !defined(__CUDACC__) || !defined(CUDA_API_PER_THREAD_DEFAULT_STREAM)
CUCHECK__BODY cudaError_t(cudaGraphLaunch)(cudaGraphExec_t graph, cudaStream_t stream) {
  CUCHECK__REAL(cudaGraphLaunch, (cudaGraphExec_t, cudaStream_t));
  return cucheck__saw_graph_launch(cucheck__explicit_stream(stream), cucheck__real(graph, stream));
}

CUCHECK__BODY cudaError_t(cudaMemcpyAsync)(void *to, const void *from, size_t bytes,
                                           enum cudaMemcpyKind kind, cudaStream_t stream) {
  CUCHECK__REAL(cudaMemcpyAsync, (void *, const void *, size_t, enum cudaMemcpyKind, cudaStream_t));
  return cucheck__saw_call("cudaMemcpyAsync", cucheck__real(to, from, bytes, kind, stream));
}
#endif

CUCHECK__BODY cudaError_t(cudaGetLastError)(void) {
  CUCHECK__REAL(cudaGetLastError, (void));
  return cucheck__saw_last_error(cucheck__real());
}

CUCHECK__BODY cudaError_t(cudaDeviceSynchronize)(void) {
  CUCHECK__REAL(cudaDeviceSynchronize, (void));
  unsigned long long mark = cucheck__mark();
  return cucheck__saw_wait("cudaDeviceSynchronize", mark, NULL, cucheck__real());
}

CUCHECK__BODY cudaError_t(cudaDeviceReset)(void) {
  CUCHECK__REAL(cudaDeviceReset, (void));
  unsigned long long mark = cucheck__mark();
  return cucheck__saw_wait("cudaDeviceReset", mark, NULL, cucheck__real());
}

CUCHECK__BODY cudaError_t(cudaStreamSynchronize)(cudaStream_t stream) {
  CUCHECK__REAL(cudaStreamSynchronize, (cudaStream_t));
  unsigned long long mark = cucheck__mark();
  cudaError_t status = cucheck__real(stream);
  return cucheck__saw_wait("cudaStreamSynchronize", mark, cucheck__explicit_stream(stream), status);
}

CUCHECK__BODY cudaError_t(cudaStreamQuery)(cudaStream_t stream) {
  CUCHECK__REAL(cudaStreamQuery, (cudaStream_t));
  unsigned long long mark = cucheck__mark();
  return cucheck__saw_wait("cudaStreamQuery", mark, cucheck__explicit_stream(stream),
                           cucheck__real(stream));
}

CUCHECK__BODY cudaError_t(cudaEventRecord)(cudaEvent_t event, cudaStream_t stream) {
  CUCHECK__REAL(cudaEventRecord, (cudaEvent_t, cudaStream_t));
  unsigned long long mark = cucheck__mark();
  cudaError_t status = cucheck__real(event, stream);
  return cucheck__saw_event_record(mark, event, cucheck__explicit_stream(stream), status);
}

CUCHECK__BODY cudaError_t(cudaEventSynchronize)(cudaEvent_t event) {
  CUCHECK__REAL(cudaEventSynchronize, (cudaEvent_t));
  return cucheck__saw_event_wait("cudaEventSynchronize", event, cucheck__real(event));
}

CUCHECK__BODY cudaError_t(cudaEventQuery)(cudaEvent_t event) {
  CUCHECK__REAL(cudaEventQuery, (cudaEvent_t));
  return cucheck__saw_event_wait("cudaEventQuery", event, cucheck__real(event));
}

CUCHECK__BODY cudaError_t(cudaFree)(void *buffer) {
  CUCHECK__REAL(cudaFree, (void *));
  size_t size = cucheck__size_before_free(buffer);
  return cucheck__saw_free(buffer, size, cucheck__real(buffer));
}

CUCHECK__BODY cudaError_t(cudaFreeAsync)(void *buffer, cudaStream_t stream) {
  CUCHECK__REAL(cudaFreeAsync, (void *, cudaStream_t));
  size_t size = cucheck__size_before_free(buffer);
  return cucheck__saw_free_async(buffer, size, cucheck__real(buffer, stream));
}

CUCHECK__BODY cudaError_t(cudaMemcpy)(void *to, const void *from, size_t bytes,
                                      enum cudaMemcpyKind kind) {
  CUCHECK__REAL(cudaMemcpy, (void *, const void *, size_t, enum cudaMemcpyKind));
  cucheck__copy_call copy = {to, from, kind, bytes, 1, bytes, bytes, NULL, 0};
  unsigned long long mark = cucheck__mark();
  cudaError_t status = cucheck__real(to, from, bytes, kind);
  return cucheck__saw_copy("cudaMemcpy", mark, cucheck__explicit_stream(NULL), &copy, status);
}

CUCHECK__BODY cudaError_t(cudaMemcpy2D)(void *to, size_t to_pitch, const void *from,
                                        size_t from_pitch, size_t row_bytes, size_t rows,
                                        enum cudaMemcpyKind kind) {
  CUCHECK__REAL(cudaMemcpy2D,
                (void *, size_t, const void *, size_t, size_t, size_t, enum cudaMemcpyKind));
  cucheck__copy_call copy = {to, from, kind, row_bytes, rows, to_pitch, from_pitch, NULL, 0};
  unsigned long long mark = cucheck__mark();
  cudaError_t status = cucheck__real(to, to_pitch, from, from_pitch, row_bytes, rows, kind);
  return cucheck__saw_copy("cudaMemcpy2D", mark, cucheck__explicit_stream(NULL), &copy, status);
}

CUCHECK__BODY cudaError_t(cudaMemcpyFromSymbol)(void *to, const void *symbol, size_t bytes,
                                                size_t offset, enum cudaMemcpyKind kind) {
  CUCHECK__REAL(cudaMemcpyFromSymbol, (void *, const void *, size_t, size_t, enum cudaMemcpyKind));
  cucheck__copy_call copy = {to, NULL, kind, bytes, 1, bytes, bytes, symbol, offset};
  unsigned long long mark = cucheck__mark();
  cudaError_t status = cucheck__real(to, symbol, bytes, offset, kind);
  return cucheck__saw_copy("cudaMemcpyFromSymbol", mark, cucheck__explicit_stream(NULL), &copy,
                           status);
}

CUCHECK__BODY cudaError_t(cudaMemcpyToSymbol)(const void *symbol, const void *from, size_t bytes,
                                              size_t offset, enum cudaMemcpyKind kind) {
  CUCHECK__REAL(cudaMemcpyToSymbol,
                (const void *, const void *, size_t, size_t, enum cudaMemcpyKind));
  cucheck__copy_call copy = {NULL, from, kind, bytes, 1, bytes, bytes, symbol, offset};
  unsigned long long mark = cucheck__mark();
  cudaError_t status = cucheck__real(symbol, from, bytes, offset, kind);
  return cucheck__saw_copy("cudaMemcpyToSymbol", mark, cucheck__explicit_stream(NULL), &copy,
                           status);
}
