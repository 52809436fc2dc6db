#pragma once
#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif

// Queues one diffusion step of each component on `stream`. The fields hold nx * ny * nz points, x
// fastest, and must not overlap. Points on a face are copied, and an inner point c becomes
//   c + rate * (the sum of its six neighbours - 6 * c).
// A bad argument is reported and returned as a status, with nothing queued.
cudaError_t update_points_plain(float4 *next, const float4 *current, size_t nx, size_t ny,
                                size_t nz, float rate, cudaStream_t stream);

// Does the same, faster.
cudaError_t update_points(float4 *next, const float4 *current, size_t nx, size_t ny, size_t nz,
                          float rate, cudaStream_t stream);

#ifdef __cplusplus
}
#endif
