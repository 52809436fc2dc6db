// cucheck checks CUDA calls and names the cause of a failure. The MIT licence is at the end.
//
// Copy this one file, include it, and link the CUDA runtime as before. It is C11, or C++11 and
// later.
//
//   #include "cucheck.h"
//
//   CHECK(cudaMalloc(&p, bytes));    // on failure: a report on stderr, then exit status 1
//   scale<<<grid, block>>>(p);       // a plain launch is known too, and named if it goes wrong
//   CHECK(cudaGetLastError());
//   CHECK(cufftExecC2C(plan, z, z, CUFFT_FORWARD));
//   CHECK(cudaDeviceSynchronize());
//
// Define before the include, if you need them:
//   CUCHECK_NO_SHORT_NAMES   leaves out CHECK and SYNC_CHECK; write CUCHECK and CUCHECK_SYNC
//   CUCHECK_NO_GUARDS        removes CUCHECK_ASSERT and CUCHECK_INDEX, which NDEBUG leaves on
//   CUCHECK_NO_WATCH         leaves this file's plain launches, waits and copies unwatched
//   CUCHECK_EXTERN           gives declarations alone; one file defines CUCHECK_IMPLEMENTATION
//
// Read from the environment when a check fails: CUCHECK_FORMAT=json, CUCHECK_ABORT=1, NO_COLOR=1.
//
// The file has four parts: the interface, what its macros expand to, the implementation, and the
// watching of launches. Names with two underscores are private.

// ==== 1. The interface ====
#ifndef CUCHECK_H
#define CUCHECK_H

#include "src/public/checks.h"
#include "src/public/linkage.h"

CUCHECK__BEGIN
#include "src/public/handler.h"
#include "src/public/statuses.h"
CUCHECK__END

// ==== 2. What the macros expand to ====
#include "src/base/language_headers.h"

CUCHECK__BEGIN
#include "src/check/dispatch.h"
#include "src/check/grid.h"
#include "src/check/guards.h"
#include "src/check/launch.h"
#include "src/check/watchers.h"
#include "src/model/status_names.h"
CUCHECK__END
#endif

// ==== 3. The implementation ====
#if !defined(CUCHECK__IMPLEMENTED) && (defined(CUCHECK_IMPLEMENTATION) || !CUCHECK__COMPILED_ONCE)
#define CUCHECK__IMPLEMENTED
#include "src/base/system_headers.h"

CUCHECK__BEGIN
#include "src/check/life.h"
#include "src/check/own_checks.h"
#include "src/check/pointer_check.h"
#include "src/check/watchers_body.h"
CUCHECK__END
#endif

// ==== 4. Watching ====
// This needs the host's side of a GNU compiler, and in C the header must have been included.
#if defined(__GNUC__) && defined(__ELF__) && !defined(__NVCOMPILER) && !defined(__CUDA_ARCH__) && \
    (defined(__NVCC__) || !defined(__CUDA__)) && (defined(__cplusplus) || __INCLUDE_LEVEL__)
#if !defined(CUCHECK__WATCHING) && !defined(CUCHECK_NO_WATCH)
#define CUCHECK__WATCHING
CUCHECK__QUIET
#ifdef __cplusplus
extern "C" {
#endif
#include "src/check/watch_calls.h"
#include "src/check/watch_launches.h"
#ifdef __cplusplus
}
#endif
CUCHECK__LOUD
#endif
#endif
