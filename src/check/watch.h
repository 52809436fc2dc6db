// Watching lets cucheck see this file's launches, and the waits that prove them finished, whether
// or not they are checked.
//
// A watched function is one of the CUDA runtime's, given a body for this file alone, as glibc's
// _FORTIFY_SOURCE gives one to memcpy. The body calls the real function with the same arguments,
// tells cucheck, and returns the same status. No symbol is defined or replaced. A file that defines
// one of these functions itself, as a mock does, needs CUCHECK_NO_WATCH.
#pragma once

#if defined(__cplusplus) && defined(__clang__)
CUCHECK__IGNORE("-Wgnu-inline-cpp-without-extern")
#endif

// Each name is written in parentheses, in case the program has made it a macro.
#define CUCHECK__BODY extern inline __attribute__((gnu_inline, always_inline))

// Such a function's address is the real one's. A volatile pointer keeps that call from being
// inlined.
#define CUCHECK__REAL(function, parameters) \
  cudaError_t(*volatile cucheck__real) parameters = function
