#pragma once
#include <cuComplex.h>
#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif

// Queues out[i] = conj(a[i]) * b[i] on `stream`. `out` may be `a` or `b`, but must not overlap them
// otherwise. A bad argument is reported and returned as a status, with nothing queued.
cudaError_t conjugate_multiply(cuFloatComplex *out, const cuFloatComplex *a,
                               const cuFloatComplex *b, size_t count, cudaStream_t stream);

#ifdef __cplusplus
}
#endif
