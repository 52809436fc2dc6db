// CUCHECK_ASSERT and CUCHECK_INDEX, for device code and for the host.
#pragma once
#include "macros.h"
#include "preconditions.h"

#ifdef __CUDACC__
#define CUCHECK_ANYWHERE static __host__ __device__ __forceinline__
#pragma push_macro("printf") // MEX code often defines it as a host function
#undef printf

// The first thread to fail prints. The others wait for it, since their trap would end the kernel
// and lose the message. A template, so that only files with guards get device code; static, so that
// they need no -rdc.
template <int>
static __device__ __noinline__ void cucheck_trap(const char *site, bool is_index,
                                                 cucheck_integer index, cucheck_integer bound) {
  static int claimed, printed;
  if (!atomicExch(&claimed, 1)) {
    const char *parts[3];
    while (*site++ != ':') {
    }
    for (const char *&part : parts)
      for (part = site; *site++;) {
      }
    if (is_index)
      printf("%s:%s: error: index %s%llu is outside [0, %s%llu), in block (%u, %u, %u), thread "
             "(%u, %u, %u)\n    %s\n",
             parts[0], parts[1], index.negative ? "-" : "", index.magnitude,
             bound.negative ? "-" : "", bound.magnitude, blockIdx.x, blockIdx.y, blockIdx.z,
             threadIdx.x, threadIdx.y, threadIdx.z, parts[2]);
    else
      printf("%s:%s: error: assertion failed in block (%u, %u, %u), thread (%u, %u, %u)\n    %s\n",
             parts[0], parts[1], blockIdx.x, blockIdx.y, blockIdx.z, threadIdx.x, threadIdx.y,
             threadIdx.z, parts[2]);
    __threadfence_system();
    atomicExch(&printed, 1);
  }
  while (!atomicAdd(&printed, 0)) {
  }
}
#pragma pop_macro("printf")
#else
#define CUCHECK_ANYWHERE CUCHECK_INLINE
#endif

#ifdef __cplusplus
#define CUCHECK_WHEN_USED template <int instance = 0>
#else
#define CUCHECK_WHEN_USED
#endif

CUCHECK_WHEN_USED CUCHECK_ANYWHERE void
cucheck_guard(const char *site, int is_index, cucheck_integer index, cucheck_integer bound) {
#ifdef __CUDA_ARCH__
  cucheck_trap<instance>(site, is_index, index, bound);
  __trap();
#else
  cucheck_guard_failed(site, is_index ? &index : CUCHECK_NONE, &bound);
#ifdef __GNUC__
  __builtin_unreachable(); // or the compiler warns of the access that the guard prevents
#endif
#endif
}

CUCHECK_WHEN_USED CUCHECK_ANYWHERE void cucheck_assertion_failed(const char *site) {
  cucheck_integer none = {0, 0};
  cucheck_guard(site, 0, none, none);
}

// Written without `value < 0`, which compilers warn about for unsigned types.
#define CUCHECK_IS_NEGATIVE(value) ((value) < 1 && (value) != 0)
#define CUCHECK_WIDE(value) CUCHECK_CAST(unsigned long long, value)
#define CUCHECK_INTEGER(value) \
  { \
    CUCHECK_IS_NEGATIVE(value) ? 0 - CUCHECK_WIDE(value) : CUCHECK_WIDE(value), \
        CUCHECK_IS_NEGATIVE(value) \
  }
#define CUCHECK_TEST_INDEX(site, i, n) \
  if (CUCHECK_UNLIKELY(CUCHECK_IS_NEGATIVE(i) || (n) < 1 || CUCHECK_WIDE(i) >= CUCHECK_WIDE(n))) { \
    cucheck_integer cucheck_index_ = CUCHECK_INTEGER(i), cucheck_bound_ = CUCHECK_INTEGER(n); \
    cucheck_guard(site, 1, cucheck_index_, cucheck_bound_); \
  }

#ifdef __cplusplus
template <class Index, class Bound>
CUCHECK_ANYWHERE Index cucheck_index(const char *site, Index i, Bound n) {
  CUCHECK_TEST_INDEX(site, i, n)
  return i;
}
#else
#define cucheck_index(site, i, n) \
  __extension__({ \
    __auto_type cucheck_i_ = (i) + 0; \
    __auto_type cucheck_n_ = (n) + 0; \
    CUCHECK_TEST_INDEX(site, cucheck_i_, cucheck_n_) cucheck_i_; \
  })
#endif

#ifdef CUCHECK_NO_GUARDS
#define CUCHECK_ASSERT(...) CUCHECK_CAST(void, sizeof(!(__VA_ARGS__)))
#define CUCHECK_INDEX(i, n) (CUCHECK_CAST(void, sizeof(n)), (i))
#else
#define CUCHECK_ASSERT(...) \
  (CUCHECK_UNLIKELY(!(__VA_ARGS__)) \
       ? cucheck_assertion_failed(CUCHECK_SITE("CUCHECK_ASSERT", #__VA_ARGS__)) \
       : CUCHECK_CAST(void, 0))
#define CUCHECK_INDEX(i, n) cucheck_index(CUCHECK_SITE("CUCHECK_INDEX", #i ", " #n), i, n)
#endif
