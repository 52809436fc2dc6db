// The macros that users write.
//
// An `expression` runs once and may hold commas. It is a <<<>>> launch, a call that returns
// nothing, or a call that returns a status of the runtime, cuFFT, cuBLAS, the driver, cuRAND,
// cuSPARSE, cuSOLVER, NVRTC, NCCL or cuDNN. No other type compiles. NDEBUG changes nothing.
#pragma once

// clang-format off
#ifndef CUCHECK_NO_SHORT_NAMES
#if defined(CHECK) || defined(SYNC_CHECK)
#error "CHECK or SYNC_CHECK is taken. Define CUCHECK_NO_SHORT_NAMES; write CUCHECK, CUCHECK_SYNC."
#endif

// CHECK(expression) reports a failure and stops the program. It never waits for the GPU.
#define CHECK(...) CUCHECK__CAST(void, \
  CUCHECK__RUN(CUCHECK__STOPS, cucheck__plain(CUCHECK__SITE("CHECK", #__VA_ARGS__)), __VA_ARGS__))

// SYNC_CHECK(expression) also waits for the device before and after, to tell this work's fault from
// earlier work's. SYNC_CHECK() waits once.
#define SYNC_CHECK(...) CUCHECK__SYNC(CUCHECK__SITE("SYNC_CHECK", #__VA_ARGS__), __VA_ARGS__)
#endif

// The same two, under names that no other library has.
#define CUCHECK(...) CUCHECK__CAST(void, \
  CUCHECK__RUN(CUCHECK__STOPS, cucheck__plain(CUCHECK__SITE("CUCHECK", #__VA_ARGS__)), __VA_ARGS__))
#define CUCHECK_SYNC(...) CUCHECK__SYNC(CUCHECK__SITE("CUCHECK_SYNC", #__VA_ARGS__), __VA_ARGS__)

// CUCHECK_SYNC_STREAM(stream, expression) waits for that stream alone.
#define CUCHECK_SYNC_STREAM(stream, ...) CUCHECK__SYNC_STREAM( \
  CUCHECK__SITE("CUCHECK_SYNC_STREAM", #stream ", " #__VA_ARGS__), stream, __VA_ARGS__)

// CUCHECK_WARN(expression) reports a failure and goes on. It yields the status as an int.
#define CUCHECK_WARN(...) CUCHECK__RUN( \
  CUCHECK__WARNS, cucheck__plain(CUCHECK__SITE("CUCHECK_WARN", #__VA_ARGS__)), __VA_ARGS__)

// CUCHECK_ALLOW(expression, status) is CHECK, except that it takes that one status in silence. It
// yields the expression's status.
#define CUCHECK_ALLOW(...) CUCHECK__WITH( \
  CUCHECK__ALLOW, CUCHECK__SITE("CUCHECK_ALLOW", #__VA_ARGS__), CUCHECK__ROTATE(__VA_ARGS__))

// CUCHECK_AT(expression, file, line) is CHECK for a wrapper that is given its caller's place.
#define CUCHECK_AT(...) CUCHECK__WITH( \
  CUCHECK__AT, CUCHECK__SITE("CUCHECK_AT", #__VA_ARGS__), \
  CUCHECK__ROTATE(CUCHECK__ROTATE(__VA_ARGS__)))

// CUCHECK_LAUNCH(kernel, grid, block, shared, stream, arguments...) is a checked launch, for C++.
// Unlike <<<>>>, it sees a count that is negative or too wide before a dim3 wraps it. A grid or a
// block is a count, a dim3 or {x, y, z}. CUCHECK_WARN_LAUNCH goes on and yields a cudaError_t.
#define CUCHECK_LAUNCH(...) cucheck__has_stopped_if_failed(cucheck__launch_kernel( \
  CUCHECK__SITE("CUCHECK_LAUNCH", #__VA_ARGS__), CUCHECK__STOPS, __VA_ARGS__))
#define CUCHECK_WARN_LAUNCH(...) cucheck__launch_kernel( \
  CUCHECK__SITE("CUCHECK_WARN_LAUNCH", #__VA_ARGS__), CUCHECK__WARNS, __VA_ARGS__)

// CUCHECK_CONFIG(kernel, grid, block, shared) stops if that launch would break a limit.
#define CUCHECK_CONFIG(...) \
  do CUCHECK__CONFIG(CUCHECK__SITE("CUCHECK_CONFIG", #__VA_ARGS__), __VA_ARGS__); while (0)

// CUCHECK_POINTER(pointer, bytes) stops unless the current device can reach that range.
// CUCHECK_WARN_POINTER goes on and yields a cudaError_t.
#define CUCHECK_POINTER(...) do cucheck__check_pointer( \
  CUCHECK__SITE("CUCHECK_POINTER", #__VA_ARGS__), CUCHECK__STOPS, __VA_ARGS__); while (0)
#define CUCHECK_WARN_POINTER(...) cucheck__check_pointer( \
  CUCHECK__SITE("CUCHECK_WARN_POINTER", #__VA_ARGS__), CUCHECK__WARNS, __VA_ARGS__)

// Guards, for device code and host code. CUCHECK_INDEX(i, n) yields i if 0 <= i < n, for integers
// of any width and sign. CUCHECK_ASSERT(condition) does nothing if the condition holds. In a
// kernel, the first thread to fail prints its place on stdout, and traps before the access.
#ifndef CUCHECK_NO_GUARDS
#define CUCHECK_INDEX(i, n) \
  cucheck__index(i, n, __FILE__, __LINE__, "CUCHECK_INDEX(" #i ", " #n ")")
#define CUCHECK_ASSERT(...) (CUCHECK__UNLIKELY(!(__VA_ARGS__)) \
  ? cucheck__assertion_failed(__FILE__, __LINE__, "CUCHECK_ASSERT(" #__VA_ARGS__ ")") \
  : CUCHECK__CAST(void, 0))
#else
#define CUCHECK_INDEX(i, n) (CUCHECK__CAST(void, sizeof(n)), (i))
#define CUCHECK_ASSERT(...) CUCHECK__CAST(void, sizeof(!(__VA_ARGS__)))
#endif

// dim3 cucheck_grid(n, block), cucheck_grid(nx, ny, block) and cucheck_grid(nx, ny, nz, block) give
// the smallest grid that covers the extent. A side that is too long for a dim3 comes out as
// 4294967295, which no launch accepts. In C++ these are functions.
#ifndef __cplusplus
#define cucheck_grid(...) CUCHECK__GRID(__VA_ARGS__)
#endif
// clang-format on
