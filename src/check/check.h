// What every check leaves in its caller's code. For a call that returns a status, the compiler
// reduces that to a test and a branch.
#pragma once
#include "src/base/expression.h"
#include "src/model/libraries.h"
#include "src/model/site.h"
#include "src/model/timing.h"

// The "library" of an expression that returns nothing, such as a launch or a legacy cuBLAS call.
enum { CUCHECK__VOID = CUCHECK__LIBRARY_COUNT };

typedef enum { CUCHECK__STOPS, CUCHECK__WARNS, CUCHECK__ALLOWS } cucheck__mode;
typedef void (*cucheck__function)(void);

typedef struct {
  cucheck__site site;
  const char *call; // the expression, with its macros expanded
  cucheck__role role;
  cucheck__mode mode;
  int library;
  int allowed;
  cucheck__scope scope;
  cudaStream_t stream;
  cucheck__function legacy_status; // cublasGetError, where cublas.h is included

  // How things stood before the expression.
  cucheck__scope clean;
  int device;
  unsigned long long thread_launches;
  unsigned long long launch_number;
} cucheck__check;

CUCHECK__API void cucheck__prepare(cucheck__check *check) CUCHECK__SYMBOL(prepare);
CUCHECK__API int cucheck__conclude(cucheck__check check, int status) CUCHECK__SYMBOL(conclude);
CUCHECK__API CUCHECK__RARE int cucheck__fail_and_return(cucheck__check check, int status)
    CUCHECK__SYMBOL(fail_and_return);
CUCHECK__API CUCHECK__NO_RETURN CUCHECK__RARE void
cucheck__fail_and_stop(int library, int status, const char *file, int line, const char *text,
                       const char *architectures) CUCHECK__SYMBOL(fail_and_stop);

// Field by field: after a memset, g++ keeps the struct in memory and a passing check stores to it.
CUCHECK__INLINE cucheck__check cucheck__plain(cucheck__site site) {
  cucheck__check check = {site,
                          "",
                          CUCHECK__ORDINARY_CALL,
                          CUCHECK__STOPS,
                          CUCHECK_CUDA,
                          0,
                          CUCHECK__NO_WAIT,
                          NULL,
                          NULL,
                          CUCHECK__NO_WAIT,
                          0,
                          0,
                          0};
  return check;
}

CUCHECK__INLINE cucheck__check cucheck__waiting(cucheck__site site, cucheck__scope scope,
                                                cudaStream_t stream) {
  cucheck__check check = cucheck__plain(site);
  check.scope = scope;
  check.stream = stream;
  return check;
}

CUCHECK__INLINE cucheck__check cucheck__allowing(cucheck__site site, int status) {
  cucheck__check check = cucheck__plain(site);
  check.allowed = status;
  return check;
}

CUCHECK__INLINE cucheck__check cucheck__forwarded(cucheck__site site, const char *file, int line) {
  if (file) {
    site.file = file;
    site.line = line;
  }
  return cucheck__plain(site);
}

CUCHECK__INLINE int cucheck__only_tests_status(cucheck__check check) {
  return check.library != CUCHECK__VOID && check.mode != CUCHECK__ALLOWS &&
         check.scope == CUCHECK__NO_WAIT && check.role == CUCHECK__ORDINARY_CALL;
}

CUCHECK__INLINE cucheck__check cucheck__before(cucheck__check check, cucheck__mode mode,
                                               int library, cucheck__function legacy_status,
                                               const char *call, cucheck__role role) {
  check.call = call;
  check.role = role;
  check.mode = mode;
  check.library = library;
  check.legacy_status = legacy_status;
  if (cucheck__only_tests_status(check)) return check;
  cucheck__check prepared = check; // a copy, so that the usual case takes no address
  cucheck__prepare(&prepared);
  return prepared;
}

CUCHECK__INLINE int cucheck__after(cucheck__check check, int status) {
  if (!cucheck__only_tests_status(check)) return cucheck__conclude(check, status);
  if (!CUCHECK__UNLIKELY(status)) return 0;
  cucheck__site site = check.site;
  if (check.mode == CUCHECK__WARNS || cucheck__may_be_clean_up(check.call))
    return cucheck__fail_and_return(check, status);
  cucheck__fail_and_stop(check.library, status, site.file, site.line, site.text,
                         site.architectures);
}

CUCHECK__INLINE void cucheck__checkpoint(cucheck__site site) {
  cucheck__check check = cucheck__waiting(site, CUCHECK__DEVICE, NULL);
  cucheck__prepare(&check);
}

// What stream 0 means is chosen file by file, so it is settled here and not in code that they
// share.
CUCHECK__INLINE cudaStream_t cucheck__explicit_stream(cudaStream_t stream) {
#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM) || defined(__CUDA_API_PER_THREAD_DEFAULT_STREAM)
  return stream ? stream : cudaStreamPerThread;
#else
  return stream ? stream : cudaStreamLegacy;
#endif
}

CUCHECK__API cudaError_t cucheck__check_pointer(cucheck__site site, cucheck__mode mode,
                                                const volatile void *address, size_t bytes)
    CUCHECK__SYMBOL(check_pointer);
