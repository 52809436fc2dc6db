// What CUCHECK_INDEX and CUCHECK_ASSERT expand to, in device code and on the host.
#pragma once
#include "src/base/compiler.h"

// An integer of any type, ready to print as "%s%llu".
typedef struct {
  const char *prefix; // NULL for an assertion, which has no numbers
  unsigned long long magnitude;
} cucheck__integer;

CUCHECK__API CUCHECK__NO_RETURN CUCHECK__RARE void
cucheck__fail_on_host(const char *file, int line, const char *text, cucheck__integer index,
                      cucheck__integer bound) CUCHECK__SYMBOL(fail_on_host);

#ifdef __CUDACC__
#define CUCHECK__ANYWHERE static __host__ __device__ __forceinline__
#pragma push_macro("printf") // MEX code often defines it as a host function
#undef printf

// The first thread to fail prints. The others wait for it, since their trap would end the kernel
// and lose the message. It is a template so that only files with guards get device code.
template <int>
static __device__ __noinline__ void cucheck__print_once(const char *file, int line,
                                                        const char *text, cucheck__integer index,
                                                        cucheck__integer bound) {
  static int claimed;
  static int printed;
  if (!atomicExch(&claimed, 1)) {
    if (index.prefix)
      printf("%s:%d: error: index %s%llu is outside [0, %s%llu), in block (%u, %u, %u), "
             "thread (%u, %u, %u)\n    %s\n",
             file, line, index.prefix, index.magnitude, bound.prefix, bound.magnitude, blockIdx.x,
             blockIdx.y, blockIdx.z, threadIdx.x, threadIdx.y, threadIdx.z, text);
    else
      printf("%s:%d: error: assertion failed in block (%u, %u, %u), thread (%u, %u, %u)\n    %s\n",
             file, line, blockIdx.x, blockIdx.y, blockIdx.z, threadIdx.x, threadIdx.y, threadIdx.z,
             text);
    __threadfence_system();
    atomicExch(&printed, 1);
  }
  while (!atomicAdd(&printed, 0)) {
  }
}
#pragma pop_macro("printf")
#else
#define CUCHECK__ANYWHERE CUCHECK__INLINE
#endif

#ifdef __cplusplus
#define CUCHECK__WHEN_USED template <int instance = 0>
#define CUCHECK__TYPE(...) decltype(__VA_ARGS__)
#else
#define CUCHECK__WHEN_USED
#define CUCHECK__TYPE(...) __typeof__(__VA_ARGS__)
#endif

CUCHECK__WHEN_USED CUCHECK__ANYWHERE void cucheck__guard_failed(const char *file, int line,
                                                                const char *text,
                                                                cucheck__integer index,
                                                                cucheck__integer bound) {
#if defined(_NVHPC_CUDA) // nvc++ compiles for both sides in one pass, without __CUDA_ARCH__
  NV_IF_ELSE_TARGET(NV_IS_DEVICE,
                    (cucheck__print_once<instance>(file, line, text, index, bound); __trap();),
                    (cucheck__fail_on_host(file, line, text, index, bound);))
#elif defined(__CUDA_ARCH__)
  cucheck__print_once<instance>(file, line, text, index, bound);
  __trap();
#else
  cucheck__fail_on_host(file, line, text, index, bound);
#endif
}

CUCHECK__WHEN_USED CUCHECK__ANYWHERE void cucheck__assertion_failed(const char *file, int line,
                                                                    const char *text) {
  cucheck__integer none = {NULL, 0};
  cucheck__guard_failed(file, line, text, none, none);
}

CUCHECK__WHEN_USED CUCHECK__ANYWHERE cucheck__integer
cucheck__integer_of(unsigned long long low_bits, int is_negative, int is_over_64_bits) {
  cucheck__integer integer = {is_negative ? "-" : "", is_negative ? 0 - low_bits : low_bits};
  if (is_over_64_bits) {
    integer.prefix = is_negative ? "less than -" : "more than ";
    integer.magnitude = UINT64_MAX;
  }
  return integer;
}

// Written without `value < 0` or a long shift, which compilers warn about for some types.
#define CUCHECK__IS_NEGATIVE(value) ((value) < 1 && (value) != 0)
#define CUCHECK__INTEGER(value) \
  cucheck__integer_of((unsigned long long)(value), CUCHECK__IS_NEGATIVE(value), \
                      (value) / 0x100000000 / 0x100000000 != 0)

// The last test is in a type that holds both, now that neither is negative.
#define CUCHECK__IS_OUTSIDE(i, n) \
  (CUCHECK__IS_NEGATIVE(i) || (n) < 1 || \
   (CUCHECK__TYPE((i) + (n) + 0ULL))(i) >= (CUCHECK__TYPE((i) + (n) + 0ULL))(n))

#ifdef __cplusplus
// One expression, as constexpr needs in C++11.
template <class Index, class Bound>
CUCHECK__ANYWHERE constexpr Index cucheck__index(Index i, Bound n, const char *file, int line,
                                                 const char *text) {
  return CUCHECK__UNLIKELY(CUCHECK__IS_OUTSIDE(i, n))
             ? (cucheck__guard_failed(file, line, text, CUCHECK__INTEGER(i), CUCHECK__INTEGER(n)),
                i)
             : i;
}
#else
#define cucheck__index(i, n, file, line, text) \
  __extension__({ \
    __auto_type cucheck__i = (i) + 0; \
    __auto_type cucheck__n = (n) + 0; \
    if (CUCHECK__UNLIKELY(CUCHECK__IS_OUTSIDE(cucheck__i, cucheck__n))) \
      cucheck__guard_failed(file, line, text, CUCHECK__INTEGER(cucheck__i), \
                            CUCHECK__INTEGER(cucheck__n)); \
    cucheck__i; \
  })
#endif
