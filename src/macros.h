// The checks that users write. Each quotes its own arguments, before any macro in them is expanded.
#pragma once
#include "dispatch.h"

#ifdef __CUDA_ARCH_LIST__
#define CUCHECK_ARCHITECTURES CUCHECK_QUOTE(__CUDA_ARCH_LIST__)
#else
#define CUCHECK_ARCHITECTURES ""
#endif
#define CUCHECK_DOT(...) "."
#define CUCHECK_SITE(name, arguments) \
  (CUCHECK_EXTENSION CUCHECK_LIBRARIES(CUCHECK_DOT) ":" __FILE__ "\0" CUCHECK_QUOTE( \
      __LINE__) "\0" name "(" arguments ")\0" CUCHECK_ARCHITECTURES)

// What stream 0 means is chosen file by file, so it is settled here and not in code that files
// share.
#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM) || defined(__CUDA_API_PER_THREAD_DEFAULT_STREAM)
#define CUCHECK_PER_THREAD 1
#else
#define CUCHECK_PER_THREAD 0
#endif

// The options are: the allowed status, what to wait for, the stream, and the caller's file and
// line.
#define CUCHECK_OPTIONS(scope, stream) (0, scope, stream, CUCHECK_NONE, 0)
#define CUCHECK_STOP(site, scope, stream, ...) \
  CUCHECK_CAST(void, CUCHECK_RUN(site, CUCHECK_STOPS, CUCHECK_OPTIONS(scope, stream), __VA_ARGS__))
#define CUCHECK_SYNC_(site, ...) \
  CUCHECK_IF_EMPTY(CUCHECK_CALL(CUCHECK_FIRST, (__VA_ARGS__, ~)), (CUCHECK_CHECKPOINT), \
                   (CUCHECK_STOP)) \
  (site, CUCHECK_DEVICE, CUCHECK_NONE, __VA_ARGS__)
#define CUCHECK_CHECKPOINT(site, ...) cucheck_checkpoint(site)
#define CUCHECK_ALLOW_(site, status, ...) \
  CUCHECK_AS_TYPE_OF(status, CUCHECK_RUN(site, CUCHECK_ALLOWS, \
                                         (CUCHECK_ALLOWED(status, __VA_ARGS__), CUCHECK_NO_WAIT, \
                                          CUCHECK_NONE, CUCHECK_NONE, 0), \
                                         __VA_ARGS__))
#define CUCHECK_AT_(site, file, line, ...) \
  CUCHECK_CAST(void, CUCHECK_RUN(site, CUCHECK_STOPS, \
                                 (0, CUCHECK_NO_WAIT, CUCHECK_NONE, file, line), __VA_ARGS__))
#define CUCHECK_WITH(macro, ...) CUCHECK_EXPAND(macro(__VA_ARGS__))
#define CUCHECK_EXPAND(...) __VA_ARGS__

#define CUCHECK(...) \
  CUCHECK_STOP(CUCHECK_SITE("CUCHECK", #__VA_ARGS__), CUCHECK_NO_WAIT, CUCHECK_NONE, __VA_ARGS__)
#define CUCHECK_SYNC(...) CUCHECK_SYNC_(CUCHECK_SITE("CUCHECK_SYNC", #__VA_ARGS__), __VA_ARGS__)
#define CUCHECK_SYNC_STREAM(stream, ...) \
  CUCHECK_STOP(CUCHECK_SITE("CUCHECK_SYNC_STREAM", #stream ", " #__VA_ARGS__), CUCHECK_STREAM, \
               cucheck_stream_or(stream, CUCHECK_PER_THREAD), __VA_ARGS__)
#define CUCHECK_WARN(...) \
  CUCHECK_RUN(CUCHECK_SITE("CUCHECK_WARN", #__VA_ARGS__), CUCHECK_WARNS, \
              CUCHECK_OPTIONS(CUCHECK_NO_WAIT, CUCHECK_NONE), __VA_ARGS__)
#define CUCHECK_ALLOW(...) \
  CUCHECK_WITH(CUCHECK_ALLOW_, CUCHECK_SITE("CUCHECK_ALLOW", #__VA_ARGS__), \
               CUCHECK_ROTATE(__VA_ARGS__))
#define CUCHECK_AT(...) \
  CUCHECK_WITH(CUCHECK_AT_, CUCHECK_SITE("CUCHECK_AT", #__VA_ARGS__), \
               CUCHECK_ROTATE(CUCHECK_ROTATE(__VA_ARGS__)))

// A statement, since inside CUCHECK_WARN it would still stop. CUCHECK_WARN_POINTER yields a
// cudaError_t instead.
#define CUCHECK_POINTER(...) \
  do \
    cucheck_check_pointer(CUCHECK_SITE("CUCHECK_POINTER", #__VA_ARGS__), CUCHECK_STOPS, \
                          __VA_ARGS__); \
  while (0)
#define CUCHECK_WARN_POINTER(...) \
  cucheck_check_pointer(CUCHECK_SITE("CUCHECK_WARN_POINTER", #__VA_ARGS__), CUCHECK_WARNS, \
                        __VA_ARGS__)

#ifndef CUCHECK_NO_SHORT_NAMES
#if defined(CHECK) || defined(SYNC_CHECK)
#error \
    "CHECK or SYNC_CHECK is already defined. Define CUCHECK_NO_SHORT_NAMES, and write CUCHECK and CUCHECK_SYNC."
#endif
#define CHECK(...) \
  CUCHECK_STOP(CUCHECK_SITE("CHECK", #__VA_ARGS__), CUCHECK_NO_WAIT, CUCHECK_NONE, __VA_ARGS__)
#define SYNC_CHECK(...) CUCHECK_SYNC_(CUCHECK_SITE("SYNC_CHECK", #__VA_ARGS__), __VA_ARGS__)
#endif
