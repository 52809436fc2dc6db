// cucheck: checks CUDA calls and names the cause of a failure. MIT licence, at the end of this
// file.
//
// Copy this one file, include it anywhere, and link the CUDA runtime as before. C11, or C++11 and
// later.
//
//   CHECK(cudaMalloc(&p, bytes));                 on failure: a report on stderr, then exit status
//   1 CHECK(cufftExecC2C(plan, z, z, 1));           also cuBLAS, the driver and six more libraries
//   CHECK(scale<<<grid, block>>>(p));             a launch, or a legacy cuBLAS call that returns
//   nothing SYNC_CHECK(scale<<<grid, block>>>(p));        waits before and after: did this fail, or
//   earlier work? SYNC_CHECK();                                 a checkpoint that later reports
//   name CUCHECK_SYNC_STREAM(stream, expr);            waits for one stream only if
//   (CUCHECK_WARN(expr)) goto fail;            reports and goes on CUCHECK_ALLOW(expr,
//   cudaErrorNotReady)        yields that one status in silence CUCHECK_AT(expr, file, line); for
//   wrappers that forward their caller's place
//
//   CUCHECK_LAUNCH(scale, grid, block, 0, stream, p);   names each broken limit; remembers the
//   arguments CUCHECK_CONFIG(scale, grid, block, 0);        the limits alone, without launching
//   CUCHECK_POINTER(p, bytes);                    the current device can reach that many bytes at p
//   CUCHECK_WARN_LAUNCH(...), CUCHECK_WARN_POINTER(...)   report, go on, and yield a cudaError_t
//   dim3 grid = cucheck_grid(nx, ny, block);      covers a 1D, 2D or 3D extent
//   p[CUCHECK_INDEX(i, n)] = 0;                   guards for device code, with
//   CUCHECK_ASSERT(condition)
//
//   cucheck_cufft_name(status), cucheck_cufft_text(status)   and so on for each library
//   cucheck_set_handler(function, user);          takes reports in place of stderr; it may throw or
//   longjmp
//
// Define before the include; neither costs anything:
//   CUCHECK_NO_SHORT_NAMES   leaves CUCHECK and CUCHECK_SYNC in place of CHECK and SYNC_CHECK
//   CUCHECK_NO_GUARDS        removes CUCHECK_ASSERT and CUCHECK_INDEX, which NDEBUG leaves on
// Environment, read when a check fails: CUCHECK_FORMAT=json, CUCHECK_ABORT=1, NO_COLOR=1.
#ifndef CUCHECK_H
#define CUCHECK_H

#include "platform.h"

CUCHECK_BEGIN
// Not for MSVC, which under /EHsc assumes that C functions never throw; a handler may.
#if defined(__cplusplus) && defined(__GNUC__)
extern "C" {
#endif
#include "check.h"
#include "preconditions.h"
#if defined(__cplusplus) && defined(__GNUC__)
}
#endif

#ifdef __cplusplus
extern "C++" { // a C header that includes this one may itself be inside extern "C"
#endif
#include "macros.h"
#include "launch.h"
#include "guards.h"
#ifdef __cplusplus
}
#endif
CUCHECK_END

#endif
