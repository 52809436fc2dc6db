// What differs between compilers.
#pragma once
#include "src/public/linkage.h"

// Code whose speed does not matter is left unoptimised, which cuts its compile time to a third.
#if defined(__clang__)
#define CUCHECK__UNOPTIMISED __attribute__((noinline, optnone))
#elif defined(__GNUC__) && !defined(__NVCOMPILER)
#define CUCHECK__UNOPTIMISED __attribute__((optimize("O0")))
#else
#define CUCHECK__UNOPTIMISED
#endif

// A private function is hot if it runs at each launch, and cold if only at a failure or a wait.
#define CUCHECK__COLD CUCHECK__LOCAL CUCHECK__UNOPTIMISED
#define CUCHECK__HOT CUCHECK__LOCAL

// The definition of a function that was declared with CUCHECK__API. Other libraries may call one
// that is compiled once, but its own library never binds to another's.
#if CUCHECK__COMPILED_ONCE && defined(__ELF__)
#define CUCHECK__EXPORT_HOT __attribute__((visibility("protected")))
#else
#define CUCHECK__EXPORT_HOT CUCHECK__API
#endif
#define CUCHECK__EXPORT CUCHECK__EXPORT_HOT CUCHECK__UNOPTIMISED

// A function that must dissolve into its caller, so that what is constant there costs nothing.
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define CUCHECK__INLINE static inline __attribute__((always_inline, unused))
#elif defined(__GNUC__)
#define CUCHECK__INLINE static inline __attribute__((unused))
#else
#define CUCHECK__INLINE static inline
#endif

#ifdef __GNUC__
#define CUCHECK__UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define CUCHECK__NO_RETURN __attribute__((noreturn))
#define CUCHECK__RARE __attribute__((cold))
#define CUCHECK__EXTENSION __extension__
#define CUCHECK__FRAME_ADDRESS() __builtin_frame_address(0)
#define CUCHECK__RETURN_ADDRESS() __builtin_return_address(0)
#else
#define CUCHECK__UNLIKELY(condition) (condition)
#define CUCHECK__NO_RETURN __declspec(noreturn)
#define CUCHECK__RARE
#define CUCHECK__EXTENSION
#define CUCHECK__FRAME_ADDRESS() _AddressOfReturnAddress()
#define CUCHECK__RETURN_ADDRESS() _ReturnAddress()
#endif

#ifdef __ELF__
#define CUCHECK__PRINTF(string, first) __attribute__((format(__printf__, string, first)))
#else
#define CUCHECK__PRINTF(string, first)
#endif

// For macros, which expand in the user's code and under the user's warnings.
#ifdef __cplusplus
#define CUCHECK__CAST(type, value) static_cast<type>(value)
#define CUCHECK__ADDRESS(function) reinterpret_cast<const void *>(function)
#define CUCHECK__NONE nullptr
#else
#define CUCHECK__CAST(type, value) ((type)(value))
#define CUCHECK__ADDRESS(function) (__extension__(const void *)(function))
#define CUCHECK__NONE NULL
#endif

#define CUCHECK__COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
