// The rules for arguments that all the kernels share.
#pragma once
#include "cucheck.h"

inline cudaError_t require(bool rule) { return rule ? cudaSuccess : cudaErrorInvalidValue; }

// Reports a broken rule, quoting it, and returns. Library code uses the WARN checks: stopping is
// the caller's choice.
#define REQUIRE(rule) \
  do { \
    if (CUCHECK_WARN(require(rule))) return cudaErrorInvalidValue; \
  } while (0)

// A byte count that wrapped would pass every later check. No side may be 0.
inline bool size_fits(size_t element, size_t nx, size_t ny = 1, size_t nz = 1) {
  return nx <= SIZE_MAX / element / ny / nz;
}

// The GPU loads a whole element at once, and faults unless its address is a multiple of its size.
template <class T> bool is_aligned(const T *pointer) {
  return reinterpret_cast<uintptr_t>(pointer) % alignof(T) == 0;
}

// Threads run in no fixed order, so none may write what another reads.
inline bool overlap(const void *first, const void *second, size_t bytes) {
  uintptr_t one = reinterpret_cast<uintptr_t>(first);
  uintptr_t other = reinterpret_cast<uintptr_t>(second);
  uintptr_t distance = one < other ? other - one : one - other;
  return distance < bytes;
}
