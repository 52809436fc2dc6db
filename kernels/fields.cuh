// What the plain and the tuned update of a field share: the checks, and the arithmetic.
#pragma once
#include "arguments.h"

// No side may be 0. conjugate_multiply.cu explains each check.
inline cudaError_t check_fields(const float4 *next, const float4 *current, size_t nx, size_t ny,
                                size_t nz) {
  REQUIRE(size_fits(sizeof *next, nx, ny, nz));
  size_t bytes = nx * ny * nz * sizeof *next;

  if (cudaError_t status = CUCHECK_WARN_POINTER(next, bytes)) return status;
  if (cudaError_t status = CUCHECK_WARN_POINTER(current, bytes)) return status;
  REQUIRE(is_aligned(next));
  REQUIRE(is_aligned(current));
  REQUIRE(!overlap(next, current, bytes));
  return cudaSuccess;
}

static inline __device__ float4 operator+(float4 a, float4 b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}

static inline __device__ float4 operator*(float k, float4 a) {
  return {k * a.x, k * a.y, k * a.z, k * a.w};
}

// `around` is the sum of the point's six neighbours.
static inline __device__ float4 diffuse(float4 point, float4 around, float rate) {
  return point + rate * (around + -6 * point);
}
