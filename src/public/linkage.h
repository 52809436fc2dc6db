// How the header's functions are linked. By default there is nothing to set up.
//
// A large project can compile the reporting code once: define CUCHECK_EXTERN for every file, and
// CUCHECK_IMPLEMENTATION as well in one of them, which may be C or C++.
#pragma once
#include <cuda_runtime_api.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CUCHECK_VERSION "0.2.0"

// Every symbol that the linker sees holds this name, which changes with the header's contents. So
// two versions in one program never meet.
#define CUCHECK__EDITION cucheck__unassembled

#define CUCHECK__QUOTE(...) CUCHECK__QUOTE_AS_IS(__VA_ARGS__)
#define CUCHECK__QUOTE_AS_IS(...) #__VA_ARGS__

// C gets a copy in each file, and C++ one in each program or library. It is hidden, since another
// library's copy may call another static CUDA runtime, which has its own last error.
#if !defined(__cplusplus)
#define CUCHECK__LOCAL static inline
#elif defined(__ELF__)
#define CUCHECK__LOCAL inline __attribute__((visibility("hidden")))
#else
#define CUCHECK__LOCAL inline
#endif

#if defined(CUCHECK_EXTERN) || defined(CUCHECK_IMPLEMENTATION)
#define CUCHECK__COMPILED_ONCE 1
#define CUCHECK__API extern
#else
#define CUCHECK__COMPILED_ONCE 0
#define CUCHECK__API CUCHECK__LOCAL
#endif

// One symbol for callers in C and in C++.
#if CUCHECK__COMPILED_ONCE && defined(__GNUC__)
#define CUCHECK__SYMBOL(name) __asm__(CUCHECK__QUOTE(CUCHECK__EDITION) "_" #name)
#else
#define CUCHECK__SYMBOL(name)
#endif

// The header is C that is also compiled as C++, after its user's own names and perhaps inside
// their extern "C".
#if !defined(__GNUC__)
#define CUCHECK__QUIET __pragma(warning(push)) __pragma(warning(disable : 4459 4996))
#define CUCHECK__LOUD __pragma(warning(pop))
#else
#define CUCHECK__IGNORE(warning) _Pragma(CUCHECK__QUOTE_AS_IS(GCC diagnostic ignored warning))
#define CUCHECK__QUIET \
  _Pragma("GCC diagnostic push") CUCHECK__IGNORE("-Wshadow") CUCHECK__IGNORE("-Winline") \
      CUCHECK__QUIET_CXX
#define CUCHECK__LOUD _Pragma("GCC diagnostic pop")
#endif

#ifdef __cplusplus
#define CUCHECK__QUIET_CXX \
  CUCHECK__IGNORE("-Wold-style-cast") CUCHECK__IGNORE("-Wzero-as-null-pointer-constant")
#define CUCHECK__BEGIN \
  CUCHECK__QUIET extern "C++" { \
    inline namespace CUCHECK__EDITION {
#define CUCHECK__END \
  } \
  } \
  CUCHECK__LOUD
#else
#define CUCHECK__QUIET_CXX
#define CUCHECK__BEGIN CUCHECK__QUIET
#define CUCHECK__END CUCHECK__LOUD
#endif
