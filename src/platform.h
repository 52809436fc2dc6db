// What differs between compilers: linkage, inlining and warnings.
#pragma once

#define CUCHECK_VERSION "0.1.0"

#include <cuda_runtime_api.h>
#include <errno.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef __ELF__
// Hidden, so that a library never binds to a copy that calls another static CUDA runtime.
#define CUCHECK_HIDDEN __attribute__((visibility("hidden")))
#define CUCHECK_PROCESS_WIDE \
  __attribute__((weak, visibility("default"), section(".gnu.linkonce.b.cucheck_shared_1")))
#define CUCHECK_ZERO
#define CUCHECK_PRINTF(string, first) __attribute__((format(__printf__, string, first)))
#else
#define CUCHECK_HIDDEN
#define CUCHECK_PROCESS_WIDE __declspec(selectany)
#ifdef __cplusplus
#define CUCHECK_ZERO = {}
#else
#define CUCHECK_ZERO = {0}
#endif
#define CUCHECK_PRINTF(string, first)
#endif

// One copy of each function in a program. The linker keeps one linkonce section of each name, and a
// jump table would point into a discarded one: no switch statements.
#if defined(__cplusplus)
#define CUCHECK_FUNCTION inline CUCHECK_HIDDEN
#define CUCHECK_TABLE
#elif defined(__ELF__) && !defined(CUCHECK_STATIC)
#define CUCHECK_FUNCTION \
  __attribute__((weak, section(".gnu.linkonce.t.cucheck." CUCHECK_VERSION))) CUCHECK_HIDDEN
#define CUCHECK_TABLE __attribute__((section(".gnu.linkonce.r.cucheck." CUCHECK_VERSION)))
#else
#define CUCHECK_FUNCTION static __attribute__((unused))
#define CUCHECK_TABLE
#endif

// Code that runs only after a failure is left unoptimised, which cuts its compile time to a third.
#if defined(__clang__)
#define CUCHECK_COLD CUCHECK_FUNCTION __attribute__((noinline, optnone))
#elif defined(__GNUC__)
#define CUCHECK_COLD CUCHECK_FUNCTION __attribute__((noinline, optimize("O0")))
#else
#define CUCHECK_COLD CUCHECK_FUNCTION __declspec(noinline)
#endif

// What a passing CUCHECK_LAUNCH runs. C has no launches, and would compile these in every file,
// used or not.
#ifdef __cplusplus
#define CUCHECK_HOT CUCHECK_FUNCTION
#else
#define CUCHECK_HOT CUCHECK_COLD
#endif

#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define CUCHECK_INLINE static inline __attribute__((always_inline, unused))
#elif defined(__GNUC__)
#define CUCHECK_INLINE static inline __attribute__((unused))
#else
#define CUCHECK_INLINE static inline
#endif

#ifdef __GNUC__
#define CUCHECK_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define CUCHECK_EXTENSION __extension__
#define CUCHECK_RARE \
  __attribute__((cold)) // or gcc copies the code after a check into its failing branch
#else
#define CUCHECK_UNLIKELY(condition) (condition)
#define CUCHECK_EXTENSION
#define CUCHECK_RARE
#endif

// The header is compiled as C and as C++, after its user's own names and under whatever warnings
// they chose.
#ifdef __GNUC__
#define CUCHECK_PRAGMA(text) _Pragma(#text)
#define CUCHECK_IGNORE(warning) CUCHECK_PRAGMA(GCC diagnostic ignored warning)
#ifdef __cplusplus
#define CUCHECK_IGNORE_STYLE \
  CUCHECK_IGNORE("-Wold-style-cast") CUCHECK_IGNORE("-Wzero-as-null-pointer-constant")
#else
#define CUCHECK_IGNORE_STYLE \
  CUCHECK_IGNORE("-Wmissing-prototypes") CUCHECK_IGNORE("-Wmissing-declarations")
#endif
#define CUCHECK_BEGIN _Pragma("GCC diagnostic push") CUCHECK_IGNORE("-Wshadow") CUCHECK_IGNORE_STYLE
#define CUCHECK_END _Pragma("GCC diagnostic pop")
#else
#define CUCHECK_BEGIN __pragma(warning(push)) __pragma(warning(disable : 4459 4996))
#define CUCHECK_END __pragma(warning(pop))
#endif

#define CUCHECK_COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
