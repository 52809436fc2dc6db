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

// ---- src/public/checks.h ----
// The macros that users write.
//
// An `expression` runs once and may hold commas. It is a <<<>>> launch, a call that returns
// nothing, or a call that returns a status of the runtime, cuFFT, cuBLAS, the driver, cuRAND,
// cuSPARSE, cuSOLVER, NVRTC, NCCL or cuDNN. No other type compiles. NDEBUG changes nothing.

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

// ---- src/public/linkage.h ----
// How the header's functions are linked. By default there is nothing to set up.
//
// A large project can compile the reporting code once: define CUCHECK_EXTERN for every file, and
// CUCHECK_IMPLEMENTATION as well in one of them, which may be C or C++.
#include <cuda_runtime_api.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CUCHECK_VERSION "0.2.0"

// Every symbol that the linker sees holds this name, which changes with the header's contents. So
// two versions in one program never meet.
#define CUCHECK__EDITION cucheck__edition_234148719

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

CUCHECK__BEGIN

// ---- src/public/report.h ----
// A report, as a handler receives it.

// The library that a status belongs to.
typedef enum {
  CUCHECK_CUDA, // the runtime
  CUCHECK_CUFFT,
  CUCHECK_CUBLAS,
  CUCHECK_DRIVER,
  CUCHECK_CURAND,
  CUCHECK_CUSPARSE,
  CUCHECK_CUSOLVER,
  CUCHECK_NVRTC,
  CUCHECK_NCCL,
  CUCHECK_CUDNN
} cucheck_library;

// The kinds of finding, in the order that a report gives them.
typedef enum {
  CUCHECK_CAUSE,   // what was measured to be wrong
  CUCHECK_SUSPECT, // a guess, with its evidence
  CUCHECK_NOTE,    // another fact that bears on it
  CUCHECK_STATE,   // whether CUDA can still be used
  CUCHECK_NEXT     // what to change or run
} cucheck_kind;

typedef enum {
  CUCHECK_UNKNOWN,
  CUCHECK_USABLE,
  CUCHECK_UNAVAILABLE, // CUDA cannot start in this process
  CUCHECK_LOST         // after a fault, until the process is restarted
} cucheck_state;

typedef struct cucheck_finding {
  cucheck_kind kind;
  const char *id; // stable, whereas the text may be reworded
  char text[512];
} cucheck_finding;

// Text that does not fit is cut, and shows "..." there.
typedef struct cucheck_report {
  char file[512];
  int line;
  char expression[384];
  int library; // a cucheck_library
  int code;    // its status, or 0 for a guard in host code
  const char *name;
  const char *message;
  int stops; // 0 if the program goes on after the report
  cucheck_state state;
  int device; // -1 if unknown
  int rank;   // under MPI, Slurm or torchrun; otherwise -1
  int process;
  char host[65];
  int finding_count;
  int findings_omitted;
  cucheck_finding findings[24];
} cucheck_report;

// ---- src/public/handler.h ----
// A handler takes reports in place of stderr.

// `text` is what stderr would have had. It and the report last only for the call. If a handler
// returns from a report that stops, the program exits; to go on, throw or longjmp. It may run on
// several threads at once, and a check that fails inside it reports to stderr.
typedef void (*cucheck_handler)(const cucheck_report *report, const char *text, void *user);

// Sends every later report to `handler`. NULL restores stderr.
CUCHECK__API void cucheck_set_handler(cucheck_handler handler, void *user)
    CUCHECK__SYMBOL(set_handler);

// ---- src/public/statuses.h ----
// The name of a status, and one sentence on it. They are never NULL, and need neither a GPU nor a
// link to any library.

CUCHECK__LOCAL const char *cucheck_cuda_name(int status);
CUCHECK__LOCAL const char *cucheck_cuda_text(int status);
CUCHECK__LOCAL const char *cucheck_cufft_name(int status);
CUCHECK__LOCAL const char *cucheck_cufft_text(int status);
CUCHECK__LOCAL const char *cucheck_cublas_name(int status);
CUCHECK__LOCAL const char *cucheck_cublas_text(int status);
CUCHECK__LOCAL const char *cucheck_driver_name(int status);
CUCHECK__LOCAL const char *cucheck_driver_text(int status);
CUCHECK__LOCAL const char *cucheck_curand_name(int status);
CUCHECK__LOCAL const char *cucheck_curand_text(int status);
CUCHECK__LOCAL const char *cucheck_cusparse_name(int status);
CUCHECK__LOCAL const char *cucheck_cusparse_text(int status);
CUCHECK__LOCAL const char *cucheck_cusolver_name(int status);
CUCHECK__LOCAL const char *cucheck_cusolver_text(int status);
CUCHECK__LOCAL const char *cucheck_nvrtc_name(int status);
CUCHECK__LOCAL const char *cucheck_nvrtc_text(int status);
CUCHECK__LOCAL const char *cucheck_nccl_name(int status);
CUCHECK__LOCAL const char *cucheck_nccl_text(int status);
CUCHECK__LOCAL const char *cucheck_cudnn_name(int status);
CUCHECK__LOCAL const char *cucheck_cudnn_text(int status);
CUCHECK__END

// ==== 2. What the macros expand to ====

// ---- src/base/language_headers.h ----
// Headers that must be included outside the namespace.
#include <stdarg.h>

#if defined(__cplusplus) && defined(__GNUC__)
extern "C++" {
#include <cxxabi.h>
}
#endif

#ifdef _NVHPC_CUDA
#include <nv/target>
#endif

CUCHECK__BEGIN

// ---- src/base/preprocessor.h ----
// The preprocessor's plumbing.

// A further scan, which MSVC's old preprocessor needs in order to split __VA_ARGS__.
#define CUCHECK__AGAIN(...) __VA_ARGS__
#define CUCHECK__JOIN(a, b, c) CUCHECK__JOIN_AS_IS(a, b, c)
#define CUCHECK__JOIN_AS_IS(a, b, c) a##b##c
#define CUCHECK__FIRST(first, ...) first
#define CUCHECK__SECOND(first, second, ...) second

// Call a macro after expanding its arguments. There are two, since one is used inside the other.
#define CUCHECK__CALL(macro, arguments) CUCHECK__AGAIN(macro arguments)
#define CUCHECK__WITH(macro, ...) CUCHECK__EXPAND(macro(__VA_ARGS__))
#define CUCHECK__EXPAND(...) __VA_ARGS__

// 1 if `x` begins with a parenthesis, and otherwise 0.
#define CUCHECK__OPENS(x) CUCHECK__CALL(CUCHECK__SECOND, (CUCHECK__OPENS_MARK x, 0, ~))
#define CUCHECK__OPENS_MARK(...) ~, 1, ~

// `yes` or `no`, each given in parentheses. An include guard is empty once its header has been
// read.
#define CUCHECK__IF_EMPTY(x, yes, no) \
  CUCHECK__JOIN(CUCHECK__EMPTY_, CUCHECK__OPENS(x), CUCHECK__OPENS(x()))(yes, no)
#define CUCHECK__EMPTY_01(yes, no) CUCHECK__UNWRAP yes
#define CUCHECK__EMPTY_00(yes, no) CUCHECK__UNWRAP no
#define CUCHECK__EMPTY_11(yes, no) CUCHECK__UNWRAP no
#define CUCHECK__UNWRAP(...) __VA_ARGS__

#define CUCHECK__ARGUMENT_COUNT(...) \
  CUCHECK__AGAIN(CUCHECK__THIRTEENTH(__VA_ARGS__, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, ~))
#define CUCHECK__THIRTEENTH(a, b, c, d, e, f, g, h, i, j, k, l, count, ...) count

// Moves the last argument to the front, so that the expression before it may hold commas.
#define CUCHECK__ROTATE(...) CUCHECK__AGAIN( \
  CUCHECK__JOIN(CUCHECK__ROTATE_, CUCHECK__ARGUMENT_COUNT(__VA_ARGS__), )(__VA_ARGS__))
#define CUCHECK__ROTATE_2(a, z) z, a
#define CUCHECK__ROTATE_3(a, b, z) z, a, b
#define CUCHECK__ROTATE_4(a, b, c, z) z, a, b, c
#define CUCHECK__ROTATE_5(a, b, c, d, z) z, a, b, c, d
#define CUCHECK__ROTATE_6(a, b, c, d, e, z) z, a, b, c, d, e
#define CUCHECK__ROTATE_7(a, b, c, d, e, f, z) z, a, b, c, d, e, f
#define CUCHECK__ROTATE_8(a, b, c, d, e, f, g, z) z, a, b, c, d, e, f, g
#define CUCHECK__ROTATE_9(a, b, c, d, e, f, g, h, z) z, a, b, c, d, e, f, g, h
#define CUCHECK__ROTATE_10(a, b, c, d, e, f, g, h, i, z) z, a, b, c, d, e, f, g, h, i
#define CUCHECK__ROTATE_11(a, b, c, d, e, f, g, h, i, j, z) z, a, b, c, d, e, f, g, h, i, j
#define CUCHECK__ROTATE_12(a, b, c, d, e, f, g, h, i, j, k, z) z, a, b, c, d, e, f, g, h, i, j, k

// ---- src/base/compiler.h ----
// What differs between compilers.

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

// ---- src/base/text.h ----
// Text in fixed buffers. What does not fit is cut with "...".

#include <stdarg.h>

typedef struct {
  char text[64];
} cucheck__words;

typedef struct {
  char text[256];
} cucheck__phrase;

CUCHECK__INLINE int cucheck__starts_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

CUCHECK__INLINE int cucheck__contains(const char *text, const char *part) {
  return strstr(text, part) != NULL;
}

CUCHECK__COLD CUCHECK__PRINTF(3, 0) void cucheck__vappend(char *buffer, size_t size,
                                                          const char *format, va_list values) {
  size_t used = strlen(buffer);
  size_t wanted = (size_t)vsnprintf(buffer + used, size - used, format, values);
  if (wanted >= size - used) memcpy(buffer + size - sizeof "...", "...", sizeof "...");
}

CUCHECK__COLD CUCHECK__PRINTF(3, 4) void cucheck__append(char *buffer, size_t size,
                                                         const char *format, ...) {
  va_list values;
  va_start(values, format);
  cucheck__vappend(buffer, size, format, values);
  va_end(values);
}
#define CUCHECK__APPEND(array, ...) cucheck__append(array, sizeof(array), __VA_ARGS__)

CUCHECK__COLD void cucheck__copy(char *buffer, size_t size, const char *text) {
  buffer[0] = 0;
  cucheck__append(buffer, size, "%s", text);
}

// A path loses its start, since its end says more.
CUCHECK__COLD void cucheck__copy_path(char *buffer, size_t size, const char *path) {
  size_t length = strlen(path);
  buffer[0] = 0;
  if (length < size)
    cucheck__append(buffer, size, "%s", path);
  else
    cucheck__append(buffer, size, "...%s", path + length - (size - sizeof "..."));
}

CUCHECK__COLD const char *cucheck__plural(unsigned long long count) {
  return count == 1 ? "" : "s";
}

// Gives "4294967296 bytes (4 GiB)". The figure in brackets is rounded down, and is worked out in
// integers so that the locale has no say.
CUCHECK__COLD cucheck__words cucheck__bytes(unsigned long long bytes) {
  static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  cucheck__words words = {{0}};
  CUCHECK__APPEND(words.text, "%llu byte%s", bytes, cucheck__plural(bytes));

  int unit = 0;
  unsigned long long unit_size = 1;
  while (bytes / unit_size >= 1024) {
    unit_size *= 1024;
    unit++;
  }
  if (!unit) return words;

  unsigned long long tenths = bytes % unit_size * 10 / unit_size;
  CUCHECK__APPEND(words.text, " (%llu", bytes / unit_size);
  if (tenths) CUCHECK__APPEND(words.text, ".%llu", tenths);
  CUCHECK__APPEND(words.text, " %s)", units[unit]);
  return words;
}

// Whether a setting is `word`, which is in lower case, whatever its own case and the space around.
CUCHECK__COLD int cucheck__setting_is(const char *setting, const char *word) {
  const char *space = " \t\r\n";
  setting += strspn(setting, space);
  for (; *word; setting++, word++) {
    int is_capital = *setting >= 'A' && *setting <= 'Z';
    if ((is_capital ? *setting - 'A' + 'a' : *setting) != *word) return 0;
  }
  return setting[strspn(setting, space)] == 0;
}

// ---- src/base/expression.h ----
// All that is inferred from the source text of a check, such as "CHECK(cudaFree(p))". It adds to
// reports. The one error that it lets pass is that of a listed clean-up call after CUDA has shut
// down.

// The first two questions are answered by the compiler, and choose what a check compiles to. They
// look at the call with its macros expanded.

// The calls that tell something about launches when they pass.
typedef enum {
  CUCHECK__ORDINARY_CALL,
  CUCHECK__QUEUES_KERNELS,
  CUCHECK__READS_LAST_ERROR,
  CUCHECK__WAITS_FOR_DEVICE
} cucheck__role;

#ifdef __GNUC__
#define CUCHECK__BEGINS(literal, start) \
  (__builtin_strncmp(__extension__ literal, start, sizeof start - 1) == 0)
#else
#define CUCHECK__BEGINS(literal, start) (strncmp(literal, start, sizeof start - 1) == 0)
#endif

// This is a macro so that it is a constant even without optimisation. At most one term is not 0.
// The names of launches are left open, since per-thread streams give them a suffix.
#define CUCHECK__ROLE_OF(call) CUCHECK__CAST(cucheck__role, \
  CUCHECK__BEGINS(call, "cudaDeviceSynchronize(") * CUCHECK__WAITS_FOR_DEVICE + \
  CUCHECK__BEGINS(call, "cudaGetLastError(") * CUCHECK__READS_LAST_ERROR + \
  CUCHECK__BEGINS(call, "cudaPeekAtLastError(") * CUCHECK__READS_LAST_ERROR + \
  CUCHECK__BEGINS(call, "cudaGraphLaunch") * CUCHECK__QUEUES_KERNELS + \
  CUCHECK__BEGINS(call, "cudaLaunchKernel") * CUCHECK__QUEUES_KERNELS + \
  CUCHECK__BEGINS(call, "cudaLaunchCooperativeKernel") * CUCHECK__QUEUES_KERNELS)

// True of every name in CUCHECK__CLEAN_UPS, and of a variable, which may hold the status of one.
// Where it is false, a failed check never returns.
CUCHECK__INLINE int cucheck__may_be_clean_up(const char *call) {
  return cucheck__contains(call, "Free") || cucheck__contains(call, "Destroy") ||
         cucheck__contains(call, "Synchronize") || cucheck__contains(call, "Release") ||
         cucheck__contains(call, "Reset") || cucheck__contains(call, "Shutdown") ||
         cucheck__contains(call, "Close") || cucheck__contains(call, "Un") ||
         cucheck__contains(call, "etDevice") || !cucheck__contains(call, "(");
}

// The rest runs when a report is made.

// Returns the closing quote of the literal that opens at `at`, or the end of the text.
CUCHECK__COLD const char *cucheck__literal_end(const char *at) {
  char quote = *at++;
  for (; *at && *at != quote; at++)
    if (*at == '\\' && at[1]) at++;
  return at;
}

// Returns 1 if `at` may open template arguments, -1 if it may close them, and otherwise 0.
CUCHECK__COLD int cucheck__angle(const char *at) {
  if (*at == '<') return at[-1] != '<' && at[1] != '<' && at[1] != '=';
  return *at == '>' && at[-1] != '-' ? -1 : 0;
}

// Returns the comma or bracket that ends the argument at `at`, or the end of the text. Text cannot
// tell `a < b` from a template's bracket, so the caller says which to assume.
CUCHECK__COLD const char *cucheck__argument_end(const char *at, int has_templates) {
  int depth = 0;
  int angles = 0;
  for (; *at; at++) {
    int follows_digit = at[-1] >= '0' && at[-1] <= '9';
    if (*at == '"' || (*at == '\'' && !follows_digit)) at = cucheck__literal_end(at);
    if (!*at) break;
    if (depth == 0 && (*at == ')' || (*at == ',' && !angles))) break;
    if (strchr("([{", *at)) depth++;
    if (strchr(")]}", *at)) depth--;
    if (has_templates && depth == 0 && angles + cucheck__angle(at) >= 0)
      angles += cucheck__angle(at);
  }
  return at;
}

// Copies argument `index` of the first call in `text`, if that call has `count` arguments.
CUCHECK__COLD cucheck__words cucheck__split(const char *text, int index, int count,
                                            int has_templates) {
  cucheck__words found = {{0}};
  const char *end = strchr(text, '(');
  int seen = 0;
  while (end && (seen == 0 || *end == ',')) {
    const char *start = end + 1 + strspn(end + 1, " ");
    end = cucheck__argument_end(start, has_templates);
    if (seen++ == index) CUCHECK__APPEND(found.text, "%.*s", (int)(end - start), start);
  }
  if (!end || *end != ')' || seen != count) found.text[0] = 0;
  return found;
}

// The source text of one of `count` arguments. It is empty if a macro hides some of them.
CUCHECK__COLD cucheck__words cucheck__argument_text(const char *text, int index, int count) {
  cucheck__words found = cucheck__split(text, index, count, 0);
  return *found.text ? found : cucheck__split(text, index, count, 1);
}

// Skips what may stand before the called function: "(e = ::f(p))" gives "f(p))".
CUCHECK__COLD const char *cucheck__skip_to_call(const char *at) {
  at += strspn(at, "(, ");
  const char *after_name = at + strcspn(at, "=(<");
  if (*after_name == '=') at = after_name;
  return at + strspn(at, "(=: ");
}

// The text of a whole check, from the called function onwards.
CUCHECK__COLD const char *cucheck__call_text(const char *check) {
  const char *at = check + strcspn(check, "(");
  if (cucheck__starts_with(check, "CUCHECK_SYNC_STREAM(")) at = cucheck__argument_end(at + 1, 0);
  return cucheck__skip_to_call(at);
}

// The name of the function that `call` begins with, without the suffixes that CUDA's macros add. It
// is empty if that is not a plain name.
CUCHECK__COLD cucheck__words cucheck__function_name(const char *call) {
  static const char *const suffixes[] = {"_ptds", "_ptsz", "_v2"};
  const char *letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
  size_t length = strspn(call, letters);
  char next = call[length + strspn(call + length, " ")];
  for (int i = 0; i < CUCHECK__COUNT(suffixes); i++) {
    size_t suffix = strlen(suffixes[i]);
    if (length > suffix && cucheck__starts_with(call + length - suffix, suffixes[i]))
      length -= suffix;
  }
  cucheck__words name = {{0}};
  if (next == '(' || next == '<') CUCHECK__APPEND(name.text, "%.*s", (int)length, call);
  return name;
}

CUCHECK__COLD cucheck__words cucheck__callee(const char *check) {
  return cucheck__function_name(cucheck__call_text(check));
}

// `names` has a space between each name and the next.
CUCHECK__COLD int cucheck__is_one_of(const char *name, const char *names) {
  size_t length = strlen(name);
  while (*names) {
    size_t listed = strcspn(names, " ");
    if (listed == length && strncmp(names, name, length) == 0) return 1;
    names += listed + strspn(names + listed, " ");
  }
  return 0;
}

// Whether the name is formed as a library's are, such as "cublas" and then a capital.
CUCHECK__COLD int cucheck__is_function_of(const char *name, const char *prefix) {
  if (!cucheck__starts_with(name, prefix)) return 0;
  char next = name[strlen(prefix)];
  return next >= 'A' && next <= 'Z';
}

CUCHECK__COLD int cucheck__is_checkpoint(const char *check) {
  return strcmp(check, "SYNC_CHECK()") == 0 || strcmp(check, "CUCHECK_SYNC()") == 0;
}

CUCHECK__COLD int cucheck__is_variable(const char *check) {
  return !strchr(cucheck__call_text(check), '(');
}

CUCHECK__COLD int cucheck__is_launch_macro(const char *text) {
  return cucheck__starts_with(text, "CUCHECK_LAUNCH(") ||
         cucheck__starts_with(text, "CUCHECK_WARN_LAUNCH(");
}

// Some editors write a launch as `<< <`, which nvcc accepts.
CUCHECK__COLD int cucheck__is_launch(const char *check) {
  return cucheck__contains(check, "<<<") || cucheck__contains(check, "<< <") ||
         cucheck__is_launch_macro(check) || cucheck__is_launch_macro(cucheck__call_text(check));
}

// The source text of one of a kernel's `count` arguments. It is empty if the check does not show
// it.
CUCHECK__COLD cucheck__words cucheck__kernel_argument_text(const char *check, int index,
                                                           int count) {
  enum { BEFORE_ARGUMENTS = 5 }; // kernel, grid, block, shared, stream
  if (cucheck__is_launch_macro(check))
    return cucheck__argument_text(check, BEFORE_ARGUMENTS + index, BEFORE_ARGUMENTS + count);
  const char *shape = strstr(check, "<<<");
  const char *arguments = shape ? strstr(shape, ">>>(") : NULL;
  return cucheck__argument_text(arguments ? arguments : "", index, count);
}

CUCHECK__COLD int cucheck__reads_last_error(const char *name) {
  return cucheck__is_one_of(name, "cudaGetLastError cudaPeekAtLastError");
}

// cudaGraphLaunch is not among them, since a graph may run and fault before that call returns.
CUCHECK__COLD int cucheck__only_queues_kernels(const char *name) {
  return cucheck__is_one_of(name, "cudaLaunchKernel cudaLaunchKernelEx "
                                  "cudaLaunchCooperativeKernel cuLaunchKernel");
}

CUCHECK__COLD int cucheck__begins_capture(const char *name) {
  return cucheck__is_one_of(name, "cudaStreamBeginCapture cudaStreamBeginCaptureToGraph");
}

CUCHECK__COLD int cucheck__ends_capture(const char *name) {
  return cucheck__is_one_of(name, "cudaStreamEndCapture");
}

CUCHECK__COLD int cucheck__starts_cublas(const char *name) {
  return cucheck__is_one_of(name, "cublasCreate cublasLtCreate cublasInit");
}

CUCHECK__COLD int cucheck__allocates_on_host(const char *name) {
  return cucheck__is_one_of(name, "cudaMallocHost cudaHostAlloc cudaHostRegister cuMemAllocHost "
                                  "cuMemAllocHost_v2 cuMemHostAlloc cuMemHostRegister "
                                  "cuMemHostRegister_v2");
}

CUCHECK__COLD int cucheck__takes_symbol(const char *name) {
  return cucheck__is_one_of(name, "cudaMemcpyToSymbol cudaMemcpyToSymbolAsync cudaMemcpyFromSymbol "
                                  "cudaMemcpyFromSymbolAsync cudaGetSymbolAddress "
                                  "cudaGetSymbolSize");
}

// The calls that only give things back, and the waits and choices of device that go with them.
#define CUCHECK__CLEAN_UPS \
  "cudaFree cudaFreeAsync cudaFreeHost cudaFreeArray cudaFreeMipmappedArray cudaHostUnregister " \
  "cudaStreamDestroy cudaEventDestroy cudaGraphDestroy cudaGraphExecDestroy cudaMemPoolDestroy " \
  "cudaDestroyTextureObject cudaDestroySurfaceObject cudaDestroyExternalMemory " \
  "cudaDestroyExternalSemaphore cudaGraphicsUnregisterResource cudaGraphicsUnmapResources " \
  "cudaIpcCloseMemHandle cudaLibraryUnload cudaUserObjectRelease cudaDeviceReset cudaSetDevice " \
  "cudaGetDevice cudaDeviceSynchronize cudaStreamSynchronize cudaEventSynchronize cuMemFree " \
  "cuMemFreeAsync cuMemFreeHost cuMemHostUnregister cuMemUnmap cuMemRelease cuMemAddressFree " \
  "cuMemPoolDestroy cuArrayDestroy cuTexObjectDestroy cuSurfObjectDestroy cuStreamDestroy " \
  "cuEventDestroy cuGraphDestroy cuGraphExecDestroy cuModuleUnload cuLibraryUnload cuCtxDestroy " \
  "cuDevicePrimaryCtxRelease cuIpcCloseMemHandle cuCtxSynchronize cuStreamSynchronize " \
  "cufftDestroy cublasDestroy cublasLtDestroy cublasFree cublasShutdown " \
  "curandDestroyGenerator cusparseDestroy cusolverDnDestroy cusolverSpDestroy cudnnDestroy " \
  "ncclCommDestroy"

CUCHECK__COLD int cucheck__is_clean_up(const char *name) {
  return cucheck__is_one_of(name, CUCHECK__CLEAN_UPS);
}

// Whether the call cannot have run a kernel to its end, and so cannot return a fault of its own.
CUCHECK__COLD int cucheck__runs_no_kernel(const char *name) {
  const char *others =
      "cudaMalloc cudaMallocAsync cudaMallocManaged cudaMallocPitch cudaMalloc3D cudaMallocArray "
      "cudaMemcpy cudaMemcpyAsync cudaMemcpy2D cudaMemcpy2DAsync cudaMemcpy3D cudaMemcpyPeer "
      "cudaMemset cudaMemsetAsync cudaMemset2D cudaMemGetInfo cudaMemPrefetchAsync "
      "cudaStreamCreate cudaStreamCreateWithFlags cudaStreamQuery cudaStreamWaitEvent "
      "cudaEventCreate cudaEventCreateWithFlags cudaEventRecord cudaEventQuery "
      "cudaEventElapsedTime cudaFuncSetAttribute cudaGraphInstantiate cuMemAlloc cuMemcpyHtoD "
      "cuMemcpyDtoH cuEventSynchronize cufftPlan1d cufftPlan2d cufftPlan3d cufftPlanMany "
      "cublasAlloc";
  return cucheck__is_one_of(name, others) || cucheck__is_clean_up(name) ||
         cucheck__allocates_on_host(name) || cucheck__takes_symbol(name) ||
         cucheck__starts_cublas(name);
}

// ---- src/model/libraries.h ----
// The libraries whose statuses can be checked.

// X(ID, key, title, status type, its success value, the include guard of its header)
#define CUCHECK__LIBRARIES(X) \
  X(CUDA, cuda, "CUDA runtime", cudaError_t, cudaSuccess, __DRIVER_TYPES_H__) \
  X(CUFFT, cufft, "cuFFT", cufftResult, CUFFT_SUCCESS, _CUFFT_H_) \
  X(CUBLAS, cublas, "cuBLAS", cublasStatus_t, CUBLAS_STATUS_SUCCESS, CUBLAS_API_H_) \
  X(DRIVER, driver, "CUDA driver", CUresult, CUDA_SUCCESS, __cuda_cuda_h__) \
  X(CURAND, curand, "cuRAND", curandStatus_t, CURAND_STATUS_SUCCESS, CURAND_H_) \
  X(CUSPARSE, cusparse, "cuSPARSE", cusparseStatus_t, CUSPARSE_STATUS_SUCCESS, CUSPARSE_H_) \
  X(CUSOLVER, cusolver, "cuSOLVER", cusolverStatus_t, CUSOLVER_STATUS_SUCCESS, CUSOLVER_COMMON_H_) \
  X(NVRTC, nvrtc, "NVRTC", nvrtcResult, NVRTC_SUCCESS, __NVRTC_H__) \
  X(NCCL, nccl, "NCCL", ncclResult_t, ncclSuccess, NCCL_H_) \
  X(CUDNN, cudnn, "cuDNN", cudnnStatus_t, CUDNN_STATUS_SUCCESS, CUDNN_H_)

enum { CUCHECK__LIBRARY_COUNT = CUCHECK_CUDNN + 1 };

CUCHECK__API const char *cucheck__status_name(int library, int code) CUCHECK__SYMBOL(status_name);
CUCHECK__API const char *cucheck__status_text(int library, int code) CUCHECK__SYMBOL(status_text);

// ---- src/model/site.h ----
// Where a check stands in the user's source.

typedef struct {
  const char *file;
  int line;
  const char *text;          // the whole check, as written
  const char *architectures; // that the file was compiled for, as "750,900"; may be empty
} cucheck__site;

// A copy, since the library that holds a check may be unloaded before a report names it.
typedef struct cucheck__kept_site {
  struct cucheck__kept_site *next;
  const char *file_address; // only to recognise the site again
  const char *text_address;
  int line;
  char file[160];
  char text[384];
} cucheck__kept_site;

CUCHECK__INLINE cucheck__site cucheck__site_at(const char *file, int line, const char *text,
                                               const char *architectures) {
  cucheck__site site = {file, line, text, architectures};
  return site;
}

#ifdef __CUDA_ARCH_LIST__
#define CUCHECK__ARCHITECTURES CUCHECK__QUOTE(__CUDA_ARCH_LIST__)
#else
#define CUCHECK__ARCHITECTURES ""
#endif

#define CUCHECK__SITE(name, arguments) \
  cucheck__site_at(__FILE__, __LINE__, CUCHECK__EXTENSION name "(" arguments ")", \
                   CUCHECK__ARCHITECTURES)

// ---- src/model/timing.h ----
// What a check waits for, and when it saw a status.

typedef enum { CUCHECK__NO_WAIT, CUCHECK__STREAM, CUCHECK__DEVICE } cucheck__scope;

typedef enum {
  CUCHECK__IN_CALL,     // the expression returned it
  CUCHECK__IN_LAUNCH,   // the expression returned nothing, and left it as the last error
  CUCHECK__LEFT_OVER,   // it was the last error before the expression ran
  CUCHECK__LAST_ERROR,  // the expression asked for the last error
  CUCHECK__STORED,      // the expression was a variable
  CUCHECK__WAIT_BEFORE, // it came from the wait before the expression, or from a checkpoint
  CUCHECK__WAIT_AFTER,
  CUCHECK__OWN_CHECK // cucheck itself was judging a shape or a pointer
} cucheck__moment;

// Whether the status came from a call of cucheck's own, and not from one of the program's.
CUCHECK__INLINE int cucheck__is_from_cucheck(cucheck__moment moment) {
  return moment == CUCHECK__WAIT_BEFORE || moment == CUCHECK__WAIT_AFTER ||
         moment == CUCHECK__OWN_CHECK;
}

// ---- src/check/check.h ----
// What every check leaves in its caller's code. For a call that returns a status, the compiler
// reduces that to a test and a branch.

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

// ---- src/check/dispatch.h ----
// CUCHECK__RUN runs an expression once, between cucheck__before and cucheck__after. The
// expression's type says which library its status belongs to.

#define CUCHECK__WRONG_TYPE \
  "cucheck: the expression must return a CUDA library's status, or nothing"
#define CUCHECK__WRONG_ALLOWED "cucheck: the allowed status is another library's"

#define CUCHECK__CALL_AND_ROLE(call) CUCHECK__EXTENSION call, CUCHECK__ROLE_OF(call)

#ifdef __cplusplus
// `(expression, cucheck__nothing())` has the expression's type, or this one if that is void.
struct cucheck__nothing {
  explicit operator int() const { return 0; }
  template <class T> friend T operator,(T value, cucheck__nothing) { return value; }
};

// What CUCHECK_LAUNCH yields. It may stand inside SYNC_CHECK, but has already stopped if it failed.
struct cucheck__launched : cucheck__nothing {};

// A status type is known by its success value, so its header need not come first.
template <class T, class = void> struct cucheck__library_trait {
  static_assert(sizeof(T) == 0, CUCHECK__WRONG_TYPE);
};
#define CUCHECK__LIBRARY_TRAIT(ID, key, title, type, success, guard) \
  template <class T> struct cucheck__library_trait<T, decltype(void(T::success))> { \
    static const int library = CUCHECK_##ID; \
  };
CUCHECK__LIBRARIES(CUCHECK__LIBRARY_TRAIT)
template <> struct cucheck__library_trait<cucheck__nothing> {
  static const int library = CUCHECK__VOID;
};

template <cucheck__mode, class T> CUCHECK__INLINE int cucheck__library_of(T *) {
  return cucheck__library_trait<T>::library;
}
template <cucheck__mode mode> CUCHECK__INLINE int cucheck__library_of(cucheck__launched *) {
  static_assert(mode == CUCHECK__STOPS,
                "cucheck: CUCHECK_LAUNCH stops on failure; use CUCHECK_WARN_LAUNCH");
  return CUCHECK_CUDA;
}

template <class T, class Status> CUCHECK__INLINE int cucheck__allowed(T *, Status status) {
  constexpr int library = cucheck__library_trait<T>::library;
  static_assert(library == CUCHECK__VOID || library == cucheck__library_trait<Status>::library,
                CUCHECK__WRONG_ALLOWED);
  return static_cast<int>(status);
}

template <class T> CUCHECK__INLINE T *cucheck__pointer_to(T) { return nullptr; }
template <class T> CUCHECK__INLINE T cucheck__as(T *, int status) { return static_cast<T>(status); }

// Braces are evaluated from left to right, unlike arguments.
struct cucheck__steps {
  cucheck__check check;
  int status;
};
CUCHECK__INLINE int cucheck__after(const cucheck__steps &steps) {
  return cucheck__after(steps.check, steps.status);
}

// A branch that is never taken gives the type, where decltype would refuse a lambda.
#define CUCHECK__TYPE_OF(...) \
  (true ? nullptr : cucheck__pointer_to(((__VA_ARGS__), cucheck__nothing())))
#define CUCHECK__RUN(mode, check, ...) \
  cucheck__after( \
      {cucheck__before(check, mode, cucheck__library_of<mode>(CUCHECK__TYPE_OF(__VA_ARGS__)), \
                       CUCHECK__LEGACY_STATUS, CUCHECK__CALL_AND_ROLE(#__VA_ARGS__)), \
       static_cast<int>(((__VA_ARGS__), cucheck__nothing()))})
#define CUCHECK__AS_TYPE_OF(example, status) cucheck__as(CUCHECK__TYPE_OF(example), status)
#define CUCHECK__ALLOWED(status, ...) cucheck__allowed(CUCHECK__TYPE_OF(__VA_ARGS__), status)

#else
// Every status type is compatible with unsigned. A second such type makes a plain unsigned
// ambiguous, and so an error. A library's type is named only once its header has been included.
typedef enum { CUCHECK__DECOY } cucheck__decoy;
#define CUCHECK__ASSOCIATION(ID, key, title, type, success, guard) \
  CUCHECK__IF_EMPTY(guard, (type * : CUCHECK_##ID, ), ())
#define CUCHECK__LIBRARY_OF(...) (int)_Generic((__typeof__((void)0, (__VA_ARGS__)) *)0, \
  CUCHECK__LIBRARIES(CUCHECK__ASSOCIATION) void *: CUCHECK__VOID, cucheck__decoy *: -1, default: -1)

#define CUCHECK__RUN(mode, check, ...) \
  __extension__({ \
    enum { cucheck__library_id = CUCHECK__LIBRARY_OF(__VA_ARGS__) }; \
    _Static_assert(cucheck__library_id >= 0, CUCHECK__WRONG_TYPE); \
    cucheck__check cucheck__running = \
        cucheck__before(check, mode, cucheck__library_id, CUCHECK__LEGACY_STATUS, \
                        CUCHECK__CALL_AND_ROLE(#__VA_ARGS__)); \
    cucheck__after(cucheck__running, \
                   (int)__builtin_choose_expr((int)cucheck__library_id == CUCHECK__VOID, \
                                              ((void)(__VA_ARGS__), 0), (__VA_ARGS__))); \
  })
#define CUCHECK__AS_TYPE_OF(example, status) status

// In C an enumerator is a plain int, so only a variable or a cast can be told to be foreign.
#define CUCHECK__ALLOWED(status, ...) \
  __extension__({ \
    enum { cucheck__ours = CUCHECK__LIBRARY_OF(__VA_ARGS__) }; \
    enum { cucheck__theirs = CUCHECK__LIBRARY_OF(status) }; \
    _Static_assert(cucheck__theirs < 0 || (int)cucheck__ours == CUCHECK__VOID || \
                       (int)cucheck__ours == cucheck__theirs, \
                   CUCHECK__WRONG_ALLOWED); \
    (int)(status); \
  })
#endif

// Weak where that is possible, so that including cublas.h does not force a link to it.
#ifdef __ELF__
static void cucheck__cublas_get_error(void) __attribute__((weakref("cublasGetError"), unused));
#else
#define cucheck__cublas_get_error ((cucheck__function)cublasGetError)
#endif
#define CUCHECK__LEGACY_STATUS \
  CUCHECK__IF_EMPTY(CUBLAS_H_, (cucheck__cublas_get_error), (CUCHECK__NONE))

// The checks that take more than an expression.

#define CUCHECK__STOP(check, ...) \
  CUCHECK__CAST(void, CUCHECK__RUN(CUCHECK__STOPS, check, __VA_ARGS__))

#define CUCHECK__SYNC(site, ...) \
  CUCHECK__IF_EMPTY(CUCHECK__CALL(CUCHECK__FIRST, (__VA_ARGS__, ~)), (CUCHECK__CHECKPOINT), \
                    (CUCHECK__SYNC_DEVICE)) \
  (site, __VA_ARGS__)
#define CUCHECK__CHECKPOINT(site, ...) cucheck__checkpoint(site)
#define CUCHECK__SYNC_DEVICE(site, ...) \
  CUCHECK__STOP(cucheck__waiting(site, CUCHECK__DEVICE, CUCHECK__NONE), __VA_ARGS__)
#define CUCHECK__SYNC_STREAM(site, stream, ...) \
  CUCHECK__STOP(cucheck__waiting(site, CUCHECK__STREAM, cucheck__explicit_stream(stream)), \
                __VA_ARGS__)

#define CUCHECK__AT(site, file, line, ...) \
  CUCHECK__STOP(cucheck__forwarded(site, file, line), __VA_ARGS__)

#define CUCHECK__ALLOW(site, status, ...) \
  CUCHECK__AS_TYPE_OF(status, \
                      CUCHECK__RUN(CUCHECK__ALLOWS, \
                                   cucheck__allowing(site, CUCHECK__ALLOWED(status, __VA_ARGS__)), \
                                   __VA_ARGS__))

// ---- src/model/shape.h ----
// The shape of a launch, and the limits that it must keep.

// Wider than dim3, so that a count which would wrap in one is seen whole.
typedef struct {
  long long side[3];
} cucheck__extent;

typedef struct {
  cucheck__extent grid;
  cucheck__extent block;
  long long shared; // bytes of dynamic shared memory
} cucheck__shape;

typedef struct {
  // The device's limits.
  int grid[3];
  int block[3];
  int threads;
  int registers;
  int shared_opt_in;

  // The kernel's limits and needs.
  int kernel_threads;
  int kernel_registers;
  int static_shared;
  int dynamic_shared;
  int cluster[3];
  int has_shared_mode; // the mode, and not cudaFuncAttributeMaxDynamicSharedMemorySize, decides
} cucheck__limits;

// ---- src/check/grid.h ----
// cucheck_grid, and the extents that it and the launch checks take: a count, or a dim3.

CUCHECK__INLINE unsigned cucheck__blocks_to_cover(long long length, long long block) {
  unsigned long long items = (unsigned long long)length;
  unsigned long long step = (unsigned long long)block;
  if (!step) return 0;
  unsigned long long count = items / step + (items % step != 0);
  return count > UINT32_MAX ? UINT32_MAX : (unsigned)count;
}

CUCHECK__INLINE dim3 cucheck__cover(cucheck__extent extent, cucheck__extent block) {
  dim3 grid = {cucheck__blocks_to_cover(extent.side[0], block.side[0]),
               cucheck__blocks_to_cover(extent.side[1], block.side[1]),
               cucheck__blocks_to_cover(extent.side[2], block.side[2])};
  return grid;
}

#ifdef __cplusplus
struct cucheck__any_extent : cucheck__extent {
  template <class X, class Y = int, class Z = int,
            class = decltype(static_cast<long long>(*static_cast<X *>(nullptr)))>
  cucheck__any_extent(X x, Y y = 1, Z z = 1)
      : cucheck__extent{{(long long)x, (long long)y, (long long)z}} {}
  cucheck__any_extent(dim3 sides) : cucheck__any_extent(sides.x, sides.y, sides.z) {}
  cucheck__any_extent(uint3 sides) : cucheck__any_extent(sides.x, sides.y, sides.z) {}
};

CUCHECK__INLINE dim3 cucheck_grid(cucheck__any_extent size, cucheck__any_extent block) {
  return cucheck__cover(size, block);
}
template <class X, class Y>
CUCHECK__INLINE dim3 cucheck_grid(X nx, Y ny, cucheck__any_extent block) {
  return cucheck_grid({nx, ny}, block);
}
template <class X, class Y, class Z>
CUCHECK__INLINE dim3 cucheck_grid(X nx, Y ny, Z nz, cucheck__any_extent block) {
  return cucheck_grid({nx, ny, nz}, block);
}

#else
CUCHECK__INLINE cucheck__extent cucheck__extent_of(long long x, long long y, long long z) {
  return (cucheck__extent){{x, y, z}};
}

CUCHECK__INLINE cucheck__extent cucheck__either_extent(int is_dim3, dim3 sides, long long count) {
  return is_dim3 ? cucheck__extent_of(sides.x, sides.y, sides.z) : cucheck__extent_of(count, 1, 1);
}

// Only the argument of the value's own type evaluates it.
#define CUCHECK__EXTENT(value) cucheck__either_extent( \
  _Generic((value), dim3: 1, default: 0), \
  _Generic((value), dim3: (value), default: (dim3){0, 0, 0}), \
  (long long)_Generic((value), dim3: 0, default: (value)))

#define CUCHECK__GRID(...) \
  CUCHECK__JOIN(CUCHECK__GRID_, CUCHECK__ARGUMENT_COUNT(__VA_ARGS__), )(__VA_ARGS__)
#define CUCHECK__GRID_2(size, block) cucheck__cover(CUCHECK__EXTENT(size), CUCHECK__EXTENT(block))
#define CUCHECK__GRID_3(nx, ny, block) CUCHECK__GRID_4(nx, ny, 1, block)
#define CUCHECK__GRID_4(nx, ny, nz, block) \
  cucheck__cover(cucheck__extent_of((long long)(nx), (long long)(ny), (long long)(nz)), \
                 CUCHECK__EXTENT(block))
#endif

// ---- src/check/guards.h ----
// What CUCHECK_INDEX and CUCHECK_ASSERT expand to, in device code and on the host.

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

// ---- src/model/calls.h ----
// What a launch or a copy was asked to do.

// A file that launches kernels. Its number tells a reloaded library's kernels from the old ones,
// which may have had the same addresses.
typedef struct {
  unsigned long long number; // 0 until its first launch
  char *(*demangle)(const char *name, char *buffer, size_t *size, int *status); // may be NULL
} cucheck__file;

typedef struct {
  const void *kernel; // its host function or handle; without a file, any key; NULL for a graph
  int is_handle;
  cucheck__shape shape;
  void **arguments;
  cudaStream_t stream; // never 0, unless it is not known
  cucheck__file *file;

  // The parameters, if the caller knows their types. Otherwise the kernel's name gives them.
  const char *is_pointer;
  int parameter_count;
} cucheck__launch_call;

// A plain copy is one row.
typedef struct {
  const void *destination; // NULL if it is the symbol
  const void *source;      // likewise
  enum cudaMemcpyKind kind;
  size_t row_bytes;
  size_t rows;
  size_t destination_pitch;
  size_t source_pitch;
  const void *symbol;
  size_t offset; // into the symbol
} cucheck__copy_call;

// ---- src/check/launch.h ----
// What CUCHECK_LAUNCH and CUCHECK_CONFIG expand to.

CUCHECK__API cudaError_t cucheck__check_launch(cucheck__site site, cucheck__mode mode,
                                               const cucheck__launch_call *call)
    CUCHECK__SYMBOL(check_launch);
CUCHECK__API cudaError_t cucheck__check_shape(cucheck__site site, cucheck__mode mode,
                                              const void *kernel, cucheck__shape shape)
    CUCHECK__SYMBOL(check_shape);

#ifdef __cplusplus
// The demangler is in the C++ runtime, which only a file that launches kernels comes to need.
CUCHECK__INLINE cucheck__file *cucheck__this_file() {
#ifdef __GNUC__
  static cucheck__file file = {0, abi::__cxa_demangle};
#else
  static cucheck__file file = {0, nullptr};
#endif
  return &file;
}

// Keeps a parameter out of deduction, so that its argument converts as in a call of the kernel.
template <class T> struct cucheck__argument { typedef T type; };
// A reference travels as an address.
template <class T> struct cucheck__argument<T &> {
  struct type {
    T *address;
    type(T &object) : address(__builtin_addressof(object)) {}
  };
};

// A pointer to a function does not count, since it is not in any allocation.
template <class T, class = const volatile void *> struct cucheck__is_pointer {
  static const char value = 0;
};
template <class T>
struct cucheck__is_pointer<T *, decltype(static_cast<const volatile void *>((T *)nullptr))> {
  static const char value = 1;
};

template <class... Parameters>
static cudaError_t
cucheck__launch_kernel(cucheck__site site, cucheck__mode mode, void (*kernel)(Parameters...),
                       cucheck__any_extent grid, cucheck__any_extent block,
                       cucheck__any_extent shared, cudaStream_t stream,
                       typename cucheck__argument<Parameters>::type... arguments) {
  static const char is_pointer[] = {cucheck__is_pointer<Parameters>::value..., 0};
  void *addresses[] = {(void *)__builtin_addressof(arguments)..., nullptr};
  cucheck__launch_call call = {};
  call.kernel = CUCHECK__ADDRESS(kernel);
  call.shape = {grid, block, shared.side[0]};
  call.arguments = addresses;
  call.stream = cucheck__explicit_stream(stream);
  call.file = cucheck__this_file();
  call.is_pointer = is_pointer;
  call.parameter_count = sizeof...(Parameters);
  return cucheck__check_launch(site, mode, &call);
}

CUCHECK__INLINE cucheck__launched cucheck__has_stopped_if_failed(cudaError_t) { return {}; }

CUCHECK__INLINE void cucheck__config(cucheck__site site, const void *kernel,
                                     cucheck__any_extent grid, cucheck__any_extent block,
                                     cucheck__any_extent shared) {
  cucheck__check_shape(site, CUCHECK__STOPS, kernel, {grid, block, shared.side[0]});
}
template <class... Parameters>
CUCHECK__INLINE void cucheck__config(cucheck__site site, void (*kernel)(Parameters...),
                                     cucheck__any_extent grid, cucheck__any_extent block,
                                     cucheck__any_extent shared) {
  cucheck__config(site, CUCHECK__ADDRESS(kernel), grid, block, shared);
}
#define CUCHECK__CONFIG cucheck__config

#else
#define CUCHECK__CONFIG(site, kernel, grid, block, shared) \
  cucheck__check_shape( \
      site, CUCHECK__STOPS, CUCHECK__ADDRESS(kernel), \
      (cucheck__shape){CUCHECK__EXTENT(grid), CUCHECK__EXTENT(block), (long long)(shared)})
#endif

// ---- src/check/watchers.h ----
// What a watched call tells cucheck once it has returned. Each of these gives back `status`.

CUCHECK__API cudaError_t cucheck__saw_launch(const cucheck__launch_call *call, cudaError_t status)
    CUCHECK__SYMBOL(saw_launch);
CUCHECK__API cudaError_t cucheck__saw_graph_launch(cudaStream_t stream, cudaError_t status)
    CUCHECK__SYMBOL(saw_graph_launch);
CUCHECK__API cudaError_t cucheck__saw_last_error(cudaError_t status)
    CUCHECK__SYMBOL(saw_last_error);

// A wait takes a mark before it begins, since other threads may launch while it lasts.
CUCHECK__API unsigned long long cucheck__mark(void) CUCHECK__SYMBOL(mark);

// A `stream` of NULL stands for the whole device.
CUCHECK__API cudaError_t cucheck__saw_wait(const char *call, unsigned long long mark,
                                           cudaStream_t stream, cudaError_t status)
    CUCHECK__SYMBOL(saw_wait);
CUCHECK__API cudaError_t cucheck__saw_copy(const char *call, unsigned long long mark,
                                           cudaStream_t stream, const cucheck__copy_call *copy,
                                           cudaError_t status) CUCHECK__SYMBOL(saw_copy);
CUCHECK__API cudaError_t cucheck__saw_event_record(unsigned long long mark, cudaEvent_t event,
                                                   cudaStream_t stream, cudaError_t status)
    CUCHECK__SYMBOL(saw_event_record);
CUCHECK__API cudaError_t cucheck__saw_event_wait(const char *call, cudaEvent_t event,
                                                 cudaError_t status)
    CUCHECK__SYMBOL(saw_event_wait);

// The driver forgets a buffer's size when it is freed. This gives 0 if no launch can be using it.
CUCHECK__API size_t cucheck__size_before_free(const void *buffer) CUCHECK__SYMBOL(size_before_free);
CUCHECK__API cudaError_t cucheck__saw_free(const void *buffer, size_t size, cudaError_t status)
    CUCHECK__SYMBOL(saw_free);
CUCHECK__API cudaError_t cucheck__saw_free_async(const void *buffer, size_t size,
                                                 cudaError_t status)
    CUCHECK__SYMBOL(saw_free_async);

// For a call of which only a failure matters.
CUCHECK__API cudaError_t cucheck__saw_call(const char *call, cudaError_t status)
    CUCHECK__SYMBOL(saw_call);

// This one comes before a <<<>>> launch.
CUCHECK__API void cucheck__saw_configuration(const cucheck__shape *shape, cudaStream_t stream)
    CUCHECK__SYMBOL(saw_configuration);

// ---- src/model/status_names.h ----
// The bodies of cucheck_cuda_name, cucheck_cuda_text and their kin.

#define CUCHECK__NAME_AND_TEXT(ID, key, ...) \
  CUCHECK__LOCAL const char *cucheck_##key##_name(int status) { \
    return cucheck__status_name(CUCHECK_##ID, status); \
  } \
  CUCHECK__LOCAL const char *cucheck_##key##_text(int status) { \
    return cucheck__status_text(CUCHECK_##ID, status); \
  }
CUCHECK__LIBRARIES(CUCHECK__NAME_AND_TEXT)
CUCHECK__END
#endif

// ==== 3. The implementation ====
#if !defined(CUCHECK__IMPLEMENTED) && (defined(CUCHECK_IMPLEMENTATION) || !CUCHECK__COMPILED_ONCE)
#define CUCHECK__IMPLEMENTED

// ---- src/base/system_headers.h ----
// What the reporting code needs of the C library. On Windows that leaves out windows.h, whose
// macros would change the user's file.
#include <errno.h>
#include <time.h>

#ifdef _WIN32
#include <intrin.h>
#include <process.h>
#ifdef __cplusplus
extern "C" {
#endif
__declspec(dllimport) unsigned long __stdcall GetCurrentThreadId(void);
__declspec(dllimport) void __stdcall Sleep(unsigned long milliseconds);
#ifdef __cplusplus
}
#endif
#else
#include <execinfo.h>
#include <poll.h>
#include <pthread.h>
#include <sys/utsname.h>
#include <unistd.h>
#endif

CUCHECK__BEGIN

// ---- src/check/command.h ----
// The cucheck command defines these in a program that it runs. Otherwise their addresses are NULL.

#ifdef __ELF__
// Without noplt, a program at a fixed address would have them bound to NULL for good.
#if __has_attribute(noplt)
#define CUCHECK__FROM_COMMAND __attribute__((weak, visibility("default"), noplt))
#else
#define CUCHECK__FROM_COMMAND __attribute__((weak, visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif
CUCHECK__FROM_COMMAND void cucheck_command_add_finding(int kind, const char *id, const char *text);
CUCHECK__FROM_COMMAND int cucheck_command_take_report(int library, int status, const char *file,
                                                      int line, const char *expression, int stops);
CUCHECK__FROM_COMMAND void cucheck_command_expect(int library, int status);
CUCHECK__FROM_COMMAND void cucheck_command_forget_failure(void);
#ifdef __cplusplus
}
#endif

// Returns whether the command reports this failure, with the check as a note. It is given the
// findings too, for when it has no cause of its own.
CUCHECK__COLD int cucheck__command_takes(const cucheck_report *report) {
  if (!cucheck_command_take_report || !cucheck_command_add_finding) return 0;
  for (int i = 0; i < report->finding_count; i++) {
    const cucheck_finding *finding = &report->findings[i];
    cucheck_command_add_finding((int)finding->kind, finding->id, finding->text);
  }
  return cucheck_command_take_report(report->library, report->code, report->file, report->line,
                                     report->expression, report->stops);
}

// Says that `status` is expected from now on, or with 0 that none is.
CUCHECK__HOT void cucheck__tell_command_to_expect(int library, int status) {
  if (cucheck_command_expect) cucheck_command_expect(library, status);
}

CUCHECK__COLD void cucheck__tell_command_it_was_expected(void) {
  if (cucheck_command_forget_failure) cucheck_command_forget_failure();
}
#else
#define cucheck__command_takes(report) 0
#define cucheck__tell_command_to_expect(library, status) ((void)(library), (void)(status))
#define cucheck__tell_command_it_was_expected() ((void)0)
#endif

// ---- src/base/posix.h ----
// What cucheck asks of a POSIX system.

#ifndef _WIN32
// Callers of poll and fread are not marked cold: in unoptimised code, their fortified forms warn.

// One that is all zeros is free.
typedef pthread_mutex_t cucheck__mutex;

CUCHECK__HOT void cucheck__acquire(cucheck__mutex *mutex) { pthread_mutex_lock(mutex); }
CUCHECK__HOT void cucheck__release(cucheck__mutex *mutex) { pthread_mutex_unlock(mutex); }
CUCHECK__HOT uintptr_t cucheck__thread_id(void) { return (uintptr_t)pthread_self(); }
CUCHECK__COLD int cucheck__process_id(void) { return getpid(); }
CUCHECK__COLD int cucheck__stderr_is_terminal(void) { return isatty(STDERR_FILENO); }
CUCHECK__LOCAL void cucheck__sleep(int milliseconds) { poll(NULL, 0, milliseconds); }
CUCHECK__COLD int cucheck__backtrace(void **frames, int most) { return backtrace(frames, most); }

CUCHECK__COLD void cucheck__after_fork(void (*in_child)(void)) {
  pthread_atfork(NULL, NULL, in_child);
}

CUCHECK__COLD void cucheck__host_name(char *name, size_t size) {
  struct utsname system_names;
  cucheck__copy(name, size, uname(&system_names) ? "" : system_names.nodename);
}

// Returns 1, 0, or -1 if that cannot be told. The kernel does the reading, so a bad address costs
// an error and not a crash.
CUCHECK__COLD int cucheck__host_can_read(uintptr_t address) {
  int ends[2];
  if (pipe(ends)) return -1;
  int readable = write(ends[1], (const void *)address, 1) == 1;
  close(ends[0]);
  close(ends[1]);
  return readable;
}

// One write, unless the system takes less, so that reports do not interleave. Polling first avoids
// SIGPIPE, and gives a full non-blocking pipe a second to drain.
CUCHECK__LOCAL void cucheck__write_stderr(const char *text) {
  fflush(stderr);
  while (*text) {
    struct pollfd stream = {STDERR_FILENO, POLLOUT, 0};
    poll(&stream, 1, 1000);
    if (stream.revents & ~POLLOUT) return;
    ssize_t written = write(STDERR_FILENO, text, strlen(text));
    if (written < 0 && errno == EINTR) continue;
    if (written <= 0) return;
    text += written;
  }
}
#endif

// ---- src/base/windows.h ----
// The same functions for Windows.

#ifdef _WIN32
typedef volatile long cucheck__mutex;

CUCHECK__COLD void cucheck__sleep(int milliseconds) { Sleep((unsigned long)milliseconds); }

CUCHECK__HOT void cucheck__acquire(cucheck__mutex *mutex) {
  while (_InterlockedExchange(mutex, 1))
    cucheck__sleep(0);
}

CUCHECK__HOT void cucheck__release(cucheck__mutex *mutex) { _InterlockedExchange(mutex, 0); }
CUCHECK__HOT uintptr_t cucheck__thread_id(void) { return GetCurrentThreadId(); }
CUCHECK__COLD int cucheck__process_id(void) { return _getpid(); }
CUCHECK__COLD int cucheck__stderr_is_terminal(void) { return 0; }
CUCHECK__COLD void cucheck__after_fork(void (*in_child)(void)) { (void)in_child; }

CUCHECK__COLD int cucheck__backtrace(void **frames, int most) {
  (void)frames;
  (void)most;
  return 0;
}

CUCHECK__COLD void cucheck__host_name(char *name, size_t size) {
  const char *computer = getenv("COMPUTERNAME");
  cucheck__copy(name, size, computer ? computer : "");
}

CUCHECK__COLD int cucheck__host_can_read(uintptr_t address) {
  (void)address;
  return -1;
}

CUCHECK__COLD void cucheck__write_stderr(const char *text) {
  fputs(text, stderr);
  fflush(stderr);
}
#endif

// ---- src/base/environment.h ----
// What the process can learn about itself.

// Reads the start of a file. The rest of the buffer is zeros.
CUCHECK__LOCAL void cucheck__read_file(const char *path, char *buffer, size_t size) {
  memset(buffer, 0, size);
  FILE *file = fopen(path, "r");
  if (!file) return;
  buffer[fread(buffer, 1, size - 1, file)] = 0;
  fclose(file);
}

// Whether the process was forked and has not called exec, from the text of /proc/self/stat.
CUCHECK__COLD int cucheck__is_forked(const char *stat) {
  enum { FIELDS_BEFORE_FLAGS = 7, FORKED_WITHOUT_EXEC = 0x40 };
  const char *field = strrchr(stat, ')');
  for (int i = 0; field && i < FIELDS_BEFORE_FLAGS; i++)
    field = strchr(field + 1, ' ');
  return field && (strtoul(field, NULL, 10) & FORKED_WITHOUT_EXEC);
}

// Reads one of CUDA's own switches as CUDA does.
CUCHECK__COLD int cucheck__is_switched_on(const char *variable) {
  const char *value = getenv(variable);
  return value && strtol(value, NULL, 10) != 0;
}

// Returns the launcher's number for this process, or -1.
CUCHECK__COLD int cucheck__rank(void) {
  // Inner launchers come first: torchrun may run under Slurm.
  static const char *const variables[] = {
      "RANK",     "OMPI_COMM_WORLD_RANK", "MV2_COMM_WORLD_RANK", "PMIX_RANK",
      "PMI_RANK", "PALS_RANKID",          "FLUX_TASK_RANK",      "SLURM_PROCID"};
  for (int i = 0; i < CUCHECK__COUNT(variables); i++) {
    const char *value = getenv(variables[i]);
    if (!value) continue;
    char *end = NULL;
    long long rank = strtoll(value, &end, 10);
    int is_number = end != value && cucheck__setting_is(end, "");
    if (is_number && rank >= 0 && rank <= INT32_MAX) return (int)rank;
  }
  return -1;
}

// ---- src/base/signature.h ----
// A kernel's short name and the types of its parameters, from its demangled signature.

enum { CUCHECK__MOST_PARAMETERS = 64 };

typedef struct {
  char type[64];
  int is_pointer;
} cucheck__parameter;

typedef struct {
  char name[96];
  int parameter_count; // may exceed those kept; 0 if the name has no types, as with extern "C"
  cucheck__parameter parameters[CUCHECK__MOST_PARAMETERS];
} cucheck__signature;

// With relocatable device code, nvcc calls a static kernel __nv_static_N_<N characters>_<name>.
CUCHECK__COLD const char *cucheck__skip_static_prefix(const char *symbol) {
  const char *prefix = "__nv_static_";
  if (!cucheck__starts_with(symbol, prefix)) return symbol;
  char *module = NULL;
  size_t length = strtoul(symbol + strlen(prefix), &module, 10);
  size_t rest = strlen(module);
  return length < rest && length + 2 < rest ? module + length + 2 : symbol;
}

// Returns 1 for an opening bracket, -1 for a closing one, and otherwise 0.
CUCHECK__COLD int cucheck__nesting(char character) {
  if (strchr("(<[{", character)) return 1;
  return strchr(")>]}", character) ? -1 : 0;
}

// Returns the end of one character, or of the whole bracket that it opens.
CUCHECK__COLD const char *cucheck__skip_bracket(const char *at, const char *end) {
  int depth = cucheck__nesting(*at++);
  while (depth > 0 && at < end)
    depth += cucheck__nesting(*at++);
  return at;
}

// Drops a return type, anonymous namespaces, and template arguments that are long.
CUCHECK__COLD void cucheck__shorten_name(const char *at, const char *end, char *name, size_t size) {
  enum { LONGEST_ARGUMENTS = 48 };
  const char *anonymous = "(anonymous namespace)::";
  name[0] = 0;
  while (at < end) {
    const char *next = cucheck__skip_bracket(at, end);
    if (cucheck__starts_with(at, anonymous))
      next = at + strlen(anonymous);
    else if (*at == ' ')
      name[0] = 0;
    else if (*at == '<' && next - at > LONGEST_ARGUMENTS)
      cucheck__append(name, size, "<...>");
    else
      cucheck__append(name, size, "%.*s", (int)(next - at), at);
    at = next;
  }
}

CUCHECK__COLD void cucheck__add_parameter(cucheck__signature *signature, const char *start,
                                          const char *end) {
  start += strspn(start, " ");
  if (start >= end) return;
  int index = signature->parameter_count++;
  if (index >= CUCHECK__MOST_PARAMETERS) return;
  cucheck__parameter *parameter = &signature->parameters[index];
  CUCHECK__APPEND(parameter->type, "%.*s", (int)(end - start), start);
  int points_to_array = end[-1] == ']' && cucheck__contains(parameter->type, "(*) [");
  parameter->is_pointer = end[-1] == '*' || points_to_array;
}

// Returns the bracket that `close` closes, or `start` if there is none.
CUCHECK__COLD const char *cucheck__opening_bracket(const char *start, const char *close) {
  int depth = 1;
  while (close > start && depth) {
    close--;
    depth += (*close == ')') - (*close == '(');
  }
  return close;
}

CUCHECK__COLD void cucheck__parse_signature(const char *demangled, cucheck__signature *signature) {
  memset(signature, 0, sizeof *signature);
  const char *close = strrchr(demangled, ')');
  const char *open = close ? cucheck__opening_bracket(demangled, close) : demangled;
  if (open == demangled) {
    cucheck__copy(signature->name, sizeof signature->name, demangled);
    return;
  }
  cucheck__shorten_name(demangled, open, signature->name, sizeof signature->name);

  const char *type = open + 1;
  for (const char *at = type; at < close; at = cucheck__skip_bracket(at, close)) {
    if (*at != ',') continue;
    cucheck__add_parameter(signature, type, at);
    type = at + 1;
  }
  cucheck__add_parameter(signature, type, close);
}

// ---- src/model/pointer.h ----
// Where a pointer leads, and how much that counts against the launch that was given it.

enum { CUCHECK__DEVICE_PAGE = 2 << 20 }; // A large allocation begins on one.

// The one ranking of evidence, from none to the strongest.
typedef enum {
  CUCHECK__REACHABLE,
  CUCHECK__AT_END,        // just past an allocation, where a freed one may have begun
  CUCHECK__NOWHERE,       // in no allocation now; it may have been freed after the launch
  CUCHECK__HOST_OR_FREED, // where the two cannot be told apart
  CUCHECK__NULL,          // an optional pointer may rightly be NULL
  CUCHECK__HOST,
  CUCHECK__NO_ACCESS, // another device's, or mapped without access
  CUCHECK__FREED      // before the launch, which only a record of frees can tell
} cucheck__place;

typedef struct {
  uintptr_t address;
  uintptr_t base; // of its allocation, or 0
  size_t size;    // of its allocation, or 0
  cucheck__place place;
  int owner;     // the device that holds it
  int in_pieces; // the range may be mapped in pieces, or go on in a neighbour
} cucheck__pointer;

// Whether the pointer may have been good at the launch, and freed since.
CUCHECK__COLD int cucheck__may_have_changed(cucheck__place place) {
  return place == CUCHECK__AT_END || place == CUCHECK__NOWHERE || place == CUCHECK__HOST_OR_FREED;
}

// The host may take the addresses of a large allocation once it is freed. Such an allocation began
// on a device page, where the host's own pointers seldom lie.
CUCHECK__COLD int cucheck__may_be_stale(const cucheck__pointer *pointer) {
  return pointer->place == CUCHECK__HOST && !pointer->size &&
         pointer->address % CUCHECK__DEVICE_PAGE == 0;
}

// Ranks an argument that lies just past the allocation at `base`. A true end pointer comes with
// another argument inside that allocation. But so may the start of a large freed neighbour, which
// lies on a page boundary.
CUCHECK__COLD cucheck__place cucheck__rank_end_pointer(uintptr_t address, uintptr_t base,
                                                       const uintptr_t *arguments, int count) {
  if (address % CUCHECK__DEVICE_PAGE == 0) return CUCHECK__AT_END;
  for (int i = 0; i < count; i++)
    if (arguments[i] >= base && arguments[i] < address) return CUCHECK__REACHABLE;
  return CUCHECK__AT_END;
}

// ---- src/model/facts.h ----
// What probes measure and diagnosis reads. It is plain data, so a test can construct what no one
// GPU can produce.

enum { CUCHECK__MOST_POINTERS = 16, CUCHECK__MOST_SUSPECTS = 5 };

// Work that was checked but not watched, such as a graph or a wrapper's kernels, has no name.
typedef struct {
  char name[96];
  int parameter_count;
  int pointer_count;
  int positions[CUCHECK__MOST_POINTERS]; // of the pointers among the parameters, from 0
  char types[CUCHECK__MOST_POINTERS][64];
} cucheck__kernel;

typedef struct {
  unsigned long long number; // among all launches, from 1
  const cucheck__kernel *kernel;
  const cucheck__kept_site *site; // NULL if no check is known to be near it
  int precedes_site;              // it came before that check, and not inside it
  int device;
  uintptr_t queue; // its stream, or for a per-thread stream its thread; 0 if unknown
  int is_blocking; // its stream and the legacy stream wait for each other
  int is_captured; // it went into a graph, and did not run
  int is_graph;
  cucheck__shape shape;
  uintptr_t pointers[CUCHECK__MOST_POINTERS];
  unsigned freed_later; // a bit for each pointer that was freed in stream order after the launch
} cucheck__launch;

typedef struct {
  cucheck__launch launch;
  cucheck__pointer pointers[CUCHECK__MOST_POINTERS];
  cucheck__place evidence; // the strongest against any of them
} cucheck__suspect;

// The latest launch or watched call that CUDA refused a thread.
typedef struct {
  int status;    // 0 if there is none
  int was_read;  // cudaGetLastError has returned it
  char call[32]; // empty for a launch
  const cucheck__kernel *kernel;
  cucheck__shape shape;
  int has_limits;
  cucheck__limits limits;
  cucheck__copy_call copy;
} cucheck__refusal;

typedef struct {
  char call[48];
  char reason[200];
} cucheck__log_entry;

typedef struct {
  char file[160];
  int line; // 0 if there is no such place
} cucheck__source_line;

enum { CUCHECK__NOT_ASKED = -1 };

typedef struct {
  // The check.
  cucheck__moment moment;
  cucheck__scope clean_before; // what was waited for, without error, just before the expression
  const char *call;            // with its macros expanded
  const char *architectures;
  int last_error; // before any probe ran

  // The process.
  char program[128];
  int has_arguments;
  int is_forked;
  int launches_block;
  const char *visible_devices; // NULL if unset
  int driver_version;
  int runtime_version;

  // The device.
  int health; // what the runtime said to a harmless call after the failure
  int device;
  int device_count;
  char device_name[256];
  int capability;
  int shared_opt_in;
  int has_context;
  size_t free_memory;
  size_t total_memory;

  // A call that was refused.
  cucheck__refusal refusal;
  size_t symbol_size;
  cucheck__log_entry log;

  // A fault.
  int fault;                         // the sticky status that CUDA was lost to, or 0
  cucheck__source_line explained_at; // by an earlier report
  cucheck__source_line last_clean;
  cucheck__suspect suspects[CUCHECK__MOST_SUSPECTS];
  int suspect_count;
  unsigned long long other_launches;
  int history_is_full;
} cucheck__facts;

// ---- src/probe/pointer.h ----
// Asks the driver where a pointer leads. This works after a fault, and leaves the last error alone.

// The type of cuPointerGetAttributes.
typedef int(CUDARTAPI *cucheck__pointer_query)(unsigned count, int *attributes, void **results,
                                               unsigned long long address);

// cuda.h is not included. These are its CU_POINTER_ATTRIBUTE_ and CU_MEMORYTYPE_ numbers.
enum {
  CUCHECK__POINTER_MEMORY_TYPE = 2,
  CUCHECK__POINTER_DEVICE_POINTER = 3,
  CUCHECK__POINTER_IS_MANAGED = 8,
  CUCHECK__POINTER_DEVICE_ORDINAL = 9,
  CUCHECK__POINTER_IS_LEGACY_CUDA_IPC_CAPABLE = 10,
  CUCHECK__POINTER_RANGE_START_ADDR = 11,
  CUCHECK__POINTER_RANGE_SIZE = 12,
  CUCHECK__POINTER_MEMPOOL_HANDLE = 17,
  CUCHECK__MEMORYTYPE_HOST = 1
};

// For an address that CUDA does not know.
CUCHECK__COLD cucheck__place cucheck__place_outside_cuda(uintptr_t address) {
  int readable = cucheck__host_can_read(address);
  if (readable < 0) return CUCHECK__HOST_OR_FREED;
  return readable ? CUCHECK__HOST : CUCHECK__NOWHERE;
}

// The answer is for the current context. Ordinary host memory is CUCHECK__HOST even if the device
// can reach it. If the driver will not say, the pointer counts as reachable and has no size.
CUCHECK__COLD cucheck__pointer cucheck__locate(cucheck__pointer_query query, uintptr_t address) {
  cucheck__pointer pointer = {address, 0, 0, address ? CUCHECK__REACHABLE : CUCHECK__NULL, -1, 0};
  unsigned type = 0;
  unsigned long long device_address = 0;
  unsigned is_managed = 0;
  unsigned is_from_malloc = 0;
  unsigned long long base = 0;
  size_t size = 0;
  void *pool = NULL;
  int attributes[] = {CUCHECK__POINTER_MEMORY_TYPE,
                      CUCHECK__POINTER_DEVICE_POINTER,
                      CUCHECK__POINTER_IS_MANAGED,
                      CUCHECK__POINTER_DEVICE_ORDINAL,
                      CUCHECK__POINTER_IS_LEGACY_CUDA_IPC_CAPABLE,
                      CUCHECK__POINTER_RANGE_START_ADDR,
                      CUCHECK__POINTER_RANGE_SIZE,
                      CUCHECK__POINTER_MEMPOOL_HANDLE};
  void *results[] = {&type,           &device_address, &is_managed, &pointer.owner,
                     &is_from_malloc, &base,           &size,       &pool};
  if (!address || !query) return pointer;
  if (query((unsigned)CUCHECK__COUNT(attributes), attributes, results, address)) return pointer;
  if (!type) {
    pointer.place = cucheck__place_outside_cuda(address);
    return pointer;
  }
  pointer.base = (uintptr_t)base;
  pointer.size = size;
  pointer.in_pieces = !is_from_malloc && !is_managed && !pool;
  if (device_address != address)
    pointer.place = type == CUCHECK__MEMORYTYPE_HOST ? CUCHECK__HOST : CUCHECK__NO_ACCESS;
  return pointer;
}

// The same for one of a kernel's pointer arguments, which may rightly be an end pointer.
CUCHECK__COLD cucheck__pointer cucheck__locate_argument(cucheck__pointer_query query,
                                                        const uintptr_t *arguments, int count,
                                                        int index, int device_reaches_host) {
  cucheck__pointer pointer = cucheck__locate(query, arguments[index]);
  if (pointer.size || pointer.place == CUCHECK__REACHABLE || pointer.place == CUCHECK__NULL)
    return pointer;
  cucheck__pointer before = cucheck__locate(query, pointer.address - 1);
  if (device_reaches_host && pointer.place != CUCHECK__NOWHERE)
    pointer.place = CUCHECK__REACHABLE;
  else if (before.size)
    pointer.place = cucheck__rank_end_pointer(pointer.address, before.base, arguments, count);
  return pointer;
}

// ---- src/probe/shared_state.h ----
// What all the files and linked libraries of a process share, and what each thread keeps.

// Every file defines one, and a linker may keep room for each. So what is large is on the heap.
typedef struct {
  cucheck__mutex mutex;
  int survives_fork;
  cucheck_handler handler;
  void *user;
  struct cucheck__history *history; // NULL until the first launch
  cucheck__source_line last_clean;
  int last_clean_device;

  int fault;                         // the first sticky status that was reported
  cucheck__source_line explained_at; // where, if that report went to stderr
  uintptr_t stops_for_fault;         // the thread that will end the process because of it

  uintptr_t stopping_thread;
  int threads_probing;
  unsigned long long failure_count;
} cucheck__process;

// Where on its stack a thread called the handler.
typedef struct {
  uintptr_t frame; // 0 if it has returned
  void *caller;
  void *outermost_caller;
  int is_deep; // there were more callers than were looked at
} cucheck__handler_call;

typedef struct {
  unsigned long long launch_count;
  struct cucheck__record *latest_record; // NULL once a check has been tied to the latest launch
  int latest_slot;
  unsigned long long latest_number;
  const cucheck__kept_site *latest_site;
  // A <<<>>> launch whose stub has not been seen, and may be in a file that is not watched.
  int is_configured;
  cucheck__shape configured_shape;
  cudaStream_t configured_stream;

  cucheck__refusal refusal;
  int has_met_fault; // a watched call has returned one
  int lost_work;     // a launch or a copy came after the runtime had unloaded
  unsigned log_position;
  cucheck__handler_call handler_call;

  // The driver's functions that passing checks use, once they have been looked up.
  cucheck__pointer_query pointer_query;
  int(CUDARTAPI *context_get_device)(int *device);
  int(CUDARTAPI *stream_is_capturing)(cudaStream_t stream, int *status);
  int(CUDARTAPI *stream_get_flags)(cudaStream_t stream, unsigned *flags);
} cucheck__thread;

#define CUCHECK__PROCESS CUCHECK__JOIN(CUCHECK__EDITION, _process, )
#define CUCHECK__THREAD CUCHECK__JOIN(CUCHECK__EDITION, _thread, )

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __ELF__
extern cucheck__process CUCHECK__PROCESS;
extern __thread cucheck__thread CUCHECK__THREAD;
__attribute__((weak, visibility("default"))) cucheck__process CUCHECK__PROCESS;
__attribute__((weak, visibility("default"))) __thread cucheck__thread CUCHECK__THREAD;
#elif defined(__cplusplus)
__declspec(selectany) cucheck__process CUCHECK__PROCESS = {};
#else
__declspec(selectany) cucheck__process CUCHECK__PROCESS = {0};
#endif
#ifdef __cplusplus
}
#endif

CUCHECK__HOT cucheck__thread *cucheck__this_thread(void) {
#if !defined(__ELF__) && defined(__cplusplus)
  static thread_local cucheck__thread CUCHECK__THREAD;
#elif !defined(__ELF__)
  static _Thread_local cucheck__thread CUCHECK__THREAD;
#endif
  return &CUCHECK__THREAD;
}

// The thread that held the lock at a fork does not exist in the child, and its work is half done.
CUCHECK__COLD void cucheck__reset_in_child(void) {
  cucheck__process *process = &CUCHECK__PROCESS;
  memset((void *)&process->mutex, 0, sizeof process->mutex);
  process->history = NULL;
  process->stops_for_fault = 0;
  process->stopping_thread = 0;
  process->threads_probing = 0;
}

CUCHECK__HOT cucheck__process *cucheck__lock(void) {
  cucheck__process *process = &CUCHECK__PROCESS;
  cucheck__acquire(&process->mutex);
  if (!process->survives_fork) {
    cucheck__after_fork(cucheck__reset_in_child);
    process->survives_fork = 1;
  }
  return process;
}

CUCHECK__HOT void cucheck__unlock(void) { cucheck__release(&CUCHECK__PROCESS.mutex); }

// ---- src/model/finding_ids.h ----
// The id of every finding that the header gives. docs/findings.md is made from this table.

// X(id, meaning)
#define CUCHECK__FINDINGS(X) \
  X(earlier_kernel, "An earlier kernel faulted, and this check only noticed it.") \
  X(this_work, "The fault is in the work between a check's two waits.") \
  X(earlier_or_own_kernel, "The fault is in an earlier kernel, or in one that the call ran.") \
  X(hidden_fault, "A fault lies behind the status that the call returned.") \
  X(explained_earlier, "An earlier report has the suspects for this fault.") \
  X(see_message, "An assert or a guard printed its own message.") \
  X(suspicious_launch, "A launch that may have been running has an argument that looks wrong.") \
  X(launch, "A launch, with its shape.") \
  X(more_launches, "How many other launches may have been running.") \
  X(last_clean, "The last checked wait that found the device clean.") \
  X(line, "Rerun the program under the command.") \
  X(left_over, "An earlier call or launch left this error behind.") \
  X(refused_launch, "The launch that CUDA refused.") \
  X(driver_call, "The last call that CUDA refused this thread.") \
  X(driver_reason, "The reason in the driver's log.") \
  X(driver_shared, "The driver's log blames the size of dynamic shared memory.") \
  X(use_launch, "Launch with CUCHECK_LAUNCH, where plain launches are not watched.") \
  X(foreign_status, "The number may be another library's status, kept in a cudaError_t.") \
  X(zero_side, "A side of the grid or block is 0.") \
  X(round_up, "Round the number of blocks up.") \
  X(negative_side, "A side is negative.") \
  X(widen_count, "Compute the count in a wider type.") \
  X(side_too_large, "A side is over the device's limit.") \
  X(wrapped_side, "A side has wrapped in a dim3, or would.") \
  X(shrink_side, "Keep that side within its limit.") \
  X(swapped, "The grid and the block would be legal the other way round.") \
  X(cluster, "The grid is not a multiple of the kernel's cluster.") \
  X(too_many_threads, "The block has more threads than the device allows.") \
  X(too_many_registers, "The block needs more registers than the device has.") \
  X(launch_bounds, "The block has more threads than the kernel's launch bounds allow.") \
  X(shrink_block, "Use fewer threads a block.") \
  X(too_much_shared, "Dynamic shared memory is over the kernel's limit.") \
  X(negative_shared, "The size of dynamic shared memory is negative.") \
  X(opt_in, "Raise the kernel's limit with cudaFuncSetAttribute.") \
  X(shrink_shared, "Ask for less shared memory, since the limit cannot go that high.") \
  X(unreachable_pointer, "The device cannot reach a pointer.") \
  X(overrun, "A range runs past the end of its allocation.") \
  X(unmapped_range, "The end of a range is not mapped.") \
  X(copy_to_device, "Copy host memory to the device first.") \
  X(enable_peer_access, "Allocate on this device, or enable peer access.") \
  X(not_a_symbol, "A copy was given a string or an address in place of a device variable.") \
  X(pass_symbol, "Pass the variable itself.") \
  X(symbol_overrun, "A copy runs past the end of a device variable.") \
  X(narrow_pitch, "A pitch is less than the width of a row.") \
  X(pitch_in_bytes, "Give pitches and widths in bytes.") \
  X(memory, "How much of the device's memory is free.") \
  X(host_memory, "The request was for pinned host memory.") \
  X(no_room_for_context, "The device is too full for CUDA to start on it.") \
  X(no_driver, "No driver is installed.") \
  X(install_driver, "Install the driver, or pass the GPU into the container.") \
  X(old_driver, "The driver is older than the program's toolkit.") \
  X(update_driver, "Update the driver, or use an older toolkit.") \
  X(stub_driver, "Take the toolkit's stub library off the library path.") \
  X(no_device, "The driver finds no GPU.") \
  X(hidden_devices, "CUDA_VISIBLE_DEVICES may be hiding the GPUs.") \
  X(show_devices, "Unset or correct CUDA_VISIBLE_DEVICES.") \
  X(device_count, "How many devices the process sees.") \
  X(fork, "The process was forked after CUDA had started.") \
  X(fork_first, "Fork before the first CUDA call.") \
  X(hidden_status, "CUDA's own reason for not starting, behind a library's status.") \
  X(after_unload, "The call came after the runtime had shut down.") \
  X(finish_before_exit, "Do that work before main returns.") \
  X(no_init, "cuInit had not been called.") \
  X(no_context, "The thread had no CUDA context.") \
  X(cublas_handle, "cuBLAS was probably not started.") \
  X(architecture, "The program holds no code for this GPU.") \
  X(new_ptx, "The program's PTX is newer than the driver can compile.") \
  X(rebuild, "Compile for this GPU.") \
  X(broke_capture, "The check's own wait broke a graph capture.") \
  X(sync_stream, "Wait for one stream while capturing.") \
  X(index, "An index guard failed in host code.") \
  X(bad_setting, "A value in the environment was not understood.") \
  X(usable, "CUDA can still be used.") \
  X(unavailable, "CUDA cannot start in this process.") \
  X(lost, "CUDA is lost to this process.")

// CUCHECK__ID(name) is the id as a string. It compiles only if a table declares that name.
#define CUCHECK__ID(name) ((void)cucheck__id_##name, #name)
#define CUCHECK__ID_ROW(name, meaning) cucheck__id_##name,
enum { CUCHECK__FINDINGS(CUCHECK__ID_ROW) };

// ---- src/model/status_table.h ----
// Every status of every library. This file is data alone.

// S(number, name, property, sentence). The numbers stand here because a toolkit may lack a name.
#define CUCHECK__CUDA_STATUSES(S) \
  S(0, cudaSuccess, PLAIN, "no error") \
  S(1, cudaErrorInvalidValue, BAD_SHAPE, "an argument is outside what the call accepts") \
  S(2, cudaErrorMemoryAllocation, NO_MEMORY, "there is not enough memory for the request") \
  S(3, cudaErrorInitializationError, START_UP, "CUDA could not start in this process") \
  S(4, cudaErrorCudartUnloading, PLAIN, "the CUDA runtime has shut down, as it does at exit") \
  S(5, cudaErrorProfilerDisabled, PLAIN, "") \
  S(6, cudaErrorProfilerNotInitialized, OBSOLETE, "the runtime no longer returns this status") \
  S(7, cudaErrorProfilerAlreadyStarted, OBSOLETE, "the runtime no longer returns this status") \
  S(8, cudaErrorProfilerAlreadyStopped, OBSOLETE, "the runtime no longer returns this status") \
  S(9, cudaErrorInvalidConfiguration, BAD_SHAPE, \
    "the launch asks for a shape that the device cannot run") \
  S(10, cudaErrorVersionTranslation, PLAIN, \
    "the driver gave graph node parameters that this older runtime cannot read") \
  S(12, cudaErrorInvalidPitchValue, PLAIN, "a pitch is smaller than the row, or too large") \
  S(13, cudaErrorInvalidSymbol, PLAIN, \
    "the address is not that of a __device__ or __constant__ variable") \
  S(16, cudaErrorInvalidHostPointer, OBSOLETE, "the runtime no longer returns this status") \
  S(17, cudaErrorInvalidDevicePointer, OBSOLETE, "the runtime no longer returns this status") \
  S(18, cudaErrorInvalidTexture, PLAIN, "the texture is not valid") \
  S(19, cudaErrorInvalidTextureBinding, PLAIN, "") \
  S(20, cudaErrorInvalidChannelDescriptor, PLAIN, "the channel format is not valid") \
  S(21, cudaErrorInvalidMemcpyDirection, PLAIN, "the copy's direction is not valid") \
  S(22, cudaErrorAddressOfConstant, PLAIN, "") \
  S(23, cudaErrorTextureFetchFailed, PLAIN, "") \
  S(24, cudaErrorTextureNotBound, PLAIN, "") \
  S(25, cudaErrorSynchronizationError, PLAIN, "") \
  S(26, cudaErrorInvalidFilterSetting, PLAIN, "") \
  S(27, cudaErrorInvalidNormSetting, PLAIN, "") \
  S(28, cudaErrorMixedDeviceExecution, PLAIN, "") \
  S(31, cudaErrorNotYetImplemented, PLAIN, "") \
  S(32, cudaErrorMemoryValueTooLarge, PLAIN, "") \
  S(34, cudaErrorStubLibrary, START_UP, \
    "the toolkit's link-time stub was loaded in place of the driver") \
  S(35, cudaErrorInsufficientDriver, START_UP, "no driver is installed that this program can use") \
  S(36, cudaErrorCallRequiresNewerDriver, PLAIN, "this call needs a newer driver") \
  S(37, cudaErrorInvalidSurface, PLAIN, "") \
  S(43, cudaErrorDuplicateVariableName, PLAIN, "") \
  S(44, cudaErrorDuplicateTextureName, PLAIN, "") \
  S(45, cudaErrorDuplicateSurfaceName, PLAIN, "") \
  S(46, cudaErrorDevicesUnavailable, START_UP, \
    "the GPU is held exclusively by another process, or was lost to a fault") \
  S(49, cudaErrorIncompatibleDriverContext, PLAIN, \
    "the current driver context does not suit the runtime") \
  S(52, cudaErrorMissingConfiguration, PLAIN, \
    "a kernel was called without a launch configuration") \
  S(53, cudaErrorPriorLaunchFailure, PLAIN, "") \
  S(65, cudaErrorLaunchMaxDepthExceeded, PLAIN, "kernels launched kernels too many levels deep") \
  S(66, cudaErrorLaunchFileScopedTex, PLAIN, "") \
  S(67, cudaErrorLaunchFileScopedSurf, PLAIN, "") \
  S(68, cudaErrorSyncDepthExceeded, PLAIN, "") \
  S(69, cudaErrorLaunchPendingCountExceeded, PLAIN, \
    "too many launches from device code are pending") \
  S(98, cudaErrorInvalidDeviceFunction, PLAIN, \
    "the function is not a kernel that this device can run") \
  S(100, cudaErrorNoDevice, START_UP, "no GPU is visible to this process") \
  S(101, cudaErrorInvalidDevice, PLAIN, "there is no such device, or it cannot do this") \
  S(102, cudaErrorDeviceNotLicensed, START_UP, "this virtual GPU has no valid licence") \
  S(103, cudaErrorSoftwareValidityNotEstablished, START_UP, \
    "the runtime or the driver failed its self-test") \
  S(127, cudaErrorStartupFailure, START_UP, "the CUDA runtime failed to start") \
  S(200, cudaErrorInvalidKernelImage, PLAIN, "the device code is damaged or of the wrong kind") \
  S(201, cudaErrorDeviceUninitialized, PLAIN, "this thread has no valid CUDA context") \
  S(205, cudaErrorMapBufferObjectFailed, PLAIN, "a graphics buffer could not be mapped") \
  S(206, cudaErrorUnmapBufferObjectFailed, PLAIN, "") \
  S(207, cudaErrorArrayIsMapped, PLAIN, "") \
  S(208, cudaErrorAlreadyMapped, PLAIN, "") \
  S(209, cudaErrorNoKernelImageForDevice, PLAIN, \
    "the program holds no code that this GPU can run") \
  S(210, cudaErrorAlreadyAcquired, PLAIN, "") \
  S(211, cudaErrorNotMapped, PLAIN, "") \
  S(212, cudaErrorNotMappedAsArray, PLAIN, "") \
  S(213, cudaErrorNotMappedAsPointer, PLAIN, "") \
  S(214, cudaErrorECCUncorrectable, STICKY, \
    "the GPU's memory has an error that ECC cannot correct") \
  S(215, cudaErrorUnsupportedLimit, PLAIN, "this device does not have that limit") \
  S(216, cudaErrorDeviceAlreadyInUse, PLAIN, "another thread holds the device exclusively") \
  S(217, cudaErrorPeerAccessUnsupported, PLAIN, \
    "these two devices cannot reach each other's memory") \
  S(218, cudaErrorInvalidPtx, PLAIN, "the driver could not compile the PTX") \
  S(219, cudaErrorInvalidGraphicsContext, PLAIN, "") \
  S(220, cudaErrorNvlinkUncorrectable, STICKY, "an NVLink transfer failed beyond repair") \
  S(221, cudaErrorJitCompilerNotFound, PLAIN, "the driver's PTX compiler is not installed") \
  S(222, cudaErrorUnsupportedPtxVersion, PLAIN, \
    "the PTX comes from a toolkit newer than the driver") \
  S(223, cudaErrorJitCompilationDisabled, PLAIN, "PTX compilation is needed but switched off") \
  S(224, cudaErrorUnsupportedExecAffinity, PLAIN, "") \
  S(225, cudaErrorUnsupportedDevSideSync, PLAIN, "") \
  S(226, cudaErrorContained, STICKY, \
    "the GPU stopped after a bad peer access or a hardware error") \
  S(227, cudaErrorInsufficientLoaderVersion, PLAIN, "the device code needs a newer loader") \
  S(300, cudaErrorInvalidSource, PLAIN, "") \
  S(301, cudaErrorFileNotFound, PLAIN, "a file was not found") \
  S(302, cudaErrorSharedObjectSymbolNotFound, PLAIN, "") \
  S(303, cudaErrorSharedObjectInitFailed, PLAIN, \
    "a shared library of CUDA could not be initialised") \
  S(304, cudaErrorOperatingSystem, PLAIN, "a call to the operating system failed") \
  S(400, cudaErrorInvalidResourceHandle, PLAIN, \
    "a stream, event or other handle is not valid here") \
  S(401, cudaErrorIllegalState, PLAIN, "the object is in the wrong state for this call") \
  S(402, cudaErrorLossyQuery, PLAIN, "") \
  S(500, cudaErrorSymbolNotFound, PLAIN, "no kernel or variable has that name") \
  S(600, cudaErrorNotReady, PLAIN, "the work has not finished yet") \
  S(700, cudaErrorIllegalAddress, KERNEL_FAULT, "a kernel touched memory it cannot reach") \
  S(701, cudaErrorLaunchOutOfResources, BAD_SHAPE, \
    "the launch needs more registers than the device has, or has too many arguments") \
  S(702, cudaErrorLaunchTimeout, KERNEL_FAULT, "a kernel ran past the watchdog's time limit") \
  S(703, cudaErrorLaunchIncompatibleTexturing, PLAIN, "") \
  S(704, cudaErrorPeerAccessAlreadyEnabled, PLAIN, "peer access to that device is already on") \
  S(705, cudaErrorPeerAccessNotEnabled, PLAIN, "peer access to that device is not on") \
  S(708, cudaErrorSetOnActiveProcess, PLAIN, \
    "this setting must be made before the device is first used") \
  S(709, cudaErrorContextIsDestroyed, PLAIN, "the thread's context was destroyed") \
  S(710, cudaErrorAssert, KERNEL_FAULT, "an assert failed in a kernel") \
  S(711, cudaErrorTooManyPeers, PLAIN, "the device has no room for another peer") \
  S(712, cudaErrorHostMemoryAlreadyRegistered, PLAIN, "that host memory is already registered") \
  S(713, cudaErrorHostMemoryNotRegistered, PLAIN, "that host memory is not registered") \
  S(714, cudaErrorHardwareStackError, KERNEL_FAULT, \
    "a kernel overflowed or corrupted its call stack") \
  S(715, cudaErrorIllegalInstruction, KERNEL_FAULT, "a kernel ran an illegal instruction") \
  S(716, cudaErrorMisalignedAddress, KERNEL_FAULT, \
    "a kernel used an address that is not aligned for its type") \
  S(717, cudaErrorInvalidAddressSpace, KERNEL_FAULT, \
    "a kernel used an address from the wrong memory space") \
  S(718, cudaErrorInvalidPc, KERNEL_FAULT, "a kernel jumped to an invalid address") \
  S(719, cudaErrorLaunchFailure, KERNEL_FAULT, "a kernel trapped or crashed") \
  S(720, cudaErrorCooperativeLaunchTooLarge, PLAIN, \
    "the cooperative grid has more blocks than can run at once") \
  S(721, cudaErrorTensorMemoryLeak, KERNEL_FAULT, \
    "a kernel ended without freeing its tensor memory") \
  S(800, cudaErrorNotPermitted, PLAIN, "the operation is not permitted here") \
  S(801, cudaErrorNotSupported, PLAIN, "this device or system does not support the operation") \
  S(802, cudaErrorSystemNotReady, START_UP, \
    "the system is not ready; on NVSwitch machines the fabric manager must run") \
  S(803, cudaErrorSystemDriverMismatch, START_UP, \
    "the kernel module and the driver library are of different versions") \
  S(804, cudaErrorCompatNotSupportedOnDevice, START_UP, \
    "the forward-compatibility driver does not support this GPU") \
  S(805, cudaErrorMpsConnectionFailed, START_UP, "the MPS server could not be reached") \
  S(806, cudaErrorMpsRpcFailure, START_UP, "a request to the MPS server failed") \
  S(807, cudaErrorMpsServerNotReady, START_UP, "the MPS server is not ready for new clients") \
  S(808, cudaErrorMpsMaxClientsReached, START_UP, "the MPS server has no room for another client") \
  S(809, cudaErrorMpsMaxConnectionsReached, START_UP, \
    "the MPS server has no room for another connection") \
  S(810, cudaErrorMpsClientTerminated, STICKY, "the MPS server ended this client") \
  S(811, cudaErrorCdpNotSupported, PLAIN, "") \
  S(812, cudaErrorCdpVersionMismatch, PLAIN, "") \
  S(900, cudaErrorStreamCaptureUnsupported, PLAIN, \
    "this call is not allowed during a graph capture") \
  S(901, cudaErrorStreamCaptureInvalidated, PLAIN, "an earlier error spoiled this graph capture") \
  S(902, cudaErrorStreamCaptureMerge, PLAIN, "the call would merge two separate graph captures") \
  S(903, cudaErrorStreamCaptureUnmatched, PLAIN, "the capture did not begin in this stream") \
  S(904, cudaErrorStreamCaptureUnjoined, PLAIN, \
    "a stream forked during the capture was never joined") \
  S(905, cudaErrorStreamCaptureIsolation, PLAIN, \
    "the call would make a capture depend on work outside it") \
  S(906, cudaErrorStreamCaptureImplicit, PLAIN, \
    "the legacy default stream was used during a graph capture") \
  S(907, cudaErrorCapturedEvent, PLAIN, "the event was last recorded inside a graph capture") \
  S(908, cudaErrorStreamCaptureWrongThread, PLAIN, \
    "the capture must end in the thread that began it") \
  S(909, cudaErrorTimeout, PLAIN, "the wait timed out") \
  S(910, cudaErrorGraphExecUpdateFailure, PLAIN, \
    "the graph changed in a way that an update cannot apply") \
  S(911, cudaErrorExternalDevice, MAY_STICK, "a device outside CUDA reported an error") \
  S(912, cudaErrorInvalidClusterSize, BAD_SHAPE, \
    "the cluster size does not suit the kernel or the device") \
  S(913, cudaErrorFunctionNotLoaded, PLAIN, "") \
  S(914, cudaErrorInvalidResourceType, PLAIN, "") \
  S(915, cudaErrorInvalidResourceConfiguration, PLAIN, "") \
  S(917, cudaErrorStreamDetached, PLAIN, \
    "the stream is detached, as after its green context is destroyed") \
  S(918, cudaErrorGraphRecaptureFailure, PLAIN, "capturing the graph again failed") \
  S(919, cudaErrorFabricNotReady, START_UP, \
    "the GPU fabric is still starting; a later try may work") \
  S(999, cudaErrorUnknown, PLAIN, "the driver failed and gave no reason") \
  S(10000, cudaErrorApiFailureBase, PLAIN, "")

// CUDA 13 removed 10, 12 and 15; older libraries still return them.
#define CUCHECK__CUFFT_STATUSES(S) \
  S(0, CUFFT_SUCCESS, PLAIN, "no error") \
  S(1, CUFFT_INVALID_PLAN, PLAIN, "the plan was never made, or was destroyed") \
  S(2, CUFFT_ALLOC_FAILED, NO_MEMORY, "cuFFT could not get memory for the plan") \
  S(3, CUFFT_INVALID_TYPE, PLAIN, "the transform type is not valid") \
  S(4, CUFFT_INVALID_VALUE, PLAIN, "a pointer or parameter is not valid") \
  S(5, CUFFT_INTERNAL_ERROR, HIDES_SHORTAGE, "cuFFT or the driver failed internally") \
  S(6, CUFFT_EXEC_FAILED, PLAIN, "the transform could not be launched") \
  S(7, CUFFT_SETUP_FAILED, HIDES_SHORTAGE, "cuFFT could not start") \
  S(8, CUFFT_INVALID_SIZE, PLAIN, "a transform size is not valid") \
  S(9, CUFFT_UNALIGNED_DATA, PLAIN, "the data is not aligned for its type") \
  S(10, CUFFT_INCOMPLETE_PARAMETER_LIST, PLAIN, "the call lacks a required parameter") \
  S(11, CUFFT_INVALID_DEVICE, PLAIN, "the plan belongs to another device") \
  S(12, CUFFT_PARSE_ERROR, PLAIN, "the plan database could not be read") \
  S(13, CUFFT_NO_WORKSPACE, PLAIN, "the plan has no work area") \
  S(14, CUFFT_NOT_IMPLEMENTED, PLAIN, "cuFFT does not implement this combination of parameters") \
  S(15, CUFFT_LICENSE_ERROR, PLAIN, "a cuFFT licence check failed") \
  S(16, CUFFT_NOT_SUPPORTED, PLAIN, "cuFFT does not support this combination of parameters") \
  S(17, CUFFT_MISSING_DEPENDENCY, PLAIN, "a library that cuFFT needs could not be loaded") \
  S(18, CUFFT_NVRTC_FAILURE, PLAIN, "cuFFT could not compile a kernel with NVRTC") \
  S(19, CUFFT_NVJITLINK_FAILURE, PLAIN, "cuFFT could not link a kernel with nvJitLink") \
  S(20, CUFFT_NVSHMEM_FAILURE, PLAIN, "a call from cuFFT to NVSHMEM failed")

#define CUCHECK__CUBLAS_STATUSES(S) \
  S(0, CUBLAS_STATUS_SUCCESS, PLAIN, "no error") \
  S(1, CUBLAS_STATUS_NOT_INITIALIZED, HIDES_SHORTAGE, \
    "cuBLAS could not start, or the handle is not valid") \
  S(3, CUBLAS_STATUS_ALLOC_FAILED, NO_MEMORY, "cuBLAS could not get memory") \
  S(7, CUBLAS_STATUS_INVALID_VALUE, PLAIN, \
    "a size, leading dimension, stride or option is not valid") \
  S(8, CUBLAS_STATUS_ARCH_MISMATCH, PLAIN, "this GPU lacks a feature that the call needs") \
  S(11, CUBLAS_STATUS_MAPPING_ERROR, PLAIN, "a copy to or from the GPU failed") \
  S(13, CUBLAS_STATUS_EXECUTION_FAILED, PLAIN, "a cuBLAS kernel could not be run") \
  S(14, CUBLAS_STATUS_INTERNAL_ERROR, HIDES_SHORTAGE, "cuBLAS or the driver failed internally") \
  S(15, CUBLAS_STATUS_NOT_SUPPORTED, PLAIN, \
    "cuBLAS does not support this combination of types and options") \
  S(16, CUBLAS_STATUS_LICENSE_ERROR, PLAIN, "a cuBLAS licence check failed")

// The driver shares the runtime's numbers, and so its properties and most of its sentences.
#define CUCHECK__DRIVER_STATUSES(S) \
  S(0, CUDA_SUCCESS, PLAIN, "") \
  S(1, CUDA_ERROR_INVALID_VALUE, PLAIN, "") \
  S(2, CUDA_ERROR_OUT_OF_MEMORY, PLAIN, "") \
  S(3, CUDA_ERROR_NOT_INITIALIZED, PLAIN, "cuInit has not been called, or it failed") \
  S(4, CUDA_ERROR_DEINITIALIZED, PLAIN, "the driver has shut down, as it does at exit") \
  S(5, CUDA_ERROR_PROFILER_DISABLED, PLAIN, "") \
  S(6, CUDA_ERROR_PROFILER_NOT_INITIALIZED, PLAIN, "") \
  S(7, CUDA_ERROR_PROFILER_ALREADY_STARTED, PLAIN, "") \
  S(8, CUDA_ERROR_PROFILER_ALREADY_STOPPED, PLAIN, "") \
  S(34, CUDA_ERROR_STUB_LIBRARY, PLAIN, "") \
  S(36, CUDA_ERROR_CALL_REQUIRES_NEWER_DRIVER, PLAIN, "") \
  S(46, CUDA_ERROR_DEVICE_UNAVAILABLE, PLAIN, "") \
  S(47, CUDA_ERROR_MULTICAST_RESOURCE_FULL, PLAIN, "") \
  S(100, CUDA_ERROR_NO_DEVICE, PLAIN, "") \
  S(101, CUDA_ERROR_INVALID_DEVICE, PLAIN, "") \
  S(102, CUDA_ERROR_DEVICE_NOT_LICENSED, PLAIN, "") \
  S(200, CUDA_ERROR_INVALID_IMAGE, PLAIN, "") \
  S(201, CUDA_ERROR_INVALID_CONTEXT, PLAIN, "") \
  S(202, CUDA_ERROR_CONTEXT_ALREADY_CURRENT, PLAIN, "") \
  S(205, CUDA_ERROR_MAP_FAILED, PLAIN, "") \
  S(206, CUDA_ERROR_UNMAP_FAILED, PLAIN, "") \
  S(207, CUDA_ERROR_ARRAY_IS_MAPPED, PLAIN, "") \
  S(208, CUDA_ERROR_ALREADY_MAPPED, PLAIN, "") \
  S(209, CUDA_ERROR_NO_BINARY_FOR_GPU, PLAIN, "") \
  S(210, CUDA_ERROR_ALREADY_ACQUIRED, PLAIN, "") \
  S(211, CUDA_ERROR_NOT_MAPPED, PLAIN, "") \
  S(212, CUDA_ERROR_NOT_MAPPED_AS_ARRAY, PLAIN, "") \
  S(213, CUDA_ERROR_NOT_MAPPED_AS_POINTER, PLAIN, "") \
  S(214, CUDA_ERROR_ECC_UNCORRECTABLE, PLAIN, "") \
  S(215, CUDA_ERROR_UNSUPPORTED_LIMIT, PLAIN, "") \
  S(216, CUDA_ERROR_CONTEXT_ALREADY_IN_USE, PLAIN, "") \
  S(217, CUDA_ERROR_PEER_ACCESS_UNSUPPORTED, PLAIN, "") \
  S(218, CUDA_ERROR_INVALID_PTX, PLAIN, "") \
  S(219, CUDA_ERROR_INVALID_GRAPHICS_CONTEXT, PLAIN, "") \
  S(220, CUDA_ERROR_NVLINK_UNCORRECTABLE, PLAIN, "") \
  S(221, CUDA_ERROR_JIT_COMPILER_NOT_FOUND, PLAIN, "") \
  S(222, CUDA_ERROR_UNSUPPORTED_PTX_VERSION, PLAIN, "") \
  S(223, CUDA_ERROR_JIT_COMPILATION_DISABLED, PLAIN, "") \
  S(224, CUDA_ERROR_UNSUPPORTED_EXEC_AFFINITY, PLAIN, "") \
  S(225, CUDA_ERROR_UNSUPPORTED_DEVSIDE_SYNC, PLAIN, "") \
  S(226, CUDA_ERROR_CONTAINED, PLAIN, "") \
  S(227, CUDA_ERROR_INSUFFICIENT_LOADER_VERSION, PLAIN, "") \
  S(300, CUDA_ERROR_INVALID_SOURCE, PLAIN, "") \
  S(301, CUDA_ERROR_FILE_NOT_FOUND, PLAIN, "") \
  S(302, CUDA_ERROR_SHARED_OBJECT_SYMBOL_NOT_FOUND, PLAIN, "") \
  S(303, CUDA_ERROR_SHARED_OBJECT_INIT_FAILED, PLAIN, "") \
  S(304, CUDA_ERROR_OPERATING_SYSTEM, PLAIN, "") \
  S(400, CUDA_ERROR_INVALID_HANDLE, PLAIN, "") \
  S(401, CUDA_ERROR_ILLEGAL_STATE, PLAIN, "") \
  S(402, CUDA_ERROR_LOSSY_QUERY, PLAIN, "") \
  S(500, CUDA_ERROR_NOT_FOUND, PLAIN, "") \
  S(600, CUDA_ERROR_NOT_READY, PLAIN, "") \
  S(700, CUDA_ERROR_ILLEGAL_ADDRESS, PLAIN, "") \
  S(701, CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES, PLAIN, "") \
  S(702, CUDA_ERROR_LAUNCH_TIMEOUT, PLAIN, "") \
  S(703, CUDA_ERROR_LAUNCH_INCOMPATIBLE_TEXTURING, PLAIN, "") \
  S(704, CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED, PLAIN, "") \
  S(705, CUDA_ERROR_PEER_ACCESS_NOT_ENABLED, PLAIN, "") \
  S(708, CUDA_ERROR_PRIMARY_CONTEXT_ACTIVE, PLAIN, "") \
  S(709, CUDA_ERROR_CONTEXT_IS_DESTROYED, PLAIN, "") \
  S(710, CUDA_ERROR_ASSERT, PLAIN, "") \
  S(711, CUDA_ERROR_TOO_MANY_PEERS, PLAIN, "") \
  S(712, CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED, PLAIN, "") \
  S(713, CUDA_ERROR_HOST_MEMORY_NOT_REGISTERED, PLAIN, "") \
  S(714, CUDA_ERROR_HARDWARE_STACK_ERROR, PLAIN, "") \
  S(715, CUDA_ERROR_ILLEGAL_INSTRUCTION, PLAIN, "") \
  S(716, CUDA_ERROR_MISALIGNED_ADDRESS, PLAIN, "") \
  S(717, CUDA_ERROR_INVALID_ADDRESS_SPACE, PLAIN, "") \
  S(718, CUDA_ERROR_INVALID_PC, PLAIN, "") \
  S(719, CUDA_ERROR_LAUNCH_FAILED, PLAIN, "") \
  S(720, CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE, PLAIN, "") \
  S(721, CUDA_ERROR_TENSOR_MEMORY_LEAK, PLAIN, "") \
  S(800, CUDA_ERROR_NOT_PERMITTED, PLAIN, "") \
  S(801, CUDA_ERROR_NOT_SUPPORTED, PLAIN, "") \
  S(802, CUDA_ERROR_SYSTEM_NOT_READY, PLAIN, "") \
  S(803, CUDA_ERROR_SYSTEM_DRIVER_MISMATCH, PLAIN, "") \
  S(804, CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE, PLAIN, "") \
  S(805, CUDA_ERROR_MPS_CONNECTION_FAILED, PLAIN, "") \
  S(806, CUDA_ERROR_MPS_RPC_FAILURE, PLAIN, "") \
  S(807, CUDA_ERROR_MPS_SERVER_NOT_READY, PLAIN, "") \
  S(808, CUDA_ERROR_MPS_MAX_CLIENTS_REACHED, PLAIN, "") \
  S(809, CUDA_ERROR_MPS_MAX_CONNECTIONS_REACHED, PLAIN, "") \
  S(810, CUDA_ERROR_MPS_CLIENT_TERMINATED, PLAIN, "") \
  S(811, CUDA_ERROR_CDP_NOT_SUPPORTED, PLAIN, "") \
  S(812, CUDA_ERROR_CDP_VERSION_MISMATCH, PLAIN, "") \
  S(900, CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED, PLAIN, "") \
  S(901, CUDA_ERROR_STREAM_CAPTURE_INVALIDATED, PLAIN, "") \
  S(902, CUDA_ERROR_STREAM_CAPTURE_MERGE, PLAIN, "") \
  S(903, CUDA_ERROR_STREAM_CAPTURE_UNMATCHED, PLAIN, "") \
  S(904, CUDA_ERROR_STREAM_CAPTURE_UNJOINED, PLAIN, "") \
  S(905, CUDA_ERROR_STREAM_CAPTURE_ISOLATION, PLAIN, "") \
  S(906, CUDA_ERROR_STREAM_CAPTURE_IMPLICIT, PLAIN, "") \
  S(907, CUDA_ERROR_CAPTURED_EVENT, PLAIN, "") \
  S(908, CUDA_ERROR_STREAM_CAPTURE_WRONG_THREAD, PLAIN, "") \
  S(909, CUDA_ERROR_TIMEOUT, PLAIN, "") \
  S(910, CUDA_ERROR_GRAPH_EXEC_UPDATE_FAILURE, PLAIN, "") \
  S(911, CUDA_ERROR_EXTERNAL_DEVICE, PLAIN, "") \
  S(912, CUDA_ERROR_INVALID_CLUSTER_SIZE, PLAIN, "") \
  S(913, CUDA_ERROR_FUNCTION_NOT_LOADED, PLAIN, "") \
  S(914, CUDA_ERROR_INVALID_RESOURCE_TYPE, PLAIN, "") \
  S(915, CUDA_ERROR_INVALID_RESOURCE_CONFIGURATION, PLAIN, "") \
  S(916, CUDA_ERROR_KEY_ROTATION, PLAIN, "") \
  S(917, CUDA_ERROR_STREAM_DETACHED, PLAIN, "") \
  S(918, CUDA_ERROR_GRAPH_RECAPTURE_FAILURE, PLAIN, "") \
  S(919, CUDA_ERROR_FABRIC_NOT_READY, PLAIN, "") \
  S(999, CUDA_ERROR_UNKNOWN, PLAIN, "")

#define CUCHECK__CURAND_STATUSES(S) \
  S(0, CURAND_STATUS_SUCCESS, PLAIN, "") \
  S(100, CURAND_STATUS_VERSION_MISMATCH, PLAIN, "") \
  S(101, CURAND_STATUS_NOT_INITIALIZED, HIDES_SHORTAGE, "") \
  S(102, CURAND_STATUS_ALLOCATION_FAILED, NO_MEMORY, "") \
  S(103, CURAND_STATUS_TYPE_ERROR, PLAIN, "") \
  S(104, CURAND_STATUS_OUT_OF_RANGE, PLAIN, "") \
  S(105, CURAND_STATUS_LENGTH_NOT_MULTIPLE, PLAIN, "") \
  S(106, CURAND_STATUS_DOUBLE_PRECISION_REQUIRED, PLAIN, "") \
  S(201, CURAND_STATUS_LAUNCH_FAILURE, PLAIN, "") \
  S(202, CURAND_STATUS_PREEXISTING_FAILURE, PLAIN, "") \
  S(203, CURAND_STATUS_INITIALIZATION_FAILED, HIDES_SHORTAGE, "") \
  S(204, CURAND_STATUS_ARCH_MISMATCH, PLAIN, "") \
  S(999, CURAND_STATUS_INTERNAL_ERROR, HIDES_SHORTAGE, "")

#define CUCHECK__CUSPARSE_STATUSES(S) \
  S(0, CUSPARSE_STATUS_SUCCESS, PLAIN, "") \
  S(1, CUSPARSE_STATUS_NOT_INITIALIZED, HIDES_SHORTAGE, "") \
  S(2, CUSPARSE_STATUS_ALLOC_FAILED, NO_MEMORY, "") \
  S(3, CUSPARSE_STATUS_INVALID_VALUE, PLAIN, "") \
  S(4, CUSPARSE_STATUS_ARCH_MISMATCH, PLAIN, "") \
  S(5, CUSPARSE_STATUS_MAPPING_ERROR, PLAIN, "") \
  S(6, CUSPARSE_STATUS_EXECUTION_FAILED, PLAIN, "") \
  S(7, CUSPARSE_STATUS_INTERNAL_ERROR, HIDES_SHORTAGE, "") \
  S(8, CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED, PLAIN, "") \
  S(9, CUSPARSE_STATUS_ZERO_PIVOT, PLAIN, "") \
  S(10, CUSPARSE_STATUS_NOT_SUPPORTED, PLAIN, "") \
  S(11, CUSPARSE_STATUS_INSUFFICIENT_RESOURCES, PLAIN, "")

#define CUCHECK__CUSOLVER_STATUSES(S) \
  S(0, CUSOLVER_STATUS_SUCCESS, PLAIN, "") \
  S(1, CUSOLVER_STATUS_NOT_INITIALIZED, HIDES_SHORTAGE, "") \
  S(2, CUSOLVER_STATUS_ALLOC_FAILED, NO_MEMORY, "") \
  S(3, CUSOLVER_STATUS_INVALID_VALUE, PLAIN, "") \
  S(4, CUSOLVER_STATUS_ARCH_MISMATCH, PLAIN, "") \
  S(5, CUSOLVER_STATUS_MAPPING_ERROR, PLAIN, "") \
  S(6, CUSOLVER_STATUS_EXECUTION_FAILED, PLAIN, "") \
  S(7, CUSOLVER_STATUS_INTERNAL_ERROR, HIDES_SHORTAGE, "") \
  S(8, CUSOLVER_STATUS_MATRIX_TYPE_NOT_SUPPORTED, PLAIN, "") \
  S(9, CUSOLVER_STATUS_NOT_SUPPORTED, PLAIN, "") \
  S(10, CUSOLVER_STATUS_ZERO_PIVOT, PLAIN, "") \
  S(11, CUSOLVER_STATUS_INVALID_LICENSE, PLAIN, "") \
  S(12, CUSOLVER_STATUS_IRS_PARAMS_NOT_INITIALIZED, PLAIN, "") \
  S(13, CUSOLVER_STATUS_IRS_PARAMS_INVALID, PLAIN, "") \
  S(14, CUSOLVER_STATUS_IRS_PARAMS_INVALID_PREC, PLAIN, "") \
  S(15, CUSOLVER_STATUS_IRS_PARAMS_INVALID_REFINE, PLAIN, "") \
  S(16, CUSOLVER_STATUS_IRS_PARAMS_INVALID_MAXITER, PLAIN, "") \
  S(20, CUSOLVER_STATUS_IRS_INTERNAL_ERROR, PLAIN, "") \
  S(21, CUSOLVER_STATUS_IRS_NOT_SUPPORTED, PLAIN, "") \
  S(22, CUSOLVER_STATUS_IRS_OUT_OF_RANGE, PLAIN, "") \
  S(23, CUSOLVER_STATUS_IRS_NRHS_NOT_SUPPORTED_FOR_REFINE_GMRES, PLAIN, "") \
  S(25, CUSOLVER_STATUS_IRS_INFOS_NOT_INITIALIZED, PLAIN, "") \
  S(26, CUSOLVER_STATUS_IRS_INFOS_NOT_DESTROYED, PLAIN, "") \
  S(30, CUSOLVER_STATUS_IRS_MATRIX_SINGULAR, PLAIN, "") \
  S(31, CUSOLVER_STATUS_INVALID_WORKSPACE, PLAIN, "")

#define CUCHECK__NVRTC_STATUSES(S) \
  S(0, NVRTC_SUCCESS, PLAIN, "") \
  S(1, NVRTC_ERROR_OUT_OF_MEMORY, PLAIN, "") \
  S(2, NVRTC_ERROR_PROGRAM_CREATION_FAILURE, PLAIN, "") \
  S(3, NVRTC_ERROR_INVALID_INPUT, PLAIN, "") \
  S(4, NVRTC_ERROR_INVALID_PROGRAM, PLAIN, "") \
  S(5, NVRTC_ERROR_INVALID_OPTION, PLAIN, "") \
  S(6, NVRTC_ERROR_COMPILATION, PLAIN, \
    "the source does not compile; nvrtcGetProgramLog gives the errors") \
  S(7, NVRTC_ERROR_BUILTIN_OPERATION_FAILURE, PLAIN, "") \
  S(8, NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION, PLAIN, "") \
  S(9, NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION, PLAIN, "") \
  S(10, NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID, PLAIN, "") \
  S(11, NVRTC_ERROR_INTERNAL_ERROR, PLAIN, "") \
  S(12, NVRTC_ERROR_TIME_FILE_WRITE_FAILED, PLAIN, "") \
  S(13, NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED, PLAIN, "") \
  S(14, NVRTC_ERROR_PCH_CREATE_HEAP_EXHAUSTED, PLAIN, "") \
  S(15, NVRTC_ERROR_PCH_CREATE, PLAIN, "") \
  S(16, NVRTC_ERROR_CANCELLED, PLAIN, "") \
  S(17, NVRTC_ERROR_TIME_TRACE_FILE_WRITE_FAILED, PLAIN, "") \
  S(18, NVRTC_ERROR_BUSY, PLAIN, "")

#define CUCHECK__NCCL_STATUSES(S) \
  S(0, ncclSuccess, PLAIN, "") \
  S(1, ncclUnhandledCudaError, PLAIN, \
    "a CUDA call inside NCCL failed; NCCL_DEBUG=WARN shows which") \
  S(2, ncclSystemError, PLAIN, \
    "a call to the system or the network failed; NCCL_DEBUG=WARN shows which") \
  S(3, ncclInternalError, PLAIN, "") \
  S(4, ncclInvalidArgument, PLAIN, "") \
  S(5, ncclInvalidUsage, PLAIN, "the calls do not fit together, as when two ranks share a GPU") \
  S(6, ncclRemoteError, PLAIN, "another rank ended, or the network to it failed") \
  S(7, ncclInProgress, PLAIN, \
    "the operation has not finished yet; ask ncclCommGetAsyncError until it has") \
  S(8, ncclTimeout, PLAIN, "")

// 1 to 14 are cuDNN 8's; cuDNN 9 starts at 1001.
#define CUCHECK__CUDNN_STATUSES(S) \
  S(0, CUDNN_STATUS_SUCCESS, PLAIN, "") \
  S(1, CUDNN_STATUS_NOT_INITIALIZED, HIDES_SHORTAGE, "") \
  S(2, CUDNN_STATUS_ALLOC_FAILED, NO_MEMORY, "") \
  S(3, CUDNN_STATUS_BAD_PARAM, PLAIN, "an argument is not valid, or the descriptors do not agree") \
  S(4, CUDNN_STATUS_INTERNAL_ERROR, HIDES_SHORTAGE, "") \
  S(5, CUDNN_STATUS_INVALID_VALUE, PLAIN, "") \
  S(6, CUDNN_STATUS_ARCH_MISMATCH, PLAIN, "") \
  S(7, CUDNN_STATUS_MAPPING_ERROR, PLAIN, "") \
  S(8, CUDNN_STATUS_EXECUTION_FAILED, PLAIN, "a cuDNN kernel could not be run") \
  S(9, CUDNN_STATUS_NOT_SUPPORTED, PLAIN, \
    "cuDNN does not support this combination of types and shapes") \
  S(10, CUDNN_STATUS_LICENSE_ERROR, PLAIN, "") \
  S(11, CUDNN_STATUS_RUNTIME_PREREQUISITE_MISSING, PLAIN, "") \
  S(12, CUDNN_STATUS_RUNTIME_IN_PROGRESS, PLAIN, "") \
  S(13, CUDNN_STATUS_RUNTIME_FP_OVERFLOW, PLAIN, "") \
  S(14, CUDNN_STATUS_VERSION_MISMATCH, PLAIN, "") \
  S(1001, CUDNN_STATUS_NOT_INITIALIZED, HIDES_SHORTAGE, "") \
  S(1002, CUDNN_STATUS_SUBLIBRARY_VERSION_MISMATCH, PLAIN, "") \
  S(1003, CUDNN_STATUS_SERIALIZATION_VERSION_MISMATCH, PLAIN, "") \
  S(1004, CUDNN_STATUS_DEPRECATED, PLAIN, "") \
  S(1005, CUDNN_STATUS_LICENSE_ERROR, PLAIN, "") \
  S(1006, CUDNN_STATUS_RUNTIME_IN_PROGRESS, PLAIN, "") \
  S(1007, CUDNN_STATUS_RUNTIME_FP_OVERFLOW, PLAIN, "") \
  S(1008, CUDNN_STATUS_SUBLIBRARY_LOADING_FAILED, PLAIN, "") \
  S(2000, CUDNN_STATUS_BAD_PARAM, PLAIN, \
    "an argument is not valid, or the descriptors do not agree") \
  S(2001, CUDNN_STATUS_INVALID_VALUE, PLAIN, "") \
  S(2002, CUDNN_STATUS_BAD_PARAM_NULL_POINTER, PLAIN, "") \
  S(2003, CUDNN_STATUS_BAD_PARAM_MISALIGNED_POINTER, PLAIN, "") \
  S(2004, CUDNN_STATUS_BAD_PARAM_NOT_FINALIZED, PLAIN, "") \
  S(2005, CUDNN_STATUS_BAD_PARAM_OUT_OF_BOUND, PLAIN, "") \
  S(2006, CUDNN_STATUS_BAD_PARAM_SIZE_INSUFFICIENT, PLAIN, "") \
  S(2007, CUDNN_STATUS_BAD_PARAM_STREAM_MISMATCH, PLAIN, "") \
  S(2008, CUDNN_STATUS_BAD_PARAM_SHAPE_MISMATCH, PLAIN, "") \
  S(2009, CUDNN_STATUS_BAD_PARAM_DUPLICATED_ENTRIES, PLAIN, "") \
  S(2010, CUDNN_STATUS_BAD_PARAM_ATTRIBUTE_TYPE, PLAIN, "") \
  S(2011, CUDNN_STATUS_BAD_PARAM_CUDA_GRAPH_MISMATCH, PLAIN, "") \
  S(2012, CUDNN_STATUS_BAD_PARAM_DESCRIPTOR_TYPE, PLAIN, "") \
  S(3000, CUDNN_STATUS_NOT_SUPPORTED, PLAIN, \
    "cuDNN does not support this combination of types and shapes") \
  S(3001, CUDNN_STATUS_NOT_SUPPORTED_GRAPH_PATTERN, PLAIN, "") \
  S(3002, CUDNN_STATUS_NOT_SUPPORTED_SHAPE, PLAIN, "") \
  S(3003, CUDNN_STATUS_NOT_SUPPORTED_DATA_TYPE, PLAIN, "") \
  S(3004, CUDNN_STATUS_NOT_SUPPORTED_LAYOUT, PLAIN, "") \
  S(3005, CUDNN_STATUS_NOT_SUPPORTED_INCOMPATIBLE_CUDA_DRIVER, PLAIN, "") \
  S(3006, CUDNN_STATUS_NOT_SUPPORTED_INCOMPATIBLE_CUDART, PLAIN, "") \
  S(3007, CUDNN_STATUS_NOT_SUPPORTED_ARCH_MISMATCH, PLAIN, "") \
  S(3008, CUDNN_STATUS_NOT_SUPPORTED_RUNTIME_PREREQUISITE_MISSING, PLAIN, "") \
  S(3009, CUDNN_STATUS_NOT_SUPPORTED_SUBLIBRARY_UNAVAILABLE, PLAIN, "") \
  S(3010, CUDNN_STATUS_NOT_SUPPORTED_SHARED_MEMORY_INSUFFICIENT, PLAIN, "") \
  S(3011, CUDNN_STATUS_NOT_SUPPORTED_PADDING, PLAIN, "") \
  S(3012, CUDNN_STATUS_NOT_SUPPORTED_BAD_LAUNCH_PARAM, PLAIN, "") \
  S(3013, CUDNN_STATUS_NOT_SUPPORTED_CUDA_GRAPH_NATIVE_API, PLAIN, "") \
  S(3014, CUDNN_STATUS_NOT_SUPPORTED_INVALID_DYNAMIC_SHAPE, PLAIN, "") \
  S(4000, CUDNN_STATUS_INTERNAL_ERROR, HIDES_SHORTAGE, "") \
  S(4001, CUDNN_STATUS_INTERNAL_ERROR_COMPILATION_FAILED, PLAIN, "") \
  S(4002, CUDNN_STATUS_INTERNAL_ERROR_UNEXPECTED_VALUE, PLAIN, "") \
  S(4003, CUDNN_STATUS_INTERNAL_ERROR_HOST_ALLOCATION_FAILED, PLAIN, "") \
  S(4004, CUDNN_STATUS_INTERNAL_ERROR_DEVICE_ALLOCATION_FAILED, NO_MEMORY, "") \
  S(4005, CUDNN_STATUS_INTERNAL_ERROR_BAD_LAUNCH_PARAM, PLAIN, "") \
  S(4006, CUDNN_STATUS_INTERNAL_ERROR_TEXTURE_CREATION_FAILED, PLAIN, "") \
  S(5000, CUDNN_STATUS_EXECUTION_FAILED, PLAIN, "a cuDNN kernel could not be run") \
  S(5001, CUDNN_STATUS_EXECUTION_FAILED_CUDA_DRIVER, PLAIN, "") \
  S(5002, CUDNN_STATUS_EXECUTION_FAILED_CUBLAS, PLAIN, "") \
  S(5003, CUDNN_STATUS_EXECUTION_FAILED_CUDART, PLAIN, "") \
  S(5004, CUDNN_STATUS_EXECUTION_FAILED_CURAND, PLAIN, "")

// ---- src/model/status.h ----
// From a status to its name, its sentence and what it means for the program.

typedef enum {
  CUCHECK__IS_PLAIN,
  CUCHECK__IS_KERNEL_FAULT,   // sticky, and a kernel's doing
  CUCHECK__IS_STICKY,         // every later call fails too, until the process is restarted
  CUCHECK__IS_MAY_STICK,      // sticky in one of its forms
  CUCHECK__IS_START_UP,       // CUDA cannot start
  CUCHECK__IS_NO_MEMORY,      // the device is out of memory
  CUCHECK__IS_HIDES_SHORTAGE, // vague, and what this library says when the device is full
  CUCHECK__IS_BAD_SHAPE,      // from a launch, it may mean that the shape breaks a limit
  CUCHECK__IS_OBSOLETE        // the library no longer returns it
} cucheck__property;

typedef struct {
  const char *name;
  const char *text; // empty if the name says all that is known
  int code;
  cucheck__property property;
} cucheck__status;

typedef struct {
  const char *key;   // as in JSON
  const char *title; // as in prose
  const char *unknown_name;
  const cucheck__status *statuses;
  int status_count;
} cucheck__library;

// The number of a status whose name the toolkit may lack, or whose header is not included.
#define CUCHECK__CODE(name) cucheck__code_##name
#define CUCHECK__CODE_ROW(code, name, ...) cucheck__code_##name = code,
enum {
  CUCHECK__CUDA_STATUSES(CUCHECK__CODE_ROW)  //
  CUCHECK__CUFFT_STATUSES(CUCHECK__CODE_ROW) //
  CUCHECK__CUBLAS_STATUSES(CUCHECK__CODE_ROW)
};

#define CUCHECK__STATUS_ROW(code, name, property, text) {#name, text, code, CUCHECK__IS_##property},
#define CUCHECK__STATUS_ARRAY(ID, key, ...) \
  static const cucheck__status key[] = {CUCHECK__##ID##_STATUSES(CUCHECK__STATUS_ROW)};
#define CUCHECK__LIBRARY_ROW(ID, key, title, ...) \
  {#key, title, "unknown " title " status", key, CUCHECK__COUNT(key)},

CUCHECK__COLD const cucheck__library *cucheck__describe_library(int library) {
  CUCHECK__LIBRARIES(CUCHECK__STATUS_ARRAY)
  static const cucheck__library libraries[] = {CUCHECK__LIBRARIES(CUCHECK__LIBRARY_ROW)};
  return &libraries[library];
}

// The driver shares the runtime's numbers, and is described by the runtime's table.
CUCHECK__COLD int cucheck__family_of(int library) {
  return library == CUCHECK_DRIVER ? (int)CUCHECK_CUDA : library;
}

CUCHECK__COLD int cucheck__is_cuda(int library) {
  return cucheck__family_of(library) == CUCHECK_CUDA;
}

// Returns NULL for a number that is not in the table.
CUCHECK__COLD const cucheck__status *cucheck__find_status(int library, int code) {
  const cucheck__library *table = cucheck__describe_library(library);
  for (int i = 0; i < table->status_count; i++)
    if (table->statuses[i].code == code) return &table->statuses[i];
  return NULL;
}

CUCHECK__EXPORT const char *cucheck__status_name(int library, int code) {
  const cucheck__status *status = cucheck__find_status(library, code);
  return status ? status->name : cucheck__describe_library(library)->unknown_name;
}

CUCHECK__EXPORT const char *cucheck__status_text(int library, int code) {
  const cucheck__status *status = cucheck__find_status(library, code);
  if (!status) return "cucheck does not know this status; a newer version may have added it";
  if (!*status->text && library == CUCHECK_DRIVER)
    status = cucheck__find_status(CUCHECK_CUDA, code);
  if (status && *status->text) return status->text;
  return code ? "the call failed" : "no error";
}

CUCHECK__COLD cucheck__property cucheck__property_of(int library, int code) {
  const cucheck__status *status = cucheck__find_status(cucheck__family_of(library), code);
  return status ? status->property : CUCHECK__IS_PLAIN;
}

// These three take a status of the runtime or the driver.

CUCHECK__COLD int cucheck__is_kernel_fault(int code) {
  return cucheck__property_of(CUCHECK_CUDA, code) == CUCHECK__IS_KERNEL_FAULT;
}

CUCHECK__COLD int cucheck__is_sticky(int code) {
  cucheck__property property = cucheck__property_of(CUCHECK_CUDA, code);
  return property == CUCHECK__IS_KERNEL_FAULT || property == CUCHECK__IS_STICKY;
}

CUCHECK__COLD int cucheck__is_start_up_failure(int code) {
  return cucheck__property_of(CUCHECK_CUDA, code) == CUCHECK__IS_START_UP;
}

// ---- src/report/report.h ----
// Builds a report, finding by finding.

CUCHECK__COLD void cucheck__set_place(cucheck_report *report, const char *file, int line,
                                      const char *expression) {
  cucheck__copy_path(report->file, sizeof report->file, file);
  report->line = line;
  cucheck__copy(report->expression, sizeof report->expression, expression);
}

CUCHECK__COLD void cucheck__set_status(cucheck_report *report, int library, int code) {
  report->library = library;
  report->code = code;
  report->name = cucheck__status_name(library, code);
  report->message = cucheck__status_text(library, code);
}

CUCHECK__COLD void cucheck__begin_report(cucheck_report *report, const char *file, int line,
                                         const char *expression, int library, int code) {
  memset(report, 0, sizeof *report);
  cucheck__set_place(report, file, line, expression);
  cucheck__set_status(report, library, code);
  report->stops = 1;
  report->device = -1;
  report->rank = -1;
}

// The report's status in the runtime's numbers, or 0 if it is another library's own.
CUCHECK__COLD int cucheck__runtime_code(const cucheck_report *report) {
  return cucheck__is_cuda(report->library) ? report->code : 0;
}

// Adds a finding after the others of its kind, unless the report already says it.
CUCHECK__COLD CUCHECK__PRINTF(4, 5) void cucheck__say(cucheck_report *report, cucheck_kind kind,
                                                      const char *id, const char *format, ...) {
  cucheck_finding finding = {kind, id, {0}};
  va_list values;
  va_start(values, format);
  cucheck__vappend(finding.text, sizeof finding.text, format, values);
  va_end(values);

  cucheck_finding *findings = report->findings;
  for (int i = 0; i < report->finding_count; i++)
    if (strcmp(findings[i].text, finding.text) == 0) return;
  if (report->finding_count == CUCHECK__COUNT(report->findings)) {
    report->findings_omitted++;
    return;
  }
  int at = report->finding_count++;
  for (; at > 0 && findings[at - 1].kind > kind; at--)
    findings[at] = findings[at - 1];
  findings[at] = finding;
}

// As in CUCHECK__SAY(report, CAUSE, zero_side, "%s.x is 0", what).
#define CUCHECK__SAY(report, KIND, id, ...) \
  cucheck__say(report, CUCHECK_##KIND, ((void)cucheck__id_##id, #id), __VA_ARGS__)

// ---- src/report/writer.h ----
// Renders a report as text or as one line of JSON. Users' text is escaped in both.

typedef enum { CUCHECK__PLAIN, CUCHECK__COLOUR, CUCHECK__JSON } cucheck__format;

typedef struct {
  cucheck__format format;
  char text[16384];
} cucheck__page;

// Returns the length of the printable UTF-8 character at `text`, or 0 if there is none.
CUCHECK__COLD int cucheck__printable_length(const unsigned char *text) {
  // By length: the least value that is neither a control character nor an overlong form.
  static const unsigned least[] = {0, 0, 0xa0, 0x800, 0x10000};
  if (*text < 0x80) return *text >= ' ' && *text != 0x7f;

  int length = 0;
  while (*text & (0x80 >> length))
    length++;
  if (length < 2 || length > 4) return 0;

  unsigned value = *text & (0x7fU >> length);
  for (int i = 1; i < length; i++) {
    if ((text[i] & 0xc0) != 0x80) return 0;
    value = value << 6 | (text[i] & 0x3fU);
  }
  int is_surrogate = value >= 0xd800 && value <= 0xdfff;
  return value < least[length] || value > 0x10ffff || is_surrogate ? 0 : length;
}

// Writes one character, escaped if need be, and returns how many bytes of `text` that took.
CUCHECK__COLD int cucheck__put_character(cucheck__page *page, const char *text) {
  enum { REPLACEMENT_CHARACTER = 0xfffd };
  unsigned byte = (unsigned char)*text;
  int length = cucheck__printable_length((const unsigned char *)text);
  int is_json = page->format == CUCHECK__JSON;
  if (!length && is_json)
    CUCHECK__APPEND(page->text, "\\u%04x", byte < 0x80 ? byte : (unsigned)REPLACEMENT_CHARACTER);
  else if (!length)
    CUCHECK__APPEND(page->text, "\\x%02x", byte);
  else if (is_json && (byte == '"' || byte == '\\'))
    CUCHECK__APPEND(page->text, "\\%c", *text);
  else
    CUCHECK__APPEND(page->text, "%.*s", length, text);
  return length ? length : 1;
}

// Writes `before` as it is, and then `text` escaped and, in JSON, quoted.
CUCHECK__COLD void cucheck__put(cucheck__page *page, const char *before, const char *text) {
  const char *quote = page->format == CUCHECK__JSON ? "\"" : "";
  CUCHECK__APPEND(page->text, "%s%s", before, quote);
  while (*text)
    text += cucheck__put_character(page, text);
  CUCHECK__APPEND(page->text, "%s", quote);
}

CUCHECK__COLD const char *cucheck__style(const cucheck__page *page, const char *escape) {
  return page->format == CUCHECK__COLOUR ? escape : "";
}

CUCHECK__COLD void cucheck__put_finding(cucheck__page *page, const cucheck_report *report, int i) {
  static const char *const kinds[] = {"cause", "suspect", "note", "state", "next"};
  const cucheck_finding *finding = &report->findings[i];
  const char *kind = kinds[finding->kind];
  if (page->format == CUCHECK__JSON) {
    CUCHECK__APPEND(page->text, "%s{\"kind\":\"%s\",\"id\":\"%s\"", i ? "," : "", kind,
                    finding->id);
    cucheck__put(page, ",\"text\":", finding->text);
    CUCHECK__APPEND(page->text, "}");
    return;
  }
  cucheck__words label = {{0}};
  if (i == 0 || report->findings[i - 1].kind != finding->kind)
    CUCHECK__APPEND(label.text, "%s:", kind);
  CUCHECK__APPEND(page->text, "\n  %s%-9s", cucheck__style(page, "\33[1m"), label.text);
  cucheck__put(page, cucheck__style(page, "\33[0m"), finding->text);
}

// Returns how many were left out. One is begun only if it would fit with every byte escaped.
CUCHECK__COLD int cucheck__put_findings(cucheck__page *page, const cucheck_report *report) {
  enum { LONGEST_ESCAPE = 7 };
  const size_t longest = LONGEST_ESCAPE * sizeof(cucheck_finding);
  int count = 0;
  while (count < report->finding_count && strlen(page->text) + longest < sizeof page->text)
    cucheck__put_finding(page, report, count++);
  return report->finding_count - count + report->findings_omitted;
}

CUCHECK__COLD void cucheck__write_json(cucheck__page *page, const cucheck_report *report) {
  static const char *const states[] = {"unknown", "usable", "unavailable", "lost"};
  cucheck__put(page, "{\"version\":1,\"severity\":", report->stops ? "error" : "warning");
  cucheck__put(page, ",\"file\":", report->file);
  CUCHECK__APPEND(page->text, ",\"line\":%d", report->line);
  cucheck__put(page, ",\"expression\":", report->expression);
  cucheck__put(page, ",\"library\":", cucheck__describe_library(report->library)->key);
  CUCHECK__APPEND(page->text, ",\"code\":%d", report->code);
  cucheck__put(page, ",\"name\":", report->name);
  cucheck__put(page, ",\"message\":", report->message);
  cucheck__put(page, ",\"state\":", states[report->state]);
  CUCHECK__APPEND(page->text, ",\"device\":%d,\"rank\":%d,\"process\":%d", report->device,
                  report->rank, report->process);
  cucheck__put(page, ",\"host\":", report->host);
  CUCHECK__APPEND(page->text, ",\"findings\":[");
  int omitted = cucheck__put_findings(page, report);
  CUCHECK__APPEND(page->text, "],\"findings_omitted\":%d}\n", omitted);
}

CUCHECK__COLD void cucheck__write_text(cucheck__page *page, const cucheck_report *report) {
  const char *severity = report->stops ? "error" : "warning";
  const char *colour = report->stops ? "\33[31m" : "\33[35m";
  cucheck__put(page, cucheck__style(page, "\33[1m"), report->file);
  if (report->line) CUCHECK__APPEND(page->text, ":%d", report->line);
  CUCHECK__APPEND(page->text, ": %s%s:%s", cucheck__style(page, colour), severity,
                  cucheck__style(page, "\33[0m"));
  cucheck__put(page, " ", report->name);
  if (report->code) CUCHECK__APPEND(page->text, " (%d)", report->code);
  if (*report->message) cucheck__put(page, ": ", report->message);
  if (*report->expression) cucheck__put(page, "\n    ", report->expression);

  int omitted = cucheck__put_findings(page, report);
  if (omitted) CUCHECK__APPEND(page->text, "\n           ... and %d more", omitted);
  if (report->rank >= 0) {
    CUCHECK__APPEND(page->text, "\n  from:    rank %d, process %d", report->rank, report->process);
    cucheck__put(page, " on ", report->host);
  }
  CUCHECK__APPEND(page->text, "\n");
}

CUCHECK__COLD void cucheck__write(cucheck__page *page, const cucheck_report *report,
                                  cucheck__format format) {
  page->format = format;
  page->text[0] = 0;
  if (format == CUCHECK__JSON)
    cucheck__write_json(page, report);
  else
    cucheck__write_text(page, report);
}

// ---- src/report/settings.h ----
// The environment's say in a report. A value that is not understood gets a note.

CUCHECK__COLD int cucheck__wants_json(cucheck_report *report) {
  const char *value = getenv("CUCHECK_FORMAT");
  if (!value || cucheck__setting_is(value, "") || cucheck__setting_is(value, "text")) return 0;
  if (cucheck__setting_is(value, "json")) return 1;
  CUCHECK__SAY(report, NOTE, bad_setting, "CUCHECK_FORMAT=%.40s was ignored: it takes json or text",
               value);
  return 0;
}

CUCHECK__COLD int cucheck__wants_abort(cucheck_report *report) {
  static const char *const yes[] = {"1", "true", "yes", "on"};
  static const char *const no[] = {"0", "false", "no", "off"};
  const char *value = getenv("CUCHECK_ABORT");
  if (!value || cucheck__setting_is(value, "")) return 0;
  for (int i = 0; i < CUCHECK__COUNT(yes); i++) {
    if (cucheck__setting_is(value, yes[i])) return 1;
    if (cucheck__setting_is(value, no[i])) return 0;
  }
  CUCHECK__SAY(report, NOTE, bad_setting, "CUCHECK_ABORT=%.40s was ignored: it takes 1 or 0",
               value);
  return 0;
}

CUCHECK__COLD cucheck__format cucheck__choose_format(cucheck_report *report, int is_terminal) {
  if (cucheck__wants_json(report)) return CUCHECK__JSON;
  const char *no_colour = getenv("NO_COLOR");
  const char *terminal = getenv("TERM");
  if (no_colour && *no_colour) return CUCHECK__PLAIN;
  if (terminal && strcmp(terminal, "dumb") == 0) return CUCHECK__PLAIN;
  return is_terminal ? CUCHECK__COLOUR : CUCHECK__PLAIN;
}

// ---- src/check/deliver.h ----
// Hands a report to the handler, or writes it to stderr.

CUCHECK__EXPORT void cucheck_set_handler(cucheck_handler handler, void *user) {
  cucheck__process *process = cucheck__lock();
  process->handler = handler;
  process->user = user;
  cucheck__unlock();
}

// The return addresses on this thread's stack, the innermost first.
typedef struct {
  void *addresses[256];
  int count;
} cucheck__callers;

CUCHECK__COLD int cucheck__count_caller(const cucheck__callers *callers, const void *address) {
  int count = 0;
  for (int i = 0; i < callers->count; i++)
    count += callers->addresses[i] == address;
  return count;
}

// A walk of the stack stops short in code without unwind tables. It has not if it filled its array,
// or if two walks end at the same caller.
CUCHECK__COLD int cucheck__can_trust_walks(const cucheck__handler_call *now,
                                           const cucheck__handler_call *earlier) {
  if (now->is_deep || earlier->is_deep) return 1;
  return now->outermost_caller && now->outermost_caller == earlier->outermost_caller;
}

// Whether the call `now` is inside the call `earlier`. A handler may leave by longjmp or an
// exception, so no flag can tell. The stack can, and it grows downwards.
CUCHECK__COLD int cucheck__is_inside(const cucheck__callers *callers,
                                     const cucheck__handler_call *now,
                                     const cucheck__handler_call *earlier) {
  if (now->frame >= earlier->frame) return 0;
  int accounted_for = now->caller == earlier->caller;
  if (cucheck__count_caller(callers, earlier->caller) > accounted_for) return 1;
  if (cucheck__can_trust_walks(now, earlier)) return 0;
  // Distance alone must tell: a call inside the handler lies beneath a whole page of text.
  return earlier->frame - now->frame > sizeof(cucheck__page);
}

// Records that this thread calls the handler. Returns 0 instead if it is inside the handler.
CUCHECK__COLD int cucheck__enter_handler(const void *frame, void *caller) {
  cucheck__callers callers;
  callers.count = cucheck__backtrace(callers.addresses, CUCHECK__COUNT(callers.addresses));
  cucheck__handler_call now = {(uintptr_t)frame, caller, NULL, 0};
  if (callers.count > 2) now.outermost_caller = callers.addresses[callers.count - 1];
  now.is_deep = callers.count == CUCHECK__COUNT(callers.addresses);

  cucheck__handler_call *latest = &cucheck__this_thread()->handler_call;
  if (cucheck__is_inside(&callers, &now, latest)) return 0;
  *latest = now;
  return 1;
}

CUCHECK__COLD void cucheck__leave_handler(void) { cucheck__this_thread()->handler_call.frame = 0; }

// A check that fails inside the handler reports to stderr.
CUCHECK__COLD void cucheck__deliver(cucheck_report *report) {
  report->rank = cucheck__rank();
  report->process = cucheck__process_id();
  cucheck__host_name(report->host, sizeof report->host);
  // A device guard's message comes before the report of its trap.
  if (report->state == CUCHECK_LOST) fflush(stdout);
  int command_reports = cucheck__command_takes(report);

  const cucheck__process *process = cucheck__lock();
  cucheck_handler handler = process->handler;
  void *user = process->user;
  cucheck__unlock();

  cucheck__page page;
  if (handler && cucheck__enter_handler(CUCHECK__FRAME_ADDRESS(), CUCHECK__RETURN_ADDRESS())) {
    cucheck__write(&page, report, cucheck__choose_format(report, 0));
    handler(report, page.text, user);
    cucheck__leave_handler();
  } else if (!command_reports) {
    cucheck__write(&page, report, cucheck__choose_format(report, cucheck__stderr_is_terminal()));
    cucheck__write_stderr(page.text);
  }
}

// ---- src/check/stop.h ----
// Ends the process, once, however many threads fail.

enum { CUCHECK__NAP_MS = 50 };

CUCHECK__COLD CUCHECK__NO_RETURN void cucheck__end_at_once(int aborts) {
  fflush(NULL);
  if (aborts) abort();
  _Exit(1);
}

// For when another thread is stopping the process. The wait is bounded, since a destructor may be
// joining this thread.
CUCHECK__COLD CUCHECK__NO_RETURN void cucheck__wait_for_end(int aborts) {
  enum { PATIENCE_MS = 5000 };
  for (int waited = 0; waited < PATIENCE_MS; waited += CUCHECK__NAP_MS)
    cucheck__sleep(CUCHECK__NAP_MS);
  cucheck__end_at_once(aborts);
}

// exit tears the runtime down, which crashes any thread that is inside it. After a fault those
// threads are about to fail too, so let them arrive.
CUCHECK__COLD void cucheck__let_others_fail(void) {
  enum { PATIENCE_MS = 2000 };
  unsigned long long failures_before = UINT64_MAX;
  for (int waited = 0; waited < PATIENCE_MS; waited += CUCHECK__NAP_MS) {
    const cucheck__process *process = cucheck__lock();
    int is_quiet = !process->threads_probing && process->failure_count == failures_before;
    failures_before = process->failure_count;
    cucheck__unlock();
    if (is_quiet) return;
    cucheck__sleep(CUCHECK__NAP_MS);
  }
}

CUCHECK__COLD CUCHECK__NO_RETURN void cucheck__stop(int aborts) {
  uintptr_t thread = cucheck__thread_id();
  cucheck__process *process = cucheck__lock();
  uintptr_t already_stopping = process->stopping_thread;
  if (!already_stopping) process->stopping_thread = thread;
  cucheck__unlock();

  if (already_stopping && already_stopping != thread) cucheck__wait_for_end(aborts);
  // If this thread is already stopping, the check failed in one of its exit handlers.
  if (already_stopping || aborts) cucheck__end_at_once(aborts);
  cucheck__let_others_fail();
  exit(1);
}

CUCHECK__COLD void cucheck__publish(cucheck_report *report) {
  int aborts = cucheck__wants_abort(report);
  cucheck__deliver(report);
  if (report->stops) cucheck__stop(aborts);
}

// ---- src/diagnose/pointer.h ----
// Says what is wrong with a pointer or a range.

// Completes "the argument is ...", for code that runs on `device`.
CUCHECK__COLD cucheck__phrase cucheck__describe_pointer(const cucheck__pointer *pointer,
                                                        int device) {
  // In the order of cucheck__place.
  static const char *const places[] = {"reachable",
                                       "in no live allocation (freed, or just past the end of one)",
                                       "in no live allocation (freed, or never allocated)",
                                       "host memory or freed memory",
                                       "NULL",
                                       "host memory, which this device cannot reach",
                                       "mapped without access for this device",
                                       "freed memory"};
  cucheck__phrase phrase = {{0}};
  if (pointer->place == CUCHECK__NO_ACCESS && pointer->owner != device)
    CUCHECK__APPEND(phrase.text, "memory of device %d, to which device %d has no peer access",
                    pointer->owner, device);
  else if (cucheck__may_be_stale(pointer))
    CUCHECK__APPEND(phrase.text, "%s", places[CUCHECK__HOST_OR_FREED]);
  else
    CUCHECK__APPEND(phrase.text, "%s", places[pointer->place]);
  return phrase;
}

CUCHECK__COLD void cucheck__explain_unreachable(cucheck_report *report, const char *name,
                                                const cucheck__pointer *pointer, int device) {
  cucheck__phrase place = cucheck__describe_pointer(pointer, device);
  CUCHECK__SAY(report, CAUSE, unreachable_pointer, "%s is %s", name, place.text);
  if (pointer->place == CUCHECK__HOST)
    CUCHECK__SAY(report, NEXT, copy_to_device,
                 "copy it into memory from cudaMalloc, or allocate it with cudaMallocManaged");
  if (pointer->place == CUCHECK__NO_ACCESS && pointer->owner != device)
    CUCHECK__SAY(report, NEXT, enable_peer_access,
                 "allocate it after cudaSetDevice(%d), or call cudaDeviceEnablePeerAccess(%d, 0)",
                 device, pointer->owner);
}

// For a range that is known to be bad.
CUCHECK__COLD void cucheck__explain_range(cucheck_report *report, const char *name,
                                          const cucheck__pointer *pointer, size_t bytes,
                                          int device) {
  size_t offset = pointer->address - pointer->base;
  cucheck__words needed = cucheck__bytes(bytes);
  cucheck__words skipped = cucheck__bytes(offset);
  cucheck__words held = cucheck__bytes(pointer->size);
  if (pointer->place != CUCHECK__REACHABLE)
    cucheck__explain_unreachable(report, name, pointer, device);
  else if (bytes <= pointer->size - offset)
    CUCHECK__SAY(report, CAUSE, unmapped_range,
                 "%s are needed at %s, and the last of them is not mapped", needed.text, name);
  else if (offset)
    CUCHECK__SAY(report, CAUSE, overrun,
                 "%s are needed at %s, which is %s into an allocation of %s", needed.text, name,
                 skipped.text, held.text);
  else
    CUCHECK__SAY(report, CAUSE, overrun, "%s are needed at %s, but its allocation holds %s",
                 needed.text, name, held.text);
}

// ---- src/diagnose/shape.h ----
// Holds a launch's shape against the limits of the device and the kernel. Each function adds a
// finding for every rule that is broken, and returns how many those are.

// Gives "256" or "(8, 8, 1)".
CUCHECK__COLD cucheck__words cucheck__describe_extent(const cucheck__extent *extent) {
  const long long *side = extent->side;
  cucheck__words words = {{0}};
  if (side[1] == 1 && side[2] == 1)
    CUCHECK__APPEND(words.text, "%lld", side[0]);
  else
    CUCHECK__APPEND(words.text, "(%lld, %lld, %lld)", side[0], side[1], side[2]);
  return words;
}

// Gives "scale<<<64, 256>>>".
CUCHECK__COLD cucheck__phrase cucheck__describe_shape(const char *kernel,
                                                      const cucheck__shape *shape) {
  cucheck__phrase phrase = {{0}};
  cucheck__words grid = cucheck__describe_extent(&shape->grid);
  cucheck__words block = cucheck__describe_extent(&shape->block);
  CUCHECK__APPEND(phrase.text, "%s<<<%s, %s", kernel, grid.text, block.text);
  if (shape->shared) CUCHECK__APPEND(phrase.text, ", %lld", shape->shared);
  CUCHECK__APPEND(phrase.text, ">>>");
  return phrase;
}

// `name` is such as "grid.y".
CUCHECK__COLD void cucheck__explain_long_side(cucheck_report *report, const char *name,
                                              long long side, int limit) {
  const long long wrap = 1LL << 32;
  const long long likely_negative = wrap - (1LL << 24);
  CUCHECK__SAY(report, CAUSE, side_too_large, "%s is %lld; this device allows %d", name, side,
               limit);
  if (side >= wrap)
    CUCHECK__SAY(report, NOTE, wrapped_side, "dim3 would wrap %lld to %lld", side, side % wrap);
  else if (side >= likely_negative)
    CUCHECK__SAY(report, SUSPECT, wrapped_side, "%lld is what %lld%s becomes in a dim3", side,
                 side - wrap, side == wrap - 1 ? ", or a count too wide for cucheck_grid," : "");

  const char *remedy = "put the long axis in grid.x or loop over it in the kernel";
  if (strcmp(name, "grid.x") == 0) remedy = "loop over the rest in the kernel";
  if (cucheck__starts_with(name, "block")) remedy = "launch more blocks";
  CUCHECK__SAY(report, NEXT, shrink_side, "keep %s at %d or less, and %s", name, limit, remedy);
}

CUCHECK__COLD int cucheck__explain_side(cucheck_report *report, const char *what, int axis,
                                        long long side, int limit) {
  if (side >= 1 && side <= limit) return 0;
  cucheck__words name = {{0}};
  CUCHECK__APPEND(name.text, "%s.%c", what, 'x' + axis);
  if (side == 0) {
    CUCHECK__SAY(report, CAUSE, zero_side, "%s is 0; the least is 1", name.text);
    CUCHECK__SAY(report, NEXT, round_up,
                 "round the block count up, as cucheck_grid does, and skip the launch when there "
                 "is no work");
  } else if (side < 0) {
    CUCHECK__SAY(report, CAUSE, negative_side, "%s is %lld, which dim3 would wrap to %u", name.text,
                 side, (unsigned)side);
    CUCHECK__SAY(report, NEXT, widen_count,
                 "look for an int that overflowed; compute the count in size_t");
  } else {
    cucheck__explain_long_side(report, name.text, side, limit);
  }
  return 1;
}

// Returns 0 if a side is out of all proportion, which has a finding of its own.
CUCHECK__COLD long long cucheck__volume(const cucheck__extent *extent) {
  long long volume = 1;
  for (int axis = 0; axis < 3; axis++) {
    long long side = extent->side[axis];
    if (side < 1 || side > 1 << 20) return 0;
    volume *= side;
  }
  return volume;
}

// Registers are given out 8 to a thread, and to 128 threads at a time.
CUCHECK__COLD int cucheck__threads_that_fit(const cucheck__limits *limits) {
  int per_thread = (limits->kernel_registers + 7) / 8 * 8;
  return per_thread ? limits->registers / per_thread / 128 * 128 : limits->threads;
}

CUCHECK__COLD int cucheck__explain_threads(cucheck_report *report, const cucheck__extent *block,
                                           const cucheck__limits *limits) {
  long long threads = cucheck__volume(block);
  int most = limits->kernel_threads < limits->threads ? limits->kernel_threads : limits->threads;
  int is_one_long_side = threads == block->side[0] && threads > limits->block[0];
  if (threads <= most || (is_one_long_side && most == limits->block[0])) return 0;

  int fit = cucheck__threads_that_fit(limits);
  if (threads > limits->threads && !is_one_long_side)
    CUCHECK__SAY(report, CAUSE, too_many_threads,
                 "the block has %lld x %lld x %lld = %lld threads; this device allows %d",
                 block->side[0], block->side[1], block->side[2], threads, limits->threads);
  if (fit < limits->threads && threads > fit)
    CUCHECK__SAY(report, CAUSE, too_many_registers,
                 "%lld threads of %d registers each do not fit in a block's %d registers; %d "
                 "threads do",
                 threads, limits->kernel_registers, limits->registers, fit);
  if (most < limits->threads && most < fit)
    CUCHECK__SAY(report, CAUSE, launch_bounds,
                 "the block has %lld threads; the kernel's __launch_bounds__ allow %d", threads,
                 most);
  CUCHECK__SAY(report, NEXT, shrink_block, "use at most %d threads a block", most);
  return 1;
}

CUCHECK__COLD int cucheck__explain_shared(cucheck_report *report, long long shared,
                                          const cucheck__limits *limits) {
  if (shared < 0) {
    CUCHECK__SAY(report, CAUSE, negative_shared, "the size of dynamic shared memory is %lld bytes",
                 shared);
    return 1;
  }
  if (shared <= limits->dynamic_shared) return 0;

  cucheck__words asked = cucheck__bytes((unsigned long long)shared);
  cucheck__words limit = cucheck__bytes((unsigned)(limits->dynamic_shared + limits->static_shared));
  cucheck__words in_addition = {{0}};
  if (limits->static_shared)
    CUCHECK__APPEND(in_addition.text, " plus %d of static", limits->static_shared);
  CUCHECK__SAY(report, CAUSE, too_much_shared,
               "%s of dynamic shared memory%s is over the kernel's limit of %s", asked.text,
               in_addition.text, limit.text);
  if (limits->has_shared_mode) return 1;

  int room = limits->shared_opt_in - limits->static_shared;
  cucheck__words most = cucheck__bytes((unsigned)room);
  if (shared <= room)
    CUCHECK__SAY(report, NEXT, opt_in,
                 "first call cudaFuncSetAttribute(kernel, "
                 "cudaFuncAttributeMaxDynamicSharedMemorySize, %lld)",
                 shared);
  else
    CUCHECK__SAY(report, NEXT, shrink_shared,
                 "ask for less: even after cudaFuncSetAttribute, this device leaves the kernel %s",
                 most.text);
  return 1;
}

CUCHECK__COLD int cucheck__explain_cluster(cucheck_report *report, int axis, long long side,
                                           int cluster) {
  if (cluster < 2 || side % cluster == 0) return 0;
  CUCHECK__SAY(report, CAUSE, cluster,
               "grid.%c is %lld; the kernel's __cluster_dims__ need a multiple of %d", 'x' + axis,
               side, cluster);
  return 1;
}

// Whether the block is too large, and the grid would make a likely block in its place.
CUCHECK__COLD int cucheck__looks_swapped(const cucheck__shape *shape,
                                         const cucheck__limits *limits) {
  const int one_warp = 32;
  for (int axis = 0; axis < 3; axis++) {
    long long block_side = shape->block.side[axis];
    if (shape->grid.side[axis] > limits->block[axis]) return 0;
    if (block_side < 1 || block_side > limits->grid[axis]) return 0;
  }
  long long blocks = cucheck__volume(&shape->grid);
  if (blocks < one_warp || blocks > limits->kernel_threads) return 0;
  return cucheck__volume(&shape->block) > limits->threads || shape->block.side[0] > limits->threads;
}

CUCHECK__COLD int cucheck__explain_shape(cucheck_report *report, const cucheck__shape *shape,
                                         const cucheck__limits *limits) {
  const long long *grid = shape->grid.side;
  const long long *block = shape->block.side;
  int broken = 0;
  for (int axis = 0; axis < 3; axis++)
    broken += cucheck__explain_side(report, "grid", axis, grid[axis], limits->grid[axis]);
  for (int axis = 0; axis < 3; axis++)
    broken += cucheck__explain_side(report, "block", axis, block[axis], limits->block[axis]);
  broken += cucheck__explain_threads(report, &shape->block, limits);
  broken += cucheck__explain_shared(report, shape->shared, limits);
  for (int axis = 0; axis < 3; axis++)
    broken += cucheck__explain_cluster(report, axis, grid[axis], limits->cluster[axis]);
  if (cucheck__looks_swapped(shape, limits))
    CUCHECK__SAY(report, SUSPECT, swapped,
                 "grid and block look swapped: they are legal the other way round");
  if (broken) report->message = cucheck_cuda_text(cudaErrorInvalidConfiguration);
  return broken;
}

// ---- src/diagnose/state.h ----
// The end of a report: whether CUDA can still be used, and how to learn more.

// `device_name` may be empty.
CUCHECK__COLD void cucheck__explain_state(cucheck_report *report, cucheck_state state, int device,
                                          const char *device_name) {
  cucheck__phrase which = {{0}};
  if (*device_name) CUCHECK__APPEND(which.text, " (device %d, %s)", device, device_name);
  report->state = state;
  report->device = device;
  if (state == CUCHECK_USABLE)
    CUCHECK__SAY(report, STATE, usable, "CUDA is still usable.%s", which.text);
  if (state == CUCHECK_UNAVAILABLE)
    CUCHECK__SAY(report, STATE, unavailable, "this process cannot use CUDA.%s", which.text);
  if (state == CUCHECK_LOST)
    CUCHECK__SAY(report, STATE, lost,
                 "CUDA is lost to this process; restart it. cudaDeviceReset will not help.%s",
                 which.text);
}

// The line is offered for pasting into a shell, so a name that would need quoting is left out.
CUCHECK__COLD void cucheck__suggest_command(cucheck_report *report, const char *program,
                                            int has_arguments, const char *gain) {
  const char *safe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./+-";
  if (!*program) return;
  if (program[strspn(program, safe)] || *program == '-') program = "PROGRAM";
  CUCHECK__SAY(report, NEXT, line, "`cucheck %s%s` %s", program, has_arguments ? " ARGS" : "",
               gain);
}

// ---- src/diagnose/fault.h ----
// Explains a fault: whose it is, and which launches may have been running.

// Gives "a.cu:9: scale<<<4, 256>>>", with as much of that as is known.
CUCHECK__COLD void cucheck__append_launch(cucheck_finding *finding, const cucheck__launch *launch) {
  const cucheck__kept_site *site = launch->site;
  const char *name = launch->kernel->name;
  if (site) {
    const char *relation = "";
    if (*name && !cucheck__is_launch(site->text)) relation = "within ";
    if (launch->precedes_site) relation = "before ";
    CUCHECK__APPEND(finding->text, "%s%s:%d: ", relation, site->file, site->line);
  }
  cucheck__phrase shape = cucheck__describe_shape(*name ? name : "a kernel", &launch->shape);
  if (*name)
    CUCHECK__APPEND(finding->text, "%s", shape.text);
  else if (site && !launch->precedes_site)
    CUCHECK__APPEND(finding->text, "%.200s", site->text);
  else if (launch->is_graph)
    CUCHECK__APPEND(finding->text, "a graph launch");
  else
    CUCHECK__APPEND(finding->text, "%s, defined in a file that is not watched", shape.text);
  if (launch->is_captured) CUCHECK__APPEND(finding->text, ", as captured into some graph");
}

// Gives ", argument 2 (gain) is NULL", with the parameter's type if its text is not known.
CUCHECK__COLD void cucheck__append_argument(cucheck_finding *finding,
                                            const cucheck__suspect *suspect, int index) {
  const cucheck__launch *launch = &suspect->launch;
  const cucheck__kernel *kernel = launch->kernel;
  const cucheck__pointer *pointer = &suspect->pointers[index];
  int position = kernel->positions[index];
  const char *check = launch->site ? launch->site->text : "";
  cucheck__words text = cucheck__kernel_argument_text(check, position, kernel->parameter_count);
  const char *name = *text.text ? text.text : kernel->types[index];
  const char *tense = cucheck__may_have_changed(pointer->place) ? "is now" : "is";
  cucheck__phrase place = cucheck__describe_pointer(pointer, launch->device);

  CUCHECK__APPEND(finding->text, ", argument %d", position + 1);
  if (*name) CUCHECK__APPEND(finding->text, " (%s)", name);
  CUCHECK__APPEND(finding->text, " %s %s", tense, place.text);
}

CUCHECK__COLD void cucheck__explain_suspect(cucheck_report *report,
                                            const cucheck__suspect *suspect) {
  cucheck_finding finding = {CUCHECK_SUSPECT, CUCHECK__ID(launch), {0}};
  if (suspect->evidence) finding.id = CUCHECK__ID(suspicious_launch);
  cucheck__append_launch(&finding, &suspect->launch);
  for (int i = 0; i < suspect->launch.kernel->pointer_count; i++) {
    cucheck__place place = suspect->pointers[i].place;
    int is_outweighed = place == CUCHECK__AT_END && suspect->evidence > place;
    if (place != CUCHECK__REACHABLE && !is_outweighed)
      cucheck__append_argument(&finding, suspect, i);
  }
  cucheck__say(report, finding.kind, finding.id, "%s", finding.text);
}

CUCHECK__COLD int cucheck__is_reports_own_launch(const cucheck_report *report,
                                                 const cucheck__launch *launch) {
  const cucheck__kept_site *site = launch->site;
  return site && site->line == report->line && strcmp(site->text, report->expression) == 0 &&
         cucheck__is_launch(site->text);
}

CUCHECK__COLD void cucheck__explain_history(cucheck_report *report, const cucheck__facts *facts) {
  for (int i = 0; i < facts->suspect_count; i++) {
    const cucheck__suspect *suspect = &facts->suspects[i];
    int is_the_cause =
        facts->clean_before && cucheck__is_reports_own_launch(report, &suspect->launch);
    if (suspect->evidence || !is_the_cause) cucheck__explain_suspect(report, suspect);
  }
  if (facts->other_launches)
    CUCHECK__SAY(report, SUSPECT, more_launches, "%llu more launch%s", facts->other_launches,
                 facts->other_launches == 1 ? "" : "es");
  if (facts->history_is_full)
    CUCHECK__SAY(report, SUSPECT, more_launches, "launches of kernels too many to remember");
  if (facts->last_clean.line && facts->clean_before != CUCHECK__DEVICE)
    CUCHECK__SAY(report, NOTE, last_clean, "the last clean wait was at %s:%d",
                 facts->last_clean.file, facts->last_clean.line);
}

// A wrapper or a library may run kernels and wait for them, as may any launch that blocks.
CUCHECK__COLD int cucheck__only_noticed(const cucheck_report *report, const cucheck__facts *facts) {
  const char *check = report->expression;
  if (facts->moment == CUCHECK__WAIT_AFTER) return 0;
  if (facts->moment != CUCHECK__IN_CALL && facts->moment != CUCHECK__IN_LAUNCH) return 1;
  cucheck__words callee = cucheck__callee(check);
  int only_queues = cucheck__is_launch(check) || cucheck__only_queues_kernels(callee.text);
  return only_queues ? !facts->launches_block : cucheck__runs_no_kernel(callee.text);
}

CUCHECK__COLD void cucheck__explain_whose(cucheck_report *report, const cucheck__facts *facts) {
  int device_was_clean = facts->clean_before == CUCHECK__DEVICE;
  if (facts->clean_before)
    CUCHECK__SAY(
        report, CAUSE, this_work,
        "this check's own work, unless another %s ran a kernel meanwhile: the %s was clean "
        "just before.",
        device_was_clean ? "thread" : "stream", device_was_clean ? "device" : "stream");
  else if (cucheck__only_noticed(report, facts))
    CUCHECK__SAY(report, CAUSE, earlier_kernel, "an earlier kernel. This check only noticed it.");
  else
    CUCHECK__SAY(report, CAUSE, earlier_or_own_kernel,
                 "an earlier kernel, or one that this call ran itself.");
}

CUCHECK__COLD void cucheck__explain_fault(cucheck_report *report, const cucheck__facts *facts) {
  int fault = facts->fault;
  if (fault != cucheck__runtime_code(report))
    CUCHECK__SAY(report, CAUSE, hidden_fault, "CUDA itself has failed with %s (%d): %s",
                 cucheck_cuda_name(fault), fault, cucheck_cuda_text(fault));
  if (!cucheck__is_kernel_fault(fault)) return;

  cucheck__explain_whose(report, facts);
  if (facts->explained_at.line) {
    CUCHECK__SAY(report, NOTE, explained_earlier, "the report from %s:%d explains this fault",
                 facts->explained_at.file, facts->explained_at.line);
    return;
  }
  cucheck__explain_history(report, facts);
  if (fault == cudaErrorAssert)
    CUCHECK__SAY(report, NOTE, see_message, "the assert printed its line on stderr");
  else if (fault == cudaErrorLaunchFailure)
    CUCHECK__SAY(report, NOTE, see_message,
                 "if CUCHECK_ASSERT or CUCHECK_INDEX stopped it, their message is on stdout");
  else
    cucheck__suggest_command(report, facts->program, facts->has_arguments,
                             "gives the launch and the line of device code");
}

// ---- src/diagnose/refusal.h ----
// Explains a launch or a call that CUDA refused, perhaps before the check that saw the status.

CUCHECK__COLD int cucheck__is_earlier_error(const cucheck__facts *facts) {
  return facts->moment == CUCHECK__LEFT_OVER || facts->moment == CUCHECK__LAST_ERROR;
}

CUCHECK__COLD void cucheck__say_left_over(cucheck_report *report, const cucheck__facts *facts,
                                          const char *what) {
  int was_unchecked = facts->moment == CUCHECK__LEFT_OVER;
  CUCHECK__SAY(report, CAUSE, left_over, "an earlier %s failed%s. This check only noticed it.",
               what, was_unchecked ? " and left its error behind" : "");
}

// Returns how many limits it breaks.
CUCHECK__COLD int cucheck__explain_refused_launch(cucheck_report *report,
                                                  const cucheck__facts *facts) {
  const cucheck__refusal *refusal = &facts->refusal;
  const char *name = refusal->kernel && *refusal->kernel->name ? refusal->kernel->name : "kernel";
  cucheck__phrase launch = cucheck__describe_shape(name, &refusal->shape);
  cucheck__phrase what = {{0}};
  CUCHECK__APPEND(what.text, "launch, %s,", launch.text);
  if (cucheck__is_earlier_error(facts))
    cucheck__say_left_over(report, facts, what.text);
  else if (!cucheck__is_launch(report->expression))
    CUCHECK__SAY(report, CAUSE, refused_launch, "CUDA refused the launch %s", launch.text);
  return refusal->has_limits && cucheck__explain_shape(report, &refusal->shape, &refusal->limits);
}

// Returns whether it is too narrow.
CUCHECK__COLD int cucheck__explain_pitch(cucheck_report *report, const char *name, size_t pitch,
                                         size_t row_bytes) {
  if (pitch >= row_bytes) return 0;
  CUCHECK__SAY(report, CAUSE, narrow_pitch, "%s is %llu bytes, less than the width of %llu bytes",
               name, (unsigned long long)pitch, (unsigned long long)row_bytes);
  CUCHECK__SAY(report, NEXT, pitch_in_bytes,
               "a pitch is the distance from row to row; give it and the width in bytes");
  return 1;
}

// Returns whether the arguments break a rule.
CUCHECK__COLD int cucheck__explain_refused_copy(cucheck_report *report,
                                                const cucheck__facts *facts) {
  const cucheck__copy_call *copy = &facts->refusal.copy;
  size_t size = facts->symbol_size;
  if (!copy->symbol) {
    int broken = cucheck__explain_pitch(report, "dpitch", copy->destination_pitch, copy->row_bytes);
    return broken + cucheck__explain_pitch(report, "spitch", copy->source_pitch, copy->row_bytes);
  }
  if (!size || (copy->offset <= size && copy->row_bytes <= size - copy->offset)) return 0;
  cucheck__words count = cucheck__bytes(copy->row_bytes);
  cucheck__words held = cucheck__bytes(size);
  cucheck__words offset = {{0}};
  if (copy->offset)
    CUCHECK__APPEND(offset.text, " from offset %llu", (unsigned long long)copy->offset);
  CUCHECK__SAY(report, CAUSE, symbol_overrun, "the copy is %s%s, but the device variable holds %s",
               count.text, offset.text, held.text);
  return 1;
}

CUCHECK__COLD void cucheck__explain_bad_symbol(cucheck_report *report) {
  if (strchr(report->expression, '"'))
    CUCHECK__SAY(report, SUSPECT, not_a_symbol,
                 "the call is given a string, which has not named a symbol since CUDA 5");
  CUCHECK__SAY(report, NEXT, pass_symbol,
               "pass the __device__ or __constant__ variable itself, with no quotes and no &");
}

// The driver's own words leave out the static part, and can say that 49152 exceeds 49152.
CUCHECK__COLD void cucheck__explain_logged_shared(cucheck_report *report, cucheck_kind kind,
                                                  const cucheck__facts *facts) {
  const char *reason = facts->log.reason;
  unsigned long long bytes = strtoull(reason + strcspn(reason, "0123456789"), NULL, 10);
  cucheck__words asked = cucheck__bytes(bytes);
  if (facts->shared_opt_in && bytes > (unsigned)facts->shared_opt_in)
    cucheck__say(report, kind, CUCHECK__ID(driver_shared),
                 "%s of dynamic shared memory is over the %d bytes that this device can give",
                 asked.text, facts->shared_opt_in);
  else
    cucheck__say(report, kind, CUCHECK__ID(driver_shared),
                 "%s of dynamic shared memory, with any static, is over the kernel's limit, which "
                 "cudaFuncSetAttribute can raise",
                 asked.text);
}

CUCHECK__COLD void cucheck__quote_driver(cucheck_report *report, cucheck_kind kind,
                                         const cucheck__facts *facts) {
  const char *reason = facts->log.reason;
  if (cucheck__contains(reason, "dynamic shared memory size of"))
    cucheck__explain_logged_shared(report, kind, facts);
  else if (*reason)
    cucheck__say(report, kind, CUCHECK__ID(driver_reason), "the driver says: %s", reason);
}

CUCHECK__COLD void cucheck__suggest_finding_call(cucheck_report *report,
                                                 const cucheck__facts *facts) {
  cucheck__suggest_command(report, facts->program, facts->has_arguments,
                           "gives that call's line and arguments");
}

CUCHECK__COLD int cucheck__log_names_launch(const cucheck__facts *facts) {
  return cucheck__starts_with(facts->log.call, "cuLaunch");
}

// For a status from before the check. The log's last entry is only a suspect, since a later call
// may have failed alike without being logged.
CUCHECK__COLD void cucheck__guess_from_log(cucheck_report *report, const cucheck__facts *facts) {
  int is_launch = cucheck__log_names_launch(facts);
  int is_earlier = cucheck__is_earlier_error(facts);
  if (is_earlier) cucheck__say_left_over(report, facts, "call");
  if (*facts->log.call)
    CUCHECK__SAY(report, SUSPECT, driver_call,
                 "%s, the last call that the driver refused this thread",
                 is_launch ? "a launch" : facts->log.call);
  cucheck__quote_driver(report, CUCHECK_SUSPECT, facts);
  if (!is_launch && (is_earlier || *facts->log.call)) cucheck__suggest_finding_call(report, facts);
}

// Where the refused call was not watched, the driver's log is all that there is.
CUCHECK__COLD void cucheck__explain_from_log(cucheck_report *report, const cucheck__facts *facts) {
  if (facts->moment == CUCHECK__LAST_ERROR && cucheck__log_names_launch(facts)) {
    cucheck__say_left_over(report, facts, "launch");
    cucheck__quote_driver(report, CUCHECK_CAUSE, facts);
  } else if (cucheck__is_earlier_error(facts) || facts->moment == CUCHECK__STORED) {
    cucheck__guess_from_log(report, facts);
  } else {
    cucheck__quote_driver(report, CUCHECK_CAUSE, facts);
  }

  int checks_launch = facts->moment == CUCHECK__IN_LAUNCH && cucheck__is_launch(report->expression);
  int is_bad_shape = cucheck__property_of(report->library, report->code) == CUCHECK__IS_BAD_SHAPE;
  if ((checks_launch || cucheck__log_names_launch(facts)) && is_bad_shape && !*facts->log.reason)
    CUCHECK__SAY(report, NEXT, use_launch,
                 "launch with CUCHECK_LAUNCH, which names any limit that is broken");
}

CUCHECK__COLD void cucheck__explain_refused_call(cucheck_report *report,
                                                 const cucheck__facts *facts) {
  int is_earlier = cucheck__is_earlier_error(facts);
  if (is_earlier) cucheck__say_left_over(report, facts, facts->refusal.call);
  if (cucheck__explain_refused_copy(report, facts)) return;
  cucheck__quote_driver(report, CUCHECK_CAUSE, facts);
  if (is_earlier) cucheck__suggest_finding_call(report, facts);
}

// A wrapper or a variable may have its status from another call that failed with the same number.
CUCHECK__COLD int cucheck__is_surely_that_refusal(const cucheck_report *report,
                                                  const cucheck__facts *facts) {
  cucheck__words callee = cucheck__callee(report->expression);
  if (facts->moment == CUCHECK__STORED) return 0;
  if (facts->moment != CUCHECK__IN_CALL) return 1;
  return *callee.text && strcmp(callee.text, facts->refusal.call) == 0;
}

CUCHECK__COLD void cucheck__turn_causes_into_suspects(cucheck_report *report) {
  report->message = cucheck__status_text(report->library, report->code);
  for (int i = 0; i < report->finding_count; i++)
    if (report->findings[i].kind == CUCHECK_CAUSE) report->findings[i].kind = CUCHECK_SUSPECT;
}

CUCHECK__COLD void cucheck__explain_refusal(cucheck_report *report, const cucheck__facts *facts) {
  const cucheck__refusal *refusal = &facts->refusal;
  if (!refusal->status)
    cucheck__explain_from_log(report, facts);
  else if (*refusal->call)
    cucheck__explain_refused_call(report, facts);
  else if (!cucheck__explain_refused_launch(report, facts))
    cucheck__quote_driver(report, CUCHECK_CAUSE, facts);
  if (refusal->status && !cucheck__is_surely_that_refusal(report, facts))
    cucheck__turn_causes_into_suspects(report);

  int code = cucheck__runtime_code(report);
  cucheck__words callee = cucheck__callee(report->expression);
  int concerns_buffer = cucheck__starts_with(facts->log.call, "cuMem") ||
                        cucheck__is_one_of(callee.text, "cudaFree cudaFreeHost cudaFreeAsync");
  if (code == cudaErrorInvalidValue && facts->moment == CUCHECK__IN_CALL && concerns_buffer)
    cucheck__suggest_command(report, facts->program, facts->has_arguments,
                             "shows where the buffer was allocated and freed");
  if (code == cudaErrorInvalidSymbol &&
      (cucheck__takes_symbol(callee.text) || cucheck__takes_symbol(refusal->call)))
    cucheck__explain_bad_symbol(report);
}

// ---- src/diagnose/start_up.h ----
// Explains why CUDA cannot start, or cannot run the program's code.

// Gives "13.0" for 13000.
CUCHECK__COLD cucheck__words cucheck__version(int version) {
  cucheck__words words = {{0}};
  CUCHECK__APPEND(words.text, "%d.%d", version / 1000, version % 1000 / 10);
  return words;
}

CUCHECK__COLD void cucheck__explain_driver(cucheck_report *report, const cucheck__facts *facts) {
  if (!facts->driver_version) {
    CUCHECK__SAY(report, CAUSE, no_driver, "no NVIDIA driver was found");
    CUCHECK__SAY(report, NEXT, install_driver,
                 "install the driver; in a container, pass the GPU in (--gpus all)");
    return;
  }
  cucheck__words driver = cucheck__version(facts->driver_version);
  cucheck__words runtime = cucheck__version(facts->runtime_version);
  CUCHECK__SAY(report, CAUSE, old_driver,
               "the driver supports CUDA %s; this program was built for %s", driver.text,
               runtime.text);
  CUCHECK__SAY(report, NEXT, update_driver, "update the driver, or build with an older toolkit");
}

CUCHECK__COLD void cucheck__explain_no_device(cucheck_report *report, const cucheck__facts *facts) {
  if (!facts->visible_devices) {
    CUCHECK__SAY(report, CAUSE, no_device, "the driver is installed but finds no GPU");
    return;
  }
  CUCHECK__SAY(report, SUSPECT, hidden_devices, "CUDA_VISIBLE_DEVICES is \"%s\"",
               facts->visible_devices);
  CUCHECK__SAY(report, NEXT, show_devices,
               "unset it, or set it to a device that nvidia-smi -L lists");
}

CUCHECK__COLD void cucheck__explain_start_up(cucheck_report *report, const cucheck__facts *facts) {
  int reason = facts->health;
  if (reason == cudaErrorStubLibrary) {
    CUCHECK__SAY(report, NEXT, stub_driver,
                 "take the toolkit's stubs folder off the run-time library path");
  } else if (reason == cudaErrorInsufficientDriver) {
    cucheck__explain_driver(report, facts);
  } else if (reason == cudaErrorNoDevice) {
    cucheck__explain_no_device(report, facts);
  } else if (reason == cudaErrorInitializationError && facts->is_forked) {
    CUCHECK__SAY(report, CAUSE, fork,
                 "this process was forked, and CUDA does not survive a fork once started");
    CUCHECK__SAY(report, NEXT, fork_first,
                 "fork before the first CUDA call, or exec a new program");
  } else if (reason != cucheck__runtime_code(report)) {
    CUCHECK__SAY(report, CAUSE, hidden_status, "%s (%d): %s", cucheck_cuda_name(reason), reason,
                 cucheck_cuda_text(reason));
  }
}

CUCHECK__COLD void cucheck__advise_rebuild(cucheck_report *report, int capability) {
  CUCHECK__SAY(report, NEXT, rebuild, "compile the kernel with -arch=sm_%d, or -arch=native",
               capability);
}

CUCHECK__COLD void cucheck__explain_architecture(cucheck_report *report,
                                                 const cucheck__facts *facts) {
  cucheck__phrase built = {{0}};
  int has_this_gpu = 0;
  for (const char *list = facts->architectures; *list; list += strspn(list, ",")) {
    long capability = strtol(list, NULL, 10) / 10;
    if (capability == facts->capability) has_this_gpu = 1;
    CUCHECK__APPEND(built.text, "%s sm_%ld", *built.text ? "," : ", and this file was compiled for",
                    capability);
    list += strcspn(list, ",");
  }
  // If this file has code for the GPU, the kernel is in another.
  CUCHECK__SAY(report, CAUSE, architecture, "this GPU is sm_%d%s", facts->capability,
               has_this_gpu ? ", and the kernel was compiled without it" : built.text);
  cucheck__advise_rebuild(report, facts->capability);
}

CUCHECK__COLD void cucheck__explain_new_ptx(cucheck_report *report, const cucheck__facts *facts) {
  cucheck__words driver = cucheck__version(facts->driver_version);
  CUCHECK__SAY(report, CAUSE, new_ptx,
               "the kernel must be compiled from PTX for this GPU, and the driver reads PTX only "
               "from CUDA %s and earlier",
               driver.text);
  cucheck__advise_rebuild(report, facts->capability);
}

// ---- src/diagnose/mistake.h ----
// Explains the failures that leave CUDA usable.

CUCHECK__COLD int cucheck__is_shortage(const cucheck_report *report, const cucheck__facts *facts) {
  const size_t nearly_nothing = (size_t)128 << 20; // cuBLAS takes about 70 MiB for a handle
  cucheck__property property = cucheck__property_of(report->library, report->code);
  if (property == CUCHECK__IS_NO_MEMORY || facts->health == cudaErrorMemoryAllocation) return 1;
  return property == CUCHECK__IS_HIDES_SHORTAGE && facts->total_memory &&
         facts->free_memory < nearly_nothing;
}

CUCHECK__COLD void cucheck__explain_shortage(cucheck_report *report, const cucheck__facts *facts) {
  cucheck__words callee = cucheck__callee(report->expression);
  cucheck__words available = cucheck__bytes(facts->free_memory);
  cucheck__words total = cucheck__bytes(facts->total_memory);
  if (cucheck__allocates_on_host(facts->log.call) ||
      (facts->moment == CUCHECK__IN_CALL && cucheck__allocates_on_host(callee.text)))
    CUCHECK__SAY(report, NOTE, host_memory,
                 "the request was for pinned host memory, not the device's");
  else if (facts->total_memory)
    CUCHECK__SAY(report, NOTE, memory, "the device has %s free of %s", available.text, total.text);
  else if (facts->health == cudaErrorMemoryAllocation)
    CUCHECK__SAY(report, CAUSE, no_room_for_context,
                 "there is too little memory even to start CUDA on this GPU");
}

// C lets any library's status be kept in a cudaError_t. The signs of that are a call of cuBLAS or
// cuFFT, or a number that the runtime never returns.
CUCHECK__COLD void cucheck__explain_foreign_status(cucheck_report *report, int library) {
  const cucheck__library *other = cucheck__describe_library(library);
  const cucheck__status *ours = cucheck__find_status(CUCHECK_CUDA, report->code);
  const cucheck__status *theirs = cucheck__find_status(library, report->code);
  cucheck__words callee = cucheck__callee(report->expression);
  int is_impossible = !ours || ours->property == CUCHECK__IS_OBSOLETE;
  if (!theirs || !(is_impossible || cucheck__is_function_of(callee.text, other->key))) return;
  CUCHECK__SAY(report, SUSPECT, foreign_status, "a %s status kept in a cudaError_t: %s, %s",
               other->title, theirs->name, theirs->text);
}

CUCHECK__COLD void cucheck__explain_runtime_mistake(cucheck_report *report,
                                                    const cucheck__facts *facts) {
  int code = report->code;
  int was_own_wait = facts->moment == CUCHECK__WAIT_BEFORE || facts->moment == CUCHECK__WAIT_AFTER;
  if (code == cudaErrorNoKernelImageForDevice && facts->capability) {
    cucheck__explain_architecture(report, facts);
  } else if (code == cudaErrorUnsupportedPtxVersion && facts->capability) {
    cucheck__explain_new_ptx(report, facts);
  } else if (code == cudaErrorInvalidDevice && facts->device_count && !*facts->log.reason) {
    CUCHECK__SAY(report, NOTE, device_count, "this process sees %d device%s, numbered from 0",
                 facts->device_count, cucheck__plural((unsigned)facts->device_count));
  } else if (code == cudaErrorStreamCaptureUnsupported && was_own_wait) {
    CUCHECK__SAY(report, CAUSE, broke_capture,
                 "this check's own wait broke a graph capture that it could not see, such as a "
                 "non-blocking stream's");
    CUCHECK__SAY(report, NEXT, sync_stream, "use CUCHECK_SYNC_STREAM or CHECK while capturing");
  } else if (code == cudaErrorCudartUnloading) {
    CUCHECK__SAY(report, CAUSE, after_unload,
                 "this ran during exit, as a static destructor does, when CUDA had already gone");
    CUCHECK__SAY(report, NEXT, finish_before_exit, "do this work before main returns");
  }
  if (code == facts->last_error || cucheck__is_earlier_error(facts)) return;
  cucheck__explain_foreign_status(report, CUCHECK_CUBLAS);
  cucheck__explain_foreign_status(report, CUCHECK_CUFFT);
}

// A step that a library needs was left out.
CUCHECK__COLD void cucheck__explain_missing_step(cucheck_report *report,
                                                 const cucheck__facts *facts) {
  int library = report->library;
  int code = report->code;
  cucheck__words callee = cucheck__callee(report->expression);
  if (library == CUCHECK_CUBLAS && code == CUCHECK__CODE(CUBLAS_STATUS_NOT_INITIALIZED) &&
      facts->total_memory && !cucheck__starts_cublas(callee.text))
    CUCHECK__SAY(report, SUSPECT, cublas_handle,
                 "CUDA works and memory is free, so cublasCreate or cublasInit was probably not "
                 "called first");
  if (library == CUCHECK_CUFFT && code == CUCHECK__CODE(CUFFT_EXEC_FAILED) && !facts->has_context)
    CUCHECK__SAY(report, SUSPECT, no_context,
                 "this thread had no CUDA context; call cudaSetDevice first");
  if (library == CUCHECK_DRIVER && code == cudaErrorInitializationError && !facts->health)
    CUCHECK__SAY(report, CAUSE, no_init, "cuInit had not been called");
}

CUCHECK__COLD void cucheck__explain_mistake(cucheck_report *report, const cucheck__facts *facts) {
  cucheck__explain_refusal(report, facts);
  if (cucheck__is_shortage(report, facts))
    cucheck__explain_shortage(report, facts);
  else if (report->library == CUCHECK_CUDA)
    cucheck__explain_runtime_mistake(report, facts);
  else
    cucheck__explain_missing_step(report, facts);
}

// ---- src/diagnose/diagnose.h ----
// From the facts about a failure to its findings. Nothing in this folder calls CUDA.

CUCHECK__COLD cucheck_state cucheck__state_of(const cucheck__facts *facts) {
  if (facts->fault) return CUCHECK_LOST;
  if (cucheck__is_start_up_failure(facts->health)) return CUCHECK_UNAVAILABLE;
  return facts->health ? CUCHECK_UNKNOWN : CUCHECK_USABLE;
}

CUCHECK__COLD void cucheck__diagnose(cucheck_report *report, const cucheck__facts *facts) {
  cucheck_state state = cucheck__state_of(facts);
  // A function may refuse its arguments with a status of the runtime's, whether or not CUDA starts.
  int is_own_status =
      report->library == CUCHECK_CUDA && !cucheck__is_start_up_failure(report->code);
  if (state == CUCHECK_LOST)
    cucheck__explain_fault(report, facts);
  else if (state == CUCHECK_UNAVAILABLE && !is_own_status)
    cucheck__explain_start_up(report, facts);
  else
    cucheck__explain_mistake(report, facts);
  cucheck__explain_state(report, state, facts->device, facts->device_name);
}

// A static destructor may run after the runtime has unloaded, and what it frees is gone anyway.
// Any other call that comes so late has failed.
CUCHECK__COLD int cucheck__is_late_clean_up(const cucheck_report *report,
                                            const cucheck__facts *facts) {
  int code = cucheck__runtime_code(report);
  if ((code ? code : facts->health) != cudaErrorCudartUnloading) return 0;
  if (cucheck__is_checkpoint(report->expression)) return 1;
  // Only watching tells which call a variable's status came from.
  if (facts->moment == CUCHECK__STORED) return cucheck__is_clean_up(facts->refusal.call);
  cucheck__words callee = cucheck__function_name(cucheck__skip_to_call(facts->call));
  return cucheck__is_clean_up(callee.text);
}

// ---- src/probe/limits.h ----
// Asks the driver for the limits on a kernel's launches.

// The types of cuDeviceGetAttribute and cuFuncGetAttribute.
typedef int(CUDARTAPI *cucheck__device_query)(int *value, int attribute, int device);
typedef int(CUDARTAPI *cucheck__function_query)(int *value, int attribute, void *function);

// cuda.h is not included. These are its CU_FUNC_ATTRIBUTE_ numbers. A device's attributes have the
// same numbers in the driver as in the runtime, except for one that only new toolkits name.
enum {
  CUCHECK__FUNC_MAX_THREADS_PER_BLOCK = 0,
  CUCHECK__FUNC_SHARED_SIZE_BYTES = 1,
  CUCHECK__FUNC_NUM_REGS = 4,
  CUCHECK__FUNC_MAX_DYNAMIC_SHARED_SIZE_BYTES = 8,
  CUCHECK__FUNC_REQUIRED_CLUSTER_WIDTH = 11,
  CUCHECK__FUNC_SHARED_MEMORY_MODE = 17,
  CUCHECK__DEVICE_OVERSIZED_SHARED_MEMORY = 150
};

// The values of cudaSharedMemoryMode. Later ones allow oversized shared memory.
enum { CUCHECK__NO_SHARED_MODE, CUCHECK__PORTABLE_SHARED, CUCHECK__NON_PORTABLE_SHARED };

// Where a kernel has a shared-memory mode, that sets its limit.
CUCHECK__COLD void cucheck__apply_shared_mode(cucheck__device_query of_device, int device, int mode,
                                              cucheck__limits *limits) {
  int attribute = CUCHECK__DEVICE_OVERSIZED_SHARED_MEMORY;
  if (mode == CUCHECK__PORTABLE_SHARED) attribute = cudaDevAttrMaxSharedMemoryPerBlock;
  if (mode == CUCHECK__NON_PORTABLE_SHARED) attribute = cudaDevAttrMaxSharedMemoryPerBlockOptin;
  int most = 0;
  if (of_device(&most, attribute, device) || !most) most = limits->shared_opt_in;
  limits->has_shared_mode = 1;
  limits->dynamic_shared = most - limits->static_shared;
}

// `function` is a CUfunction, and `shared` what the launch asks for. Returns whether the driver
// answered.
CUCHECK__COLD int cucheck__probe_limits(cucheck__device_query of_device, int device,
                                        cucheck__function_query of_function, void *function,
                                        long long shared, cucheck__limits *limits) {
  int failed = 0;
  memset(limits, 0, sizeof *limits);
  for (int axis = 0; axis < 3; axis++) {
    failed |= of_device(&limits->grid[axis], cudaDevAttrMaxGridDimX + axis, device);
    failed |= of_device(&limits->block[axis], cudaDevAttrMaxBlockDimX + axis, device);
    // Old drivers know no clusters.
    of_function(&limits->cluster[axis], CUCHECK__FUNC_REQUIRED_CLUSTER_WIDTH + axis, function);
  }
  failed |= of_device(&limits->threads, cudaDevAttrMaxThreadsPerBlock, device);
  failed |= of_device(&limits->registers, cudaDevAttrMaxRegistersPerBlock, device);
  failed |= of_device(&limits->shared_opt_in, cudaDevAttrMaxSharedMemoryPerBlockOptin, device);
  failed |= of_function(&limits->kernel_threads, CUCHECK__FUNC_MAX_THREADS_PER_BLOCK, function);
  failed |= of_function(&limits->kernel_registers, CUCHECK__FUNC_NUM_REGS, function);
  failed |= of_function(&limits->static_shared, CUCHECK__FUNC_SHARED_SIZE_BYTES, function);
  failed |=
      of_function(&limits->dynamic_shared, CUCHECK__FUNC_MAX_DYNAMIC_SHARED_SIZE_BYTES, function);

  // Only new drivers know the mode, so it is asked for only where it matters.
  int mode = CUCHECK__NO_SHARED_MODE;
  if (shared > limits->dynamic_shared)
    of_function(&mode, CUCHECK__FUNC_SHARED_MEMORY_MODE, function);
  if (mode != CUCHECK__NO_SHARED_MODE) cucheck__apply_shared_mode(of_device, device, mode, limits);
  return !failed;
}

// ---- src/probe/driver.h ----
// Small questions for CUDA. The runtime finds the driver's functions, so nothing more is linked,
// and unlike the runtime's own they leave the last error alone.

// Stores the function, or NULL, in the function pointer at `function`.
CUCHECK__COLD void cucheck__find_in_driver(const char *name, void *function) {
  void *found = NULL;
#if CUDART_VERSION >= 13000
  cudaError_t status =
      cudaGetDriverEntryPointByVersion(name, &found, 12090, cudaEnableLegacyStream, NULL);
#elif CUDART_VERSION >= 12000
  cudaError_t status = cudaGetDriverEntryPoint(name, &found, cudaEnableLegacyStream, NULL);
#else
  cudaError_t status = cudaGetDriverEntryPoint(name, &found, cudaEnableLegacyStream);
#endif
  if (status) found = NULL;
  memcpy(function, &found, sizeof found);
}

CUCHECK__HOT cucheck__pointer_query cucheck__get_pointer_query(void) {
  cucheck__thread *thread = cucheck__this_thread();
  if (!thread->pointer_query)
    cucheck__find_in_driver("cuPointerGetAttributes", &thread->pointer_query);
  return thread->pointer_query;
}

// The driver answers sooner than the runtime, but only for a thread that has a context.
CUCHECK__HOT int cucheck__current_device(void) {
  cucheck__thread *thread = cucheck__this_thread();
  int device = 0;
  if (!thread->context_get_device)
    cucheck__find_in_driver("cuCtxGetDevice", &thread->context_get_device);
  if (thread->context_get_device && !thread->context_get_device(&device)) return device;
  return cudaGetDevice(&device) ? 0 : device;
}

CUCHECK__COLD void *cucheck__current_context(void) {
  int(CUDARTAPI * get_context)(void **);
  void *context = NULL;
  cucheck__find_in_driver("cuCtxGetCurrent", &get_context);
  return get_context && !get_context(&context) ? context : NULL;
}

CUCHECK__COLD int cucheck__reaches_host_memory(int device) {
  int reaches = 0;
  return !cudaDeviceGetAttribute(&reaches, cudaDevAttrPageableMemoryAccess, device) && reaches;
}

// Returns a sticky fault if there is one. It also gives this thread a context, if it had none.
CUCHECK__COLD int cucheck__probe_health(void) {
  size_t limit = 0;
  return (int)cudaDeviceGetLimit(&limit, cudaLimitStackSize);
}

CUCHECK__HOT int cucheck__is_capturing(cudaStream_t stream) {
  cucheck__thread *thread = cucheck__this_thread();
  int capture = cudaStreamCaptureStatusNone;
  if (stream == cudaStreamLegacy) return 0;
  if (!thread->stream_is_capturing)
    cucheck__find_in_driver("cuStreamIsCapturing", &thread->stream_is_capturing);
  if (thread->stream_is_capturing) thread->stream_is_capturing(stream, &capture);
  return capture != cudaStreamCaptureStatusNone;
}

// Lets this thread make calls that would otherwise break a capture under way on another stream.
// Returns the mode to restore, which is the relaxed one if CUDA did not change it.
CUCHECK__COLD enum cudaStreamCaptureMode cucheck__relax_capture(void) {
  enum cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
  cudaThreadExchangeStreamCaptureMode(&mode);
  return mode;
}

CUCHECK__COLD void cucheck__restore_capture(enum cudaStreamCaptureMode mode) {
  if (mode != cudaStreamCaptureModeRelaxed) cudaThreadExchangeStreamCaptureMode(&mode);
}

CUCHECK__HOT int cucheck__is_default_stream(cudaStream_t stream) {
  return stream == cudaStreamLegacy || stream == cudaStreamPerThread;
}

// Whether the stream and the legacy stream wait for each other.
CUCHECK__HOT int cucheck__is_blocking(cudaStream_t stream) {
  cucheck__thread *thread = cucheck__this_thread();
  unsigned flags = cudaStreamNonBlocking;
  if (cucheck__is_default_stream(stream)) return 1;
  if (!thread->stream_get_flags)
    cucheck__find_in_driver("cuStreamGetFlags", &thread->stream_get_flags);
  if (thread->stream_get_flags) thread->stream_get_flags(stream, &flags);
  return !(flags & cudaStreamNonBlocking);
}

// Returns a status. The limits are those on the current device.
CUCHECK__COLD int cucheck__probe_launch_limits(const cucheck__launch_call *call,
                                               cucheck__limits *limits) {
  int(CUDARTAPI * function_of_handle)(cudaFunction_t *, const void *);
  cucheck__device_query of_device;
  cucheck__function_query of_function;
  cucheck__find_in_driver("cuKernelGetFunction", &function_of_handle);
  cucheck__find_in_driver("cuDeviceGetAttribute", &of_device);
  cucheck__find_in_driver("cuFuncGetAttribute", &of_function);

  cudaFunction_t function = NULL;
  int status = cudaErrorNotSupported;
  if (!call->is_handle)
    status = (int)cudaGetFuncBySymbol(&function, call->kernel);
  else if (function_of_handle)
    status = function_of_handle(&function, call->kernel);
  if (status) return status;

  int device = cucheck__current_device();
  if (of_device && of_function &&
      cucheck__probe_limits(of_device, device, of_function, function, call->shape.shared, limits))
    return cudaSuccess;
  int health = cucheck__probe_health();
  return health ? health : (int)cudaErrorUnknown;
}

// ---- src/probe/log_parser.h ----
// Picks one failure's entry out of the driver's error log, whose lines look like these:
//   [17:51:26.706][1396819393126][CUDA][E] Grid Dimension X must be nonzero
//   [17:51:26.706][1396819393126][CUDA][E] Returning 1 (CUDA_ERROR_INVALID_VALUE) from
//   cuLaunchKernel

// Times are milliseconds into the quarter of an hour, which every time zone agrees on.
enum { CUCHECK__QUARTER_HOUR = 900000, CUCHECK__JUST_NOW = 250 };

typedef struct {
  const char *text;
  long time;
} cucheck__log_line;

CUCHECK__COLD long cucheck__elapsed(long from, long to) {
  return (to - from + CUCHECK__QUARTER_HOUR) % CUCHECK__QUARTER_HOUR;
}

CUCHECK__COLD void cucheck__find_last_lines(const char *log, unsigned long long thread,
                                            cucheck__log_line *previous, cucheck__log_line *last) {
  for (const char *line = log; *line; line += strspn(line, "\n")) {
    int minute = 0;
    int second = 0;
    int millisecond = 0;
    unsigned long long author = 0;
    int start = 0;
    // NOLINTNEXTLINE(cert-err34-c): a line with a wild number matches no thread
    sscanf(line, "[%*2d:%2d:%2d.%3d][%20llu][CUDA][E]%n", &minute, &second, &millisecond, &author,
           &start);
    if (start && author == thread && line[start] == ' ') {
      *previous = *last;
      last->text = line + start + 1;
      last->time = ((minute * 60L + second) * 1000 + millisecond) % CUCHECK__QUARTER_HOUR;
    }
    line += strcspn(line, "\n");
  }
}

// Whether the driver's `call` is the one that `callee` makes. The runtime refuses some calls
// without asking the driver, and then the last entry is another call's.
CUCHECK__COLD int cucheck__is_made_by(const char *call, const char *callee) {
  enum { TELLING_LETTERS = 6 };
  if (!cucheck__starts_with(callee, "cu") || cucheck__takes_symbol(callee)) return 0;
  const char *verb = callee + strlen(cucheck__starts_with(callee, "cuda") ? "cuda" : "cu");
  return cucheck__starts_with(call, "cu") && strncmp(verb, call + 2, TELLING_LETTERS) == 0;
}

// For some failures the driver gives no reason, or one that is beside the point.
CUCHECK__COLD int cucheck__has_logged_reason(int code, const char *call) {
  return code != cudaErrorMemoryAllocation && code != cudaErrorInvalidResourceHandle &&
         code != cudaErrorLaunchOutOfResources && code != cudaErrorUnsupportedPtxVersion &&
         !cucheck__starts_with(call, "cuMemFree");
}

CUCHECK__COLD void cucheck__copy_reason(cucheck__log_entry *entry, const char *line) {
  CUCHECK__APPEND(entry->reason, "%.*s", (int)strcspn(line, "\r\n"), line);
}

// `callee` is the function that failed just now, or NULL if the failure may be old and its call is
// unknown. The entry stays empty unless the last thing logged for this thread is that failure.
CUCHECK__COLD void cucheck__read_log(const char *log, unsigned long long thread, int code,
                                     const char *callee, long now, cucheck__log_entry *entry) {
  cucheck__log_line previous = {"", 0};
  cucheck__log_line last = {"", 0};
  memset(entry, 0, sizeof *entry);
  cucheck__find_last_lines(log, thread, &previous, &last);
  if (callee && cucheck__elapsed(last.time, now) > CUCHECK__JUST_NOW) return;

  // The runtime logs this one itself, with no line after it.
  if (callee && code == cudaErrorInvalidDevice &&
      cucheck__starts_with(last.text, "Invalid device number"))
    cucheck__copy_reason(entry, last.text);

  int logged_code = 0;
  char call[sizeof entry->call] = "";
  // NOLINTNEXTLINE(cert-err34-c): a wild number matches no status
  sscanf(last.text, "Returning %9d (%*[A-Z_]) from %47[A-Za-z0-9_]", &logged_code, call);
  if (!*call || logged_code != code || (callee && !cucheck__is_made_by(call, callee))) return;
  memcpy(entry->call, call, sizeof call);

  int is_same_entry = cucheck__elapsed(previous.time, last.time) <= 1 &&
                      !cucheck__starts_with(previous.text, "Returning");
  if (is_same_entry && cucheck__has_logged_reason(code, call))
    cucheck__copy_reason(entry, previous.text);
}

// ---- src/probe/log.h ----
// Reads the driver's error log, which CUDA 12.9 added. Each thread reads on from where it stopped,
// so no entry is offered for two failures. The runtime's own log functions would create a context.

CUCHECK__COLD void cucheck__skip_log(void) {
  int(CUDARTAPI * skip)(unsigned *, unsigned) = NULL;
  if (CUDART_VERSION >= 12090) cucheck__find_in_driver("cuLogsCurrent", &skip);
  if (skip) skip(&cucheck__this_thread()->log_position, 0);
}

CUCHECK__COLD long cucheck__log_clock(void) {
  long long milliseconds = 0;
#ifdef TIME_UTC
  struct timespec now = {0, 0};
  timespec_get(&now, TIME_UTC);
  milliseconds = (long long)now.tv_sec * 1000 + now.tv_nsec / 1000000;
#endif
  return (long)(milliseconds % CUCHECK__QUARTER_HOUR);
}

CUCHECK__COLD void cucheck__probe_log(int code, const char *callee, cucheck__log_entry *entry) {
  enum { LONGEST_LOG = 25600 }; // a smaller buffer gets only a complaint
  int(CUDARTAPI * dump)(unsigned *, char *, size_t *, unsigned) = NULL;
  if (CUDART_VERSION >= 12090) cucheck__find_in_driver("cuLogsDumpToMemory", &dump);
  char *log = dump ? (char *)calloc(1, LONGEST_LOG + 1) : NULL;
  size_t size = LONGEST_LOG;
  if (log && !dump(&cucheck__this_thread()->log_position, log, &size, 0))
    cucheck__read_log(log, cucheck__thread_id(), code, callee, cucheck__log_clock(), entry);
  free(log);
}

// ---- src/probe/kernel.h ----
// Finds a kernel's name and which of its parameters are pointers.

#if CUDART_VERSION >= 12040
// The signature stays empty if the driver is too old to give the name.
CUCHECK__COLD void cucheck__probe_signature(const cucheck__launch_call *call,
                                            cucheck__signature *signature) {
  int driver_version = 0;
  const char *symbol = NULL;
  cudaDriverGetVersion(&driver_version);
  if (driver_version < 12040 || !call->file->demangle) return;
  if (cudaFuncGetName(&symbol, call->kernel) || !symbol) return;

  // The demangler would take a short C name, such as "f", for a type.
  symbol = cucheck__skip_static_prefix(symbol);
  int is_mangled = cucheck__starts_with(symbol, "_Z");
  char *demangled = is_mangled ? call->file->demangle(symbol, NULL, NULL, NULL) : NULL;
  cucheck__parse_signature(demangled ? demangled : symbol, signature);
  free(demangled);
}

// A misread signature must never lead past the end of the arguments. After a fault CUDA no longer
// answers, and the signature is trusted. The runtime's own query would clear the last error.
CUCHECK__COLD int cucheck__has_pointer_size(const cucheck__launch_call *call, int position) {
  int(CUDARTAPI * get_parameter)(const void *, size_t, size_t *, size_t *);
  cucheck__find_in_driver(call->is_handle ? "cuKernelGetParamInfo" : "cuFuncGetParamInfo",
                          &get_parameter);
  if (!get_parameter) return 0;
  cudaFunction_t function = NULL;
  int status = call->is_handle ? 0 : (int)cudaGetFuncBySymbol(&function, call->kernel);
  const void *kernel = call->is_handle ? call->kernel : function;
  size_t offset = 0;
  size_t size = 0;
  if (!status) status = get_parameter(kernel, (size_t)position, &offset, &size);
  return status ? cucheck__is_sticky(status) : size == sizeof(void *);
}
#else
#define cucheck__probe_signature(call, signature) (void)0
#define cucheck__has_pointer_size(call, position) 0
#endif

CUCHECK__COLD void cucheck__probe_kernel(const cucheck__launch_call *call,
                                         cucheck__kernel *kernel) {
  cucheck__signature signature;
  memset(&signature, 0, sizeof signature);
  cudaError_t last_error = cudaPeekAtLastError();
  cucheck__probe_signature(call, &signature);
  cucheck__copy(kernel->name, sizeof kernel->name, signature.name);
  kernel->parameter_count = call->is_pointer ? call->parameter_count : signature.parameter_count;

  for (int i = 0; i < kernel->parameter_count && i < CUCHECK__MOST_PARAMETERS; i++) {
    const cucheck__parameter *parameter = &signature.parameters[i];
    int is_pointer = call->is_pointer ? call->is_pointer[i]
                                      : parameter->is_pointer && cucheck__has_pointer_size(call, i);
    if (!is_pointer || kernel->pointer_count == CUCHECK__MOST_POINTERS) continue;
    int index = kernel->pointer_count++;
    kernel->positions[index] = i;
    cucheck__copy(kernel->types[index], sizeof kernel->types[index], parameter->type);
  }
  if (!last_error) cudaGetLastError(); // any error since then is this probe's own
}

// ---- src/probe/history.h ----
// The launches that may still be running. Each kernel has room of its own for them, so a loop of
// one kernel never pushes another's launch out. The lock is held throughout, unless a function
// takes it itself.

enum {
  CUCHECK__MOST_KERNELS = 4096,
  CUCHECK__LAUNCHES_A_KERNEL = 16,
  CUCHECK__SITES_A_KERNEL = 64,
  CUCHECK__EVENTS = 61,
  CUCHECK__BUCKETS = 509
};

// A record is never freed, so pointers into it stay good without the lock.
typedef struct cucheck__record {
  const void *key;
  unsigned long long file;
  struct cucheck__record *next_in_bucket;
  struct cucheck__record *next_unfinished;
  int is_unfinished;
  unsigned long long pushed_out; // launches that lost their slots, since all were last finished
  cucheck__kept_site *sites;
  uint64_t fingerprints[CUCHECK__LAUNCHES_A_KERNEL]; // 0 where a slot is free
  uint64_t families[CUCHECK__LAUNCHES_A_KERNEL];
  cucheck__launch launches[CUCHECK__LAUNCHES_A_KERNEL];
  cucheck__kernel kernel;
} cucheck__record;

// The work that a wait covers.
typedef struct {
  unsigned long long up_to; // the number of the last launch before it
  int device;
  uintptr_t queue; // 0 for the whole device
  int is_created_stream;
} cucheck__span;

typedef struct cucheck__history {
  cucheck__record *buckets[CUCHECK__BUCKETS];
  cucheck__record *unfinished;
  int record_count;
  int is_full;
  unsigned long long file_count;
  unsigned long long launch_count;
  int launches_block;     // under CUDA_LAUNCH_BLOCKING, a launch that returns has finished
  int has_faulted_launch; // a launch has returned a fault that may be its own
  int faults_come_late;   // with core dumps armed, a wait that succeeds proves nothing
  struct {
    cudaEvent_t event;
    cucheck__span span;
  } events[CUCHECK__EVENTS];
} cucheck__history;

CUCHECK__HOT uintptr_t cucheck__queue_of(cudaStream_t stream) {
  return stream == cudaStreamPerThread ? cucheck__thread_id() : (uintptr_t)stream;
}

CUCHECK__COLD int cucheck__faults_come_late(void) {
  return cucheck__is_switched_on("CUDA_ENABLE_COREDUMP_ON_EXCEPTION");
}

CUCHECK__COLD int cucheck__launches_block(void) {
  return cucheck__is_switched_on("CUDA_LAUNCH_BLOCKING");
}

CUCHECK__HOT cucheck__record **cucheck__bucket(cucheck__history *history, const void *key) {
  return &history->buckets[(uintptr_t)key % CUCHECK__BUCKETS];
}

CUCHECK__HOT cucheck__record *cucheck__find_record(cucheck__history *history,
                                                   const cucheck__launch_call *call) {
  unsigned long long file = call->file ? call->file->number : 0;
  if (!history || (call->file && !file)) return NULL;
  cucheck__record *record = *cucheck__bucket(history, call->kernel);
  while (record && (record->key != call->kernel || record->file != file))
    record = record->next_in_bucket;
  return record;
}

CUCHECK__COLD cucheck__history *cucheck__create_history(void) {
  cucheck__history *history = (cucheck__history *)calloc(1, sizeof *history);
  if (!history) return NULL;
  history->launches_block = cucheck__launches_block();
  history->faults_come_late = cucheck__faults_come_late();
  return history;
}

// Lets go of the lock while it asks CUDA about the kernel. Returns NULL if there is no room.
CUCHECK__COLD cucheck__record *cucheck__add_record(cucheck__process *process,
                                                   const cucheck__launch_call *call) {
  if (!process->history) process->history = cucheck__create_history();
  cucheck__history *history = process->history;
  if (!history) return NULL;
  int has_room = history->record_count < CUCHECK__MOST_KERNELS;
  cucheck__record *record = has_room ? (cucheck__record *)calloc(1, sizeof *record) : NULL;
  if (!record) {
    history->is_full = 1;
    return NULL;
  }
  if (call->file && !call->file->number) call->file->number = ++history->file_count;
  record->key = call->kernel;
  record->file = call->file ? call->file->number : 0;

  cucheck__unlock();
  if (call->file) cucheck__probe_kernel(call, &record->kernel);
  cucheck__lock();

  cucheck__record *from_another_thread = cucheck__find_record(history, call);
  if (from_another_thread) {
    free(record);
    return from_another_thread;
  }
  cucheck__record **bucket = cucheck__bucket(history, call->kernel);
  record->next_in_bucket = *bucket;
  *bucket = record;
  history->record_count++;
  return record;
}

CUCHECK__HOT cucheck__record *cucheck__record_of(cucheck__process *process,
                                                 const cucheck__launch_call *call) {
  cucheck__record *record = cucheck__find_record(process->history, call);
  return record ? record : cucheck__add_record(process, call);
}

// ---- src/probe/remember.h ----
// Puts a launch into the history.

CUCHECK__INLINE uint64_t cucheck__mix(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
  return hash ^ hash >> 32;
}

// Where a launch was queued.
typedef struct {
  int device;
  uintptr_t queue;
  int is_blocking;
  int is_captured;
} cucheck__destination;

// Hashes that tell a kernel's launches apart without comparing them whole.
typedef struct {
  uint64_t family;      // equal if they go to one stream with the same pointers NULL
  uint64_t fingerprint; // equal if they repeat one another, and never 0
} cucheck__likeness;

CUCHECK__INLINE uintptr_t cucheck__pointer_argument(const cucheck__kernel *kernel,
                                                    const cucheck__launch_call *call, int index) {
  uintptr_t pointer = 0;
  if (call->arguments) memcpy(&pointer, call->arguments[kernel->positions[index]], sizeof pointer);
  return pointer;
}

CUCHECK__INLINE cucheck__likeness cucheck__likeness_of(const cucheck__kernel *kernel,
                                                       const cucheck__launch_call *call,
                                                       const cucheck__destination *to) {
  uint64_t traits = (uint64_t)to->device * 2 + (uint64_t)to->is_captured;
  uint64_t details = 0;
  for (int axis = 0; axis < 3; axis++) {
    uint64_t grid = (uint64_t)call->shape.grid.side[axis];
    details = cucheck__mix(details, grid << 32 | (uint64_t)call->shape.block.side[axis]);
  }
  for (int i = 0; i < kernel->pointer_count; i++) {
    uintptr_t pointer = cucheck__pointer_argument(kernel, call, i);
    traits = traits * 2 + (pointer == 0);
    details = cucheck__mix(details, pointer);
  }
  uint64_t family = cucheck__mix(cucheck__mix(1, to->queue), traits);
  cucheck__likeness likeness = {family, cucheck__mix(family, details) | 1};
  return likeness;
}

// A launch takes the slot of one that it repeats, or else a free one, or else the oldest of its own
// family, or else the oldest of all.
CUCHECK__INLINE int cucheck__choose_slot(const cucheck__record *record, uint64_t fingerprint,
                                         uint64_t family) {
  for (int slot = 0; slot < CUCHECK__LAUNCHES_A_KERNEL; slot++)
    if (record->fingerprints[slot] == fingerprint) return slot;

  int chosen = 0;
  for (int slot = 0; slot < CUCHECK__LAUNCHES_A_KERNEL; slot++) {
    if (!record->fingerprints[slot]) return slot;
    int is_kin = record->families[slot] == family;
    int chosen_is_kin = record->families[chosen] == family;
    int is_older = record->launches[slot].number < record->launches[chosen].number;
    if (is_kin == chosen_is_kin ? is_older : is_kin) chosen = slot;
  }
  return chosen;
}

CUCHECK__INLINE int cucheck__is_copy_of(const cucheck__kept_site *kept, const cucheck__site *site) {
  return kept->line == site->line && kept->text_address == site->text &&
         kept->file_address == site->file;
}

// Returns NULL if the kernel has too many sites.
CUCHECK__HOT const cucheck__kept_site *cucheck__keep_site(cucheck__record *record,
                                                          const cucheck__site *site) {
  int count = 0;
  for (const cucheck__kept_site *kept = record->sites; kept; kept = kept->next, count++)
    if (cucheck__is_copy_of(kept, site)) return kept;

  int has_room = count < CUCHECK__SITES_A_KERNEL;
  cucheck__kept_site *kept = has_room ? (cucheck__kept_site *)malloc(sizeof *kept) : NULL;
  if (!kept) return NULL;
  kept->line = site->line;
  kept->file_address = site->file;
  kept->text_address = site->text;
  cucheck__copy_path(kept->file, sizeof kept->file, site->file);
  cucheck__copy(kept->text, sizeof kept->text, site->text);
  kept->next = record->sites;
  record->sites = kept;
  return kept;
}

CUCHECK__HOT void cucheck__fill_in(cucheck__launch *launch, const cucheck__kernel *kernel,
                                   const cucheck__launch_call *call,
                                   const cucheck__destination *to) {
  launch->kernel = kernel;
  launch->site = NULL;
  launch->precedes_site = 0;
  launch->device = to->device;
  launch->queue = to->queue;
  launch->is_blocking = to->is_blocking;
  launch->is_captured = to->is_captured;
  launch->is_graph = !call->kernel;
  launch->shape = call->shape;
  for (int i = 0; i < kernel->pointer_count; i++)
    launch->pointers[i] = cucheck__pointer_argument(kernel, call, i);
}

// A repeat only gives the launch that it repeats a later number.
CUCHECK__INLINE void cucheck__store(cucheck__history *history, cucheck__record *record,
                                    const cucheck__launch_call *call,
                                    const cucheck__destination *to) {
  cucheck__likeness likeness = cucheck__likeness_of(&record->kernel, call, to);
  int slot = cucheck__choose_slot(record, likeness.fingerprint, likeness.family);
  cucheck__launch *launch = &record->launches[slot];
  if (record->fingerprints[slot] != likeness.fingerprint) {
    if (record->fingerprints[slot]) record->pushed_out++;
    record->fingerprints[slot] = likeness.fingerprint;
    record->families[slot] = likeness.family;
    cucheck__fill_in(launch, &record->kernel, call, to);
  }
  launch->number = ++history->launch_count;
  launch->freed_later = 0;

  if (!record->is_unfinished) {
    record->is_unfinished = 1;
    record->next_unfinished = history->unfinished;
    history->unfinished = record;
  }
  cucheck__thread *thread = cucheck__this_thread();
  thread->latest_record = record;
  thread->latest_slot = slot;
  thread->latest_number = launch->number;
  thread->latest_site = launch->site;
}

CUCHECK__COLD int cucheck__may_any_be_running(const cucheck__history *history) {
  const cucheck__record *record = history->unfinished;
  for (; record; record = record->next_unfinished)
    for (int slot = 0; slot < CUCHECK__LAUNCHES_A_KERNEL; slot++)
      if (record->fingerprints[slot] && !record->launches[slot].is_captured) return 1;
  return 0;
}

// Whether a launch that returned a fault may have caused it. The fault must be news, and the launch
// must have run before it returned. A graph seldom has, so it counts only if nothing else can.
CUCHECK__COLD int cucheck__may_own_fault(cucheck__history *history, int is_graph) {
  cucheck__thread *thread = cucheck__this_thread();
  int is_news = !thread->has_met_fault && !history->has_faulted_launch;
  int may_have_run = history->launches_block || (is_graph && !cucheck__may_any_be_running(history));
  thread->has_met_fault = 1;
  if (!is_news || !may_have_run) return 0;
  history->has_faulted_launch = 1;
  return 1;
}

// Whether a launch that returned `status`, which is success or a fault, may be to blame for one.
CUCHECK__INLINE int cucheck__may_fault(cucheck__history *history, int is_graph, int is_captured,
                                       int status) {
  if (status) return !is_captured && cucheck__may_own_fault(history, is_graph);
  return is_captured || !history->launches_block;
}

// This and the functions below take the lock. A stream is asked about only if it is sure to exist.
CUCHECK__HOT void cucheck__remember(const cucheck__launch_call *call, int stream_exists,
                                    int status) {
  cudaStream_t stream = call->stream;
  cucheck__destination to = {cucheck__current_device(), cucheck__queue_of(stream),
                             cucheck__is_default_stream(stream), 0};
  if (stream_exists && stream != cudaStreamLegacy) {
    to.is_captured = cucheck__is_capturing(stream);
    to.is_blocking = !to.is_captured && cucheck__is_blocking(stream);
  }
  cucheck__thread *thread = cucheck__this_thread();
  thread->launch_count++;
  thread->latest_record = NULL;

  cucheck__process *process = cucheck__lock();
  cucheck__record *record = cucheck__record_of(process, call);
  if (record && cucheck__may_fault(process->history, !call->kernel, to.is_captured, status))
    cucheck__store(process->history, record, call, &to);
  cucheck__unlock();
}

// For work whose kernel is not known. `key` stands in for it. Without a stream, only a wait for the
// whole device finishes it.
CUCHECK__HOT void cucheck__remember_unseen(const void *key, const cucheck__shape *shape,
                                           cudaStream_t stream, int status) {
  cucheck__launch_call call;
  memset(&call, 0, sizeof call);
  call.kernel = key;
  call.stream = stream;
  if (shape) call.shape = *shape;
  cucheck__remember(&call, 0, status);
}

// nvcc puts a kernel's stub in the file that defines it. If that file is not watched, all that is
// seen of a launch is its configuration, which is remembered at the thread's next step.
CUCHECK__HOT void cucheck__remember_configured(void) {
  cucheck__thread *thread = cucheck__this_thread();
  if (!thread->is_configured) return;
  thread->is_configured = 0;
  cucheck__remember_unseen(&CUCHECK__PROCESS, &thread->configured_shape, thread->configured_stream,
                           0);
}

// Ties this thread's latest launch to a check, unless an earlier check has.
CUCHECK__HOT void cucheck__place_latest(const cucheck__site *site, int precedes_site) {
  cucheck__thread *thread = cucheck__this_thread();
  cucheck__record *record = thread->latest_record;
  if (!record) return;
  thread->latest_record = NULL;
  if (thread->latest_site && cucheck__is_copy_of(thread->latest_site, site)) return;
  cucheck__lock();
  cucheck__launch *launch = &record->launches[thread->latest_slot];
  int is_better_placed = precedes_site && launch->site && !launch->precedes_site;
  if (launch->number == thread->latest_number && !is_better_placed) {
    launch->site = cucheck__keep_site(record, site);
    launch->precedes_site = precedes_site;
  }
  cucheck__unlock();
}

// ---- src/probe/suspects.h ----
// After a fault, weighs the launches that may have been running and keeps the likeliest.

// Copies them out, since CUDA is not called with the lock held. Returns NULL without memory.
CUCHECK__COLD cucheck__suspect *cucheck__list_unfinished(const cucheck__history *history,
                                                         size_t *count) {
  size_t room = 1;
  const cucheck__record *record = NULL;
  for (record = history->unfinished; record; record = record->next_unfinished)
    room += CUCHECK__LAUNCHES_A_KERNEL;
  cucheck__suspect *list = (cucheck__suspect *)calloc(room, sizeof *list);
  for (record = history->unfinished; list && record; record = record->next_unfinished)
    for (int slot = 0; slot < CUCHECK__LAUNCHES_A_KERNEL; slot++)
      if (record->fingerprints[slot]) list[(*count)++].launch = record->launches[slot];
  return list;
}

CUCHECK__COLD void cucheck__weigh(cucheck__suspect *suspect, const cucheck__facts *facts) {
  const cucheck__launch *launch = &suspect->launch;
  int count = launch->kernel->pointer_count;
  int reaches_host = cucheck__reaches_host_memory(launch->device);
  // The driver tells what is in reach of the current context alone.
  int can_tell_reach = launch->device == facts->device && facts->has_context;
  for (int i = 0; i < count; i++) {
    cucheck__pointer *pointer = &suspect->pointers[i];
    *pointer = cucheck__locate_argument(cucheck__get_pointer_query(), launch->pointers, count, i,
                                        reaches_host);
    // A graph's own memory is in no allocation between its launches, and a node may be updated.
    int may_have_moved = launch->is_captured && cucheck__may_have_changed(pointer->place);
    int was_freed_later = (launch->freed_later >> i) & 1;
    if (may_have_moved || was_freed_later || (pointer->size && !can_tell_reach))
      pointer->place = CUCHECK__REACHABLE;
    if (pointer->place > suspect->evidence) suspect->evidence = pointer->place;
  }
}

// The strongest evidence comes first, and among equals the latest launch.
CUCHECK__COLD int cucheck__compare_suspects(const void *first, const void *second) {
  const cucheck__suspect *a = (const cucheck__suspect *)first;
  const cucheck__suspect *b = (const cucheck__suspect *)second;
  if (a->evidence != b->evidence) return a->evidence > b->evidence ? -1 : 1;
  return a->launch.number > b->launch.number ? -1 : 1;
}

CUCHECK__COLD int cucheck__is_same_call(const cucheck__launch *a, const cucheck__launch *b) {
  return a->kernel == b->kernel && a->site == b->site;
}

CUCHECK__COLD int cucheck__is_listed(const cucheck__facts *facts, const cucheck__launch *launch) {
  for (int i = 0; i < facts->suspect_count; i++)
    if (cucheck__is_same_call(&facts->suspects[i].launch, launch)) return 1;
  return 0;
}

// Returns NULL if every launch was only captured.
CUCHECK__COLD const cucheck__launch *cucheck__latest_to_run(const cucheck__suspect *all,
                                                            size_t count) {
  const cucheck__launch *latest = NULL;
  for (size_t i = 0; i < count; i++) {
    const cucheck__launch *launch = &all[i].launch;
    if (!launch->is_captured && (!latest || launch->number > latest->number)) latest = launch;
  }
  return latest;
}

CUCHECK__COLD int cucheck__any_graph_ran(const cucheck__suspect *all, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (all[i].launch.is_graph && !all[i].launch.is_captured) return 1;
  return 0;
}

// A place is kept for the latest launch, since evidence such as a NULL may be harmless.
CUCHECK__COLD int cucheck__has_room_for(const cucheck__facts *facts, const cucheck__launch *launch,
                                        const cucheck__launch *latest) {
  int places = CUCHECK__MOST_SUSPECTS - facts->suspect_count;
  if (!cucheck__is_listed(facts, latest) && !cucheck__is_same_call(launch, latest)) places--;
  return places > 0;
}

// Keeps one launch of each call, and counts the rest. A captured kernel is a suspect only if there
// is evidence against it, and some graph may have been running.
CUCHECK__COLD void cucheck__choose_suspects(cucheck__facts *facts, cucheck__suspect *all,
                                            size_t count) {
  qsort(all, count, sizeof *all, cucheck__compare_suspects);
  const cucheck__launch *latest = cucheck__latest_to_run(all, count);
  if (!latest) return;
  int any_graph_ran = cucheck__any_graph_ran(all, count);

  for (const cucheck__suspect *suspect = all; suspect < all + count; suspect++) {
    const cucheck__launch *launch = &suspect->launch;
    if (launch->is_captured && !(any_graph_ran && suspect->evidence)) continue;
    if (cucheck__is_listed(facts, launch)) continue;
    if (cucheck__has_room_for(facts, launch, latest))
      facts->suspects[facts->suspect_count++] = *suspect;
    else
      facts->other_launches++;
  }
}

CUCHECK__COLD void cucheck__probe_suspects(cucheck__facts *facts) {
  cucheck__suspect *all = NULL;
  size_t count = 0;
  cucheck__remember_configured();
  const cucheck__process *process = cucheck__lock();
  if (process->last_clean_device == facts->device) facts->last_clean = process->last_clean;
  if (process->history) {
    all = cucheck__list_unfinished(process->history, &count);
    facts->history_is_full = process->history->is_full;
    for (const cucheck__record *each = process->history->unfinished; each;
         each = each->next_unfinished)
      facts->other_launches += each->pushed_out;
  }
  cucheck__unlock();
  if (!all) return;

  for (size_t i = 0; i < count; i++)
    cucheck__weigh(&all[i], facts);
  cucheck__choose_suspects(facts, all, count);
  free(all);
}

// ---- src/probe/probe.h ----
// Gathers the facts about a failure, with calls that leave a graph capture intact. Any may fail.

CUCHECK__COLD void cucheck__probe_process(cucheck__facts *facts) {
  char text[256];
  cucheck__read_file("/proc/self/stat", text, sizeof text);
  facts->is_forked = cucheck__is_forked(text);
  facts->launches_block = cucheck__launches_block();
  facts->visible_devices = getenv("CUDA_VISIBLE_DEVICES");
  facts->runtime_version = CUDART_VERSION;
  cudaDriverGetVersion(&facts->driver_version);

  // The name is only for suggesting the command, which may be what is running the program.
  if (getenv("CUCHECK_RUN_FOLDER")) return;
  cucheck__read_file("/proc/self/cmdline", text, sizeof text);
  size_t length = strlen(text);
  int is_whole = length < sizeof facts->program;
  cucheck__copy(facts->program, sizeof facts->program, is_whole ? text : "PROGRAM");
  facts->has_arguments = !is_whole || text[length + 1];
}

// Asking about health creates a context, which a mere bad argument is no reason to do.
CUCHECK__COLD int cucheck__is_worth_a_context(const cucheck_report *report) {
  int code = cucheck__runtime_code(report);
  if (code == cudaErrorMemoryAllocation) return 1;
  return report->library != CUCHECK_DRIVER && code != cudaErrorInvalidValue &&
         code != cudaErrorInvalidDevice;
}

CUCHECK__COLD void cucheck__probe_device(cucheck__facts *facts, const cucheck_report *report) {
  facts->health = (int)cudaGetDeviceCount(&facts->device_count);
  if (!facts->health) facts->health = (int)cudaGetDevice(&facts->device); // fails after a fork
  if (facts->health) return;

  struct cudaDeviceProp properties;
  if (!cudaGetDeviceProperties(&properties, facts->device)) {
    cucheck__copy(facts->device_name, sizeof facts->device_name, properties.name);
    facts->capability = properties.major * 10 + properties.minor;
    facts->shared_opt_in = (int)properties.sharedMemPerBlockOptin;
  }
  facts->has_context = cucheck__current_context() != NULL;
  if (!facts->has_context && !cucheck__is_worth_a_context(report)) return;
  facts->health = cucheck__probe_health();
  if (facts->health || cudaMemGetInfo(&facts->free_memory, &facts->total_memory))
    facts->total_memory = 0;
}

// Whether the status of a report is the one from the thread's latest refusal.
CUCHECK__COLD int cucheck__is_that_refusal(const cucheck__refusal *refusal,
                                           const cucheck_report *report,
                                           const cucheck__facts *facts) {
  if (report->library != CUCHECK_CUDA || refusal->status != report->code) return 0;
  // Once it has been read, the same number as the last error is a later call's.
  if (refusal->was_read && facts->last_error == report->code) return 0;
  if (facts->moment != CUCHECK__IN_CALL) return 1;
  cucheck__words callee = cucheck__callee(report->expression);
  return !cucheck__is_function_of(callee.text, "cuda") || strcmp(callee.text, refusal->call) == 0;
}

CUCHECK__COLD void cucheck__probe_refusal(cucheck__facts *facts, const cucheck_report *report) {
  int code = cucheck__runtime_code(report);
  if (!code || cucheck__is_from_cucheck(facts->moment)) return;
  cucheck__words callee = cucheck__callee(report->expression);
  const char *failed_just_now = NULL;
  if (facts->moment == CUCHECK__IN_CALL) failed_just_now = callee.text;
  if (facts->moment == CUCHECK__IN_LAUNCH) failed_just_now = "cuLaunch";
  cucheck__probe_log(code, failed_just_now, &facts->log);

  cucheck__refusal *refusal = &cucheck__this_thread()->refusal;
  if (!cucheck__is_that_refusal(refusal, report, facts)) return;
  facts->refusal = *refusal;
  refusal->status = 0;
  const char *call = *facts->refusal.call ? facts->refusal.call : "cuLaunch";
  if (!cucheck__is_made_by(facts->log.call, call)) memset(&facts->log, 0, sizeof facts->log);
  if (facts->refusal.copy.symbol && code == cudaErrorInvalidValue)
    cudaGetSymbolSize(&facts->symbol_size, facts->refusal.copy.symbol);
}

// `earlier_fault` is one that a report has given. After that and a reset, every call says only that
// the device is unavailable.
CUCHECK__COLD int cucheck__find_fault(int code, int health, int earlier_fault) {
  if (cucheck__is_sticky(code)) return code;
  if (cucheck__is_sticky(health)) return health;
  if (cucheck__property_of(CUCHECK_CUDA, health) == CUCHECK__IS_MAY_STICK) return health;
  return health == cudaErrorDevicesUnavailable ? earlier_fault : 0;
}

// The caller has filled in what it knows of the check.
CUCHECK__COLD void cucheck__probe(cucheck__facts *facts, const cucheck_report *report,
                                  int earlier_fault) {
  cucheck__probe_refusal(facts, report); // first, since the other probes may add to the log
  cucheck__probe_process(facts);
  // The state of the GPU is never why a compiler fails.
  if (report->library != CUCHECK_NVRTC) cucheck__probe_device(facts, report);
  cucheck__skip_log();
  facts->fault = cucheck__find_fault(cucheck__runtime_code(report), facts->health, earlier_fault);
  if (facts->fault) cucheck__probe_suspects(facts);
}

// ---- src/check/fail.h ----
// The path of a failure: probe, diagnose, publish.

CUCHECK__COLD void cucheck__begin_failure(cucheck_report *report, const cucheck__check *check,
                                          int library, int status) {
  const cucheck__site *site = &check->site;
  cucheck__begin_report(report, site->file, site->line, site->text, library, status);
  report->stops = check->mode != CUCHECK__WARNS;
}

// Leaves the last error as it was before the probes, unless that is the one being reported.
CUCHECK__COLD void cucheck__consume_error(int last_error, int library, int status) {
  if (!last_error || (library == CUCHECK_CUDA && last_error == status)) cudaGetLastError();
}

// Once another thread is exiting, the runtime may be torn down in the middle of a call. Then CUDA
// is not asked.
CUCHECK__COLD void cucheck__gather(cucheck__facts *facts, const cucheck_report *report) {
  cucheck__process *process = cucheck__lock();
  int earlier_fault = process->fault;
  int may_ask = !process->stopping_thread || process->stopping_thread == cucheck__thread_id();
  process->failure_count++;
  process->threads_probing += may_ask;
  cucheck__unlock();

  facts->device = -1;
  facts->health = CUCHECK__NOT_ASKED;
  if (!may_ask) {
    facts->fault = earlier_fault;
    return;
  }
  cucheck__probe(facts, report, earlier_fault);
  // In a check of cucheck's own no call failed, so a last error with the same number is another's.
  int consumed = facts->moment == CUCHECK__OWN_CHECK ? 0 : report->code;
  cucheck__consume_error(facts->last_error, report->library, consumed);
  cucheck__lock();
  process->threads_probing--;
  cucheck__unlock();
}

// Many threads may meet one fault. On stderr the first report explains it, and later ones refer to
// that. Returns whether another thread is already ending the process over it.
CUCHECK__COLD int cucheck__share_fault(cucheck__facts *facts, const cucheck_report *report) {
  uintptr_t thread = cucheck__thread_id();
  int is_redundant = 0;
  cucheck__process *process = cucheck__lock();
  if (!process->fault) process->fault = facts->fault;
  if (!process->handler) {
    facts->explained_at = process->explained_at;
    if (!process->explained_at.line) {
      cucheck__copy_path(process->explained_at.file, sizeof process->explained_at.file,
                         report->file);
      process->explained_at.line = report->line;
    }
    if (report->stops && !process->stops_for_fault) process->stops_for_fault = thread;
    is_redundant = report->stops && process->stops_for_fault != thread;
  }
  cucheck__unlock();
  return is_redundant;
}

// Completes and publishes a report. If the program goes on, it returns the status, or 0 if that
// turns out to be no failure. `last_error` is from before any probe.
CUCHECK__COLD int cucheck__finish_failure(cucheck_report *report, const cucheck__check *check,
                                          cucheck__moment moment, int last_error) {
  int saved_errno = errno;
  cucheck__facts facts;
  memset(&facts, 0, sizeof facts);
  facts.moment = moment;
  facts.clean_before = check->clean;
  facts.call = check->call;
  facts.architectures = check->site.architectures;
  facts.last_error = last_error;
  cucheck__gather(&facts, report);

  cucheck__thread *thread = cucheck__this_thread();
  if (!thread->lost_work && cucheck__is_late_clean_up(report, &facts)) return 0;
  thread->lost_work = 0;
  if (facts.fault && cucheck__share_fault(&facts, report))
    cucheck__wait_for_end(cucheck__wants_abort(report));

  cucheck__diagnose(report, &facts);
  cucheck__publish(report);
  errno = saved_errno;
  return report->code;
}

CUCHECK__COLD CUCHECK__RARE int cucheck__fail(const cucheck__check *check, int library, int status,
                                              cucheck__moment moment) {
  int last_error = (int)cudaPeekAtLastError();
  cucheck__words callee = cucheck__callee(check->site.text);
  if (moment == CUCHECK__IN_CALL && cucheck__reads_last_error(callee.text))
    moment = CUCHECK__LAST_ERROR;
  if (moment == CUCHECK__IN_CALL && cucheck__is_variable(check->site.text))
    moment = CUCHECK__STORED;
  cucheck_report report;
  cucheck__begin_failure(&report, check, library, status);
  return cucheck__finish_failure(&report, check, moment, last_error);
}

// Returns after a warning, or from a clean-up that came too late to matter.
CUCHECK__EXPORT int cucheck__fail_and_return(cucheck__check check, int status) {
  return cucheck__fail(&check, check.library, status, CUCHECK__IN_CALL);
}

CUCHECK__EXPORT void cucheck__fail_and_stop(int library, int status, const char *file, int line,
                                            const char *text, const char *architectures) {
  cucheck__check check = cucheck__plain(cucheck__site_at(file, line, text, architectures));
  cucheck__fail(&check, library, status, CUCHECK__IN_CALL);
  abort(); // only a clean-up returns from there, and this is none
}

// ---- src/check/legacy_cublas.h ----
// Most of legacy cuBLAS returns nothing, and leaves its status for cublasGetError.

CUCHECK__COLD int cucheck__calls_cublas(const cucheck__check *check) {
  cucheck__words callee = cucheck__callee(check->site.text);
  return cucheck__is_function_of(callee.text, "cublas");
}

// Reads and clears that status. A launch cannot set it, and leaves it for the next reader.
CUCHECK__COLD int cucheck__read_legacy_status(const cucheck__check *check) {
  if (cucheck__is_launch(check->site.text)) return 0;
  // cublasGetError starts cuBLAS, with calls that would break a capture in the default mode.
  enum cudaStreamCaptureMode mode = cucheck__relax_capture();
  int status = ((int (*)(void))check->legacy_status)();
  cucheck__restore_capture(mode);
  // That cuBLAS could not start says nothing about a function that may never use it.
  int could_not_start = status == CUCHECK__CODE(CUBLAS_STATUS_NOT_INITIALIZED);
  return could_not_start && !cucheck__calls_cublas(check) ? 0 : status;
}

// A cuBLAS call overwrites an old status. Any other function would take the blame for it.
CUCHECK__COLD void cucheck__report_old_legacy_status(const cucheck__check *check) {
  int status = cucheck__calls_cublas(check) ? 0 : cucheck__read_legacy_status(check);
  if (status) cucheck__fail(check, CUCHECK_CUBLAS, status, CUCHECK__LEFT_OVER);
}

// ---- src/probe/forget.h ----
// Takes out of the history the launches that are proved to have finished. These functions take the
// lock themselves.

CUCHECK__COLD unsigned long long cucheck__latest_launch_number(void) {
  cucheck__remember_configured();
  const cucheck__history *history = cucheck__lock()->history;
  unsigned long long number = history ? history->launch_count : 0;
  cucheck__unlock();
  return number;
}

// A `stream` of NULL stands for the whole current device.
CUCHECK__COLD cucheck__span cucheck__span_of(cudaStream_t stream, unsigned long long up_to) {
  int is_created = stream && !cucheck__is_default_stream(stream);
  cucheck__span span = {up_to, cucheck__current_device(), cucheck__queue_of(stream), is_created};
  return span;
}

// The legacy stream waits for every blocking stream. A launch on one of those in turn waited for
// the legacy stream's earlier work, which is therefore finished up to `legacy_up_to`.
CUCHECK__COLD int cucheck__covers_launch(const cucheck__span *span, unsigned long long legacy_up_to,
                                         const cucheck__launch *launch) {
  const uintptr_t legacy = (uintptr_t)cudaStreamLegacy;
  if (launch->is_captured || launch->number > span->up_to) return 0;
  // A created stream may be waited for while another device is current.
  if (span->is_created_stream && launch->queue == span->queue) return 1;
  if (launch->device != span->device) return 0;
  if (!span->queue || launch->queue == span->queue) return 1;
  if (span->queue == legacy) return launch->is_blocking;
  return launch->queue == legacy && launch->number < legacy_up_to;
}

// Returns the number of the latest launch on a blocking stream that it forgot, or 0.
CUCHECK__COLD unsigned long long cucheck__sweep(cucheck__history *history,
                                                const cucheck__span *span,
                                                unsigned long long legacy_up_to) {
  unsigned long long latest_blocking = 0;
  cucheck__record **link = &history->unfinished;
  while (*link) {
    cucheck__record *record = *link;
    record->is_unfinished = 0;
    for (int slot = 0; slot < CUCHECK__LAUNCHES_A_KERNEL; slot++) {
      const cucheck__launch *launch = &record->launches[slot];
      if (!record->fingerprints[slot]) continue;
      if (!cucheck__covers_launch(span, legacy_up_to, launch)) {
        record->is_unfinished = 1;
        continue;
      }
      record->fingerprints[slot] = 0;
      if (launch->is_blocking && launch->number > latest_blocking) latest_blocking = launch->number;
    }
    if (record->is_unfinished)
      link = &record->next_unfinished;
    else
      *link = record->next_unfinished;
    if (!record->is_unfinished) record->pushed_out = 0;
  }
  return latest_blocking;
}

CUCHECK__COLD void cucheck__forget(cucheck__span span) {
  if (!span.up_to) return;
  cucheck__history *history = cucheck__lock()->history;
  if (history && !history->faults_come_late) {
    unsigned long long legacy_up_to = cucheck__sweep(history, &span, 0);
    if (legacy_up_to && span.queue) cucheck__sweep(history, &span, legacy_up_to);
  }
  cucheck__unlock();
}

CUCHECK__COLD unsigned cucheck__event_slot(cudaEvent_t event) {
  return (unsigned)((uintptr_t)event % CUCHECK__EVENTS);
}

CUCHECK__COLD void cucheck__note_event(cudaEvent_t event, cucheck__span span) {
  cucheck__history *history = cucheck__lock()->history;
  if (history) {
    history->events[cucheck__event_slot(event)].event = event;
    history->events[cucheck__event_slot(event)].span = span;
  }
  cucheck__unlock();
}

// The span is empty if the event is not known.
CUCHECK__COLD cucheck__span cucheck__span_of_event(cudaEvent_t event) {
  cucheck__span span = {0, 0, 0, 0};
  const cucheck__history *history = cucheck__lock()->history;
  if (history && history->events[cucheck__event_slot(event)].event == event)
    span = history->events[cucheck__event_slot(event)].span;
  cucheck__unlock();
  return span;
}

// Returns a bit for each of the launch's pointers that is inside the buffer.
CUCHECK__COLD unsigned cucheck__uses_of(const cucheck__launch *launch, const void *buffer,
                                        size_t size) {
  unsigned uses = 0;
  for (int i = 0; i < launch->kernel->pointer_count; i++)
    if (launch->pointers[i] - (uintptr_t)buffer < size) uses |= 1U << i;
  return uses;
}

// Notes that the launches which were given a buffer came before its free, so that it is not held
// against them. Returns the span up to the latest of them.
CUCHECK__COLD cucheck__span cucheck__note_free(const void *buffer, size_t size) {
  cucheck__span span = {0, 0, 0, 0};
  const cucheck__history *history = cucheck__lock()->history;
  cucheck__record *record = history && size ? history->unfinished : NULL;
  for (; record; record = record->next_unfinished) {
    for (int slot = 0; slot < CUCHECK__LAUNCHES_A_KERNEL; slot++) {
      cucheck__launch *launch = &record->launches[slot];
      unsigned uses = record->fingerprints[slot] ? cucheck__uses_of(launch, buffer, size) : 0;
      launch->freed_later |= uses;
      if (!uses || launch->is_captured || launch->number < span.up_to) continue;
      span.up_to = launch->number;
      span.device = launch->device;
      span.queue = launch->queue;
    }
  }
  cucheck__unlock();
  return span;
}

// For a checked wait for the whole device, which a later report can name.
CUCHECK__COLD void cucheck__note_clean_wait(cucheck__span span, const cucheck__site *site) {
  cucheck__forget(span);
  if (cucheck__faults_come_late()) return;
  cucheck__process *process = cucheck__lock();
  cucheck__copy_path(process->last_clean.file, sizeof process->last_clean.file, site->file);
  process->last_clean.line = site->line;
  process->last_clean_device = span.device;
  cucheck__unlock();
}

// ---- src/check/wait.h ----
// The waits of SYNC_CHECK and CUCHECK_SYNC_STREAM.

// The capture of a non-blocking stream cannot be seen from another stream.
CUCHECK__COLD int cucheck__would_break_capture(const cucheck__check *check,
                                               cucheck__moment moment) {
  cucheck__words callee = cucheck__callee(check->site.text);
  if (moment == CUCHECK__WAIT_AFTER ? cucheck__begins_capture(callee.text)
                                    : cucheck__ends_capture(callee.text))
    return 1;
  // The legacy stream refuses the question while any blocking stream is being captured.
  enum cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
  cudaStream_t stream = check->scope == CUCHECK__DEVICE ? cudaStreamLegacy : check->stream;
  cudaError_t status = cudaStreamIsCapturing(stream, &capture);
  if (status != cudaErrorStreamCaptureImplicit) return !status && capture;
  cudaGetLastError();
  return 1;
}

// In the default mode, waiting for one stream breaks the capture of any other.
CUCHECK__COLD cudaError_t cucheck__wait_for_stream(cudaStream_t stream) {
  enum cudaStreamCaptureMode mode = cucheck__relax_capture();
  cudaError_t status = cudaStreamSynchronize(stream);
  cucheck__restore_capture(mode);
  return status;
}

// Returns the scope that is now known to be clean.
CUCHECK__COLD cucheck__scope cucheck__wait(const cucheck__check *check, cucheck__moment moment) {
  if (cucheck__would_break_capture(check, moment)) return CUCHECK__NO_WAIT;
  unsigned long long mark = cucheck__latest_launch_number();
  int whole_device = check->scope == CUCHECK__DEVICE;
  cudaError_t status =
      whole_device ? cudaDeviceSynchronize() : cucheck__wait_for_stream(check->stream);
  if (status) {
    cucheck__fail(check, CUCHECK_CUDA, (int)status, moment);
    return CUCHECK__NO_WAIT;
  }
  if (whole_device)
    cucheck__note_clean_wait(cucheck__span_of(NULL, mark), &check->site);
  else
    cucheck__forget(cucheck__span_of(check->stream, mark));
  return cucheck__faults_come_late() ? CUCHECK__NO_WAIT : check->scope;
}

// ---- src/check/life.h ----
// What a check does before and after its expression, when there is more to do than test a status.

// An error that an earlier call left behind would be taken for this check's own.
CUCHECK__HOT void cucheck__report_left_over(const cucheck__check *check) {
  int status = (int)cudaPeekAtLastError();
  if (status) cucheck__fail(check, CUCHECK_CUDA, status, CUCHECK__LEFT_OVER);
}

CUCHECK__HOT void cucheck__expect(const cucheck__check *check, int status) {
  int library = check->library == CUCHECK__VOID ? (int)CUCHECK_CUDA : check->library;
  if (check->mode == CUCHECK__ALLOWS) cucheck__tell_command_to_expect(library, status);
}

CUCHECK__EXPORT_HOT void cucheck__prepare(cucheck__check *check) {
  int is_void = check->library == CUCHECK__VOID;
  if (is_void || check->scope) cucheck__report_left_over(check);
  if (is_void && check->legacy_status) cucheck__report_old_legacy_status(check);
  if (check->scope) {
    check->clean = cucheck__wait(check, CUCHECK__WAIT_BEFORE);
    check->device = cucheck__current_device();
  }
  if (check->role == CUCHECK__WAITS_FOR_DEVICE)
    check->launch_number = cucheck__latest_launch_number();
  if (check->role != CUCHECK__READS_LAST_ERROR) cucheck__remember_configured();
  check->thread_launches = cucheck__this_thread()->launch_count;
  cucheck__expect(check, check->allowed);
}

// Ties the check to the launch that its expression made. If none was seen, it may have made one
// where nothing is watched, so the check itself goes into the history.
CUCHECK__HOT void cucheck__note_launch(const cucheck__check *check, int status) {
  if (cucheck__this_thread()->launch_count == check->thread_launches)
    cucheck__remember_unseen(check->site.text, NULL, NULL, status);
  cucheck__place_latest(&check->site, 0);
}

// A launch that blocks returns its own fault, so that belongs in the history too.
CUCHECK__HOT void cucheck__learn_from(const cucheck__check *check, int library, int status) {
  if (status && !(library == CUCHECK_CUDA && cucheck__is_kernel_fault(status))) {
    cucheck__this_thread()->is_configured = 0; // that launch may be what was refused
    return;
  }
  cucheck__remember_configured();
  if (check->library == CUCHECK__VOID || check->role == CUCHECK__QUEUES_KERNELS)
    cucheck__note_launch(check, status);
  else if (check->role == CUCHECK__READS_LAST_ERROR)
    cucheck__place_latest(&check->site, 1);
  else if (check->role == CUCHECK__WAITS_FOR_DEVICE && !status)
    cucheck__note_clean_wait(cucheck__span_of(NULL, check->launch_number), &check->site);
}

// Leaves no trace of an allowed failure for a later check to find.
CUCHECK__COLD void cucheck__accept(int library, int status) {
  int is_an_answer = status == cudaErrorNotReady && cucheck__is_cuda(library);
  if (is_an_answer) return;
  int last_error = (int)cudaPeekAtLastError();
  cucheck__skip_log();
  cucheck__consume_error(last_error, library, status);
  cucheck__thread *thread = cucheck__this_thread();
  if (thread->refusal.status == status) thread->refusal.status = 0;
  thread->lost_work = 0;
  cucheck__tell_command_it_was_expected();
}

CUCHECK__EXPORT_HOT int cucheck__conclude(cucheck__check check, int status) {
  int library = check.library;
  cucheck__moment moment = CUCHECK__IN_CALL;
  if (library == CUCHECK__VOID) {
    status = (int)cudaPeekAtLastError();
    library = CUCHECK_CUDA;
    if (status) moment = CUCHECK__IN_LAUNCH;
    if (!status && check.legacy_status) {
      status = cucheck__read_legacy_status(&check);
      library = CUCHECK_CUBLAS;
    }
  }
  int is_allowed = status && check.mode == CUCHECK__ALLOWS && status == check.allowed;
  if (is_allowed) cucheck__accept(library, status);
  cucheck__expect(&check, 0);
  cucheck__learn_from(&check, library, status);

  // One clean device says nothing of another that the expression switched to.
  if (check.clean == CUCHECK__DEVICE && check.device != cucheck__current_device())
    check.clean = CUCHECK__NO_WAIT;
  if (status && !is_allowed) status = cucheck__fail(&check, library, status, moment);
  if (check.scope && !status) cucheck__wait(&check, CUCHECK__WAIT_AFTER);
  return status;
}

// ---- src/check/watchers_body.h ----
// Keeps the history, and each thread's latest refusal, in step with the calls that are watched.

// `call` is empty for a kernel's launch.
CUCHECK__COLD cucheck__refusal *cucheck__keep_refusal(const char *call, cudaError_t status) {
  cucheck__thread *thread = cucheck__this_thread();
  cucheck__refusal *refusal = &thread->refusal;
  memset(refusal, 0, sizeof *refusal);
  refusal->status = (int)status;
  cucheck__copy(refusal->call, sizeof refusal->call, call);
  if (status == cudaErrorCudartUnloading && !cucheck__is_clean_up(call)) thread->lost_work = 1;
  if (cucheck__is_sticky((int)status)) thread->has_met_fault = 1;
  return refusal;
}

// The limits are taken now, while the kernel's device is current and its attributes unchanged.
CUCHECK__COLD void cucheck__keep_refused_launch(const cucheck__launch_call *call,
                                                cudaError_t status) {
  cucheck__process *process = cucheck__lock();
  cucheck__record *record = cucheck__record_of(process, call);
  cucheck__unlock();
  cucheck__this_thread()->latest_record = NULL;
  cucheck__refusal *refusal = cucheck__keep_refusal("", status);
  refusal->kernel = record ? &record->kernel : NULL;
  refusal->shape = call->shape;
  if (cucheck__property_of(CUCHECK_CUDA, (int)status) == CUCHECK__IS_BAD_SHAPE)
    refusal->has_limits = !cucheck__probe_launch_limits(call, &refusal->limits);
}

// Once the program has read a refusal and gone on to other calls, it has dealt with it.
CUCHECK__HOT void cucheck__drop_handled_refusal(void) {
  cucheck__refusal *refusal = &cucheck__this_thread()->refusal;
  if (refusal->was_read) refusal->status = 0;
}

// A query that finds work unfinished has not failed.
CUCHECK__HOT int cucheck__succeeded(const char *call, cudaError_t status) {
  cucheck__drop_handled_refusal();
  if (status && status != cudaErrorNotReady) cucheck__keep_refusal(call, status);
  return !status;
}

CUCHECK__EXPORT_HOT cudaError_t cucheck__saw_launch(const cucheck__launch_call *call,
                                                    cudaError_t status) {
  cucheck__drop_handled_refusal();
  cucheck__this_thread()->is_configured = 0;
  if (!status || cucheck__is_sticky((int)status))
    cucheck__remember(call, 1, (int)status);
  else
    cucheck__keep_refused_launch(call, status);
  return status;
}

CUCHECK__EXPORT_HOT void cucheck__saw_configuration(const cucheck__shape *shape,
                                                    cudaStream_t stream) {
  cucheck__thread *thread = cucheck__this_thread();
  cucheck__remember_configured();
  thread->is_configured = 1;
  thread->configured_shape = *shape;
  thread->configured_stream = stream;
}

CUCHECK__EXPORT_HOT cudaError_t cucheck__saw_graph_launch(cudaStream_t stream, cudaError_t status) {
  cucheck__launch_call call;
  memset(&call, 0, sizeof call);
  call.stream = stream;
  if (!status || cucheck__is_sticky((int)status)) cucheck__remember(&call, 1, (int)status);
  return cucheck__saw_call("cudaGraphLaunch", status);
}

CUCHECK__EXPORT_HOT cudaError_t cucheck__saw_last_error(cudaError_t status) {
  cucheck__drop_handled_refusal();
  cucheck__thread *thread = cucheck__this_thread();
  thread->refusal.was_read = 1;
  if (!status) return status;
  thread->is_configured = 0; // that launch may be what was refused
  if (cucheck__is_sticky((int)status)) thread->has_met_fault = 1;
  return status;
}

CUCHECK__EXPORT unsigned long long cucheck__mark(void) { return cucheck__latest_launch_number(); }

CUCHECK__EXPORT cudaError_t cucheck__saw_wait(const char *call, unsigned long long mark,
                                              cudaStream_t stream, cudaError_t status) {
  if (cucheck__succeeded(call, status) && mark) cucheck__forget(cucheck__span_of(stream, mark));
  return status;
}

CUCHECK__COLD int cucheck__is_on_host(const void *address) {
  struct cudaPointerAttributes attributes;
  if (!address || cudaPointerGetAttributes(&attributes, address)) return 0;
  return attributes.type == cudaMemoryTypeUnregistered || attributes.type == cudaMemoryTypeHost;
}

// A copy to or from the host waits for the work before it. One within the device does not.
CUCHECK__COLD int cucheck__has_waited(const cucheck__copy_call *copy) {
  if (!copy->row_bytes || !copy->rows) return 0;
  if (copy->kind != cudaMemcpyDefault) return copy->kind != cudaMemcpyDeviceToDevice;
  return cucheck__is_on_host(copy->destination) || cucheck__is_on_host(copy->source);
}

CUCHECK__EXPORT cudaError_t cucheck__saw_copy(const char *call, unsigned long long mark,
                                              cudaStream_t stream, const cucheck__copy_call *copy,
                                              cudaError_t status) {
  if (!cucheck__succeeded(call, status))
    cucheck__this_thread()->refusal.copy = *copy;
  else if (mark && cucheck__has_waited(copy))
    cucheck__forget(cucheck__span_of(stream, mark));
  return status;
}

CUCHECK__EXPORT cudaError_t cucheck__saw_event_record(unsigned long long mark, cudaEvent_t event,
                                                      cudaStream_t stream, cudaError_t status) {
  if (cucheck__succeeded("cudaEventRecord", status) && mark && !cucheck__is_capturing(stream))
    cucheck__note_event(event, cucheck__span_of(stream, mark));
  return status;
}

CUCHECK__EXPORT cudaError_t cucheck__saw_event_wait(const char *call, cudaEvent_t event,
                                                    cudaError_t status) {
  if (cucheck__succeeded(call, status)) cucheck__forget(cucheck__span_of_event(event));
  return status;
}

CUCHECK__EXPORT cudaError_t cucheck__saw_call(const char *call, cudaError_t status) {
  cucheck__succeeded(call, status);
  return status;
}

CUCHECK__EXPORT size_t cucheck__size_before_free(const void *buffer) {
  const cucheck__history *history = cucheck__lock()->history;
  int may_be_in_use = history && history->unfinished;
  cucheck__unlock();
  return may_be_in_use ? cucheck__locate(cucheck__get_pointer_query(), (uintptr_t)buffer).size : 0;
}

// cudaFree waits for the work that uses its buffer.
CUCHECK__EXPORT cudaError_t cucheck__saw_free(const void *buffer, size_t size, cudaError_t status) {
  if (cucheck__succeeded("cudaFree", status)) cucheck__forget(cucheck__note_free(buffer, size));
  return status;
}

CUCHECK__EXPORT cudaError_t cucheck__saw_free_async(const void *buffer, size_t size,
                                                    cudaError_t status) {
  if (cucheck__succeeded("cudaFreeAsync", status)) cucheck__note_free(buffer, size);
  return status;
}

// ---- src/check/own_checks.h ----
// CUCHECK_LAUNCH, CUCHECK_CONFIG, and a guard that fails in host code.

CUCHECK__EXPORT cudaError_t cucheck__check_shape(cucheck__site site, cucheck__mode mode,
                                                 const void *kernel, cucheck__shape shape) {
  cucheck__check check = cucheck__plain(site);
  check.mode = mode;
  cucheck__launch_call call;
  memset(&call, 0, sizeof call);
  call.kernel = kernel;
  call.shape = shape;

  cucheck__limits limits;
  int last_error = (int)cudaPeekAtLastError();
  int status = cucheck__probe_launch_limits(&call, &limits);
  cucheck_report report;
  cucheck__begin_failure(&report, &check, CUCHECK_CUDA,
                         status ? status : (int)cudaErrorInvalidConfiguration);
  if (!status && !cucheck__explain_shape(&report, &shape, &limits)) return cudaSuccess;
  return (cudaError_t)cucheck__finish_failure(&report, &check, CUCHECK__OWN_CHECK, last_error);
}

CUCHECK__HOT int cucheck__fits_in_dim3(const cucheck__shape *shape) {
  long long all_bits = shape->shared;
  for (int axis = 0; axis < 3; axis++)
    all_bits |= shape->grid.side[axis] | shape->block.side[axis];
  return all_bits >= 0 && all_bits <= UINT32_MAX;
}

CUCHECK__HOT dim3 cucheck__as_dim3(const cucheck__extent *extent) {
  const long long *side = extent->side;
  dim3 sides = {(unsigned)side[0], (unsigned)side[1], (unsigned)side[2]};
  return sides;
}

// CUDA judges the shape, so a launch that it accepts is never refused and a passing one asks for no
// limits. It cannot judge a count that would wrap on the way, so that one is not sent.
CUCHECK__EXPORT_HOT cudaError_t cucheck__check_launch(cucheck__site site, cucheck__mode mode,
                                                      const cucheck__launch_call *call) {
  const cucheck__shape *shape = &call->shape;
  cucheck__check check = cucheck__plain(site);
  check.mode = mode;
  cucheck__report_left_over(&check);
  if (!cucheck__fits_in_dim3(shape)) return cucheck__check_shape(site, mode, call->kernel, *shape);

  cudaError_t status = cudaLaunchKernel(call->kernel, cucheck__as_dim3(&shape->grid),
                                        cucheck__as_dim3(&shape->block), call->arguments,
                                        (size_t)shape->shared, call->stream);
  cucheck__saw_launch(call, status);
  cucheck__place_latest(&site, 0);
  if (!status) return status;
  return (cudaError_t)cucheck__fail(&check, CUCHECK_CUDA, (int)status, CUCHECK__IN_LAUNCH);
}

CUCHECK__EXPORT void cucheck__fail_on_host(const char *file, int line, const char *text,
                                           cucheck__integer index, cucheck__integer bound) {
  cucheck_report report;
  cucheck__begin_report(&report, file, line, text, CUCHECK_CUDA, 0);
  report.name = index.prefix ? "index out of range" : "assertion failed";
  report.message = "a guard failed in host code";
  if (index.prefix)
    CUCHECK__SAY(&report, CAUSE, index, "index %s%llu is outside [0, %s%llu)", index.prefix,
                 index.magnitude, bound.prefix, bound.magnitude);
  int aborts = cucheck__wants_abort(&report);
  cucheck__deliver(&report);
  cucheck__stop(aborts);
}

// ---- src/check/pointer_check.h ----
// CUCHECK_POINTER: whether the current device can reach a range.

// Memory that a graph allocates has an address from its capture on, but pointer queries know it
// only while the graph runs. The driver does know it when a node is added, so ask that way.
CUCHECK__COLD int cucheck__belongs_to_graph(uintptr_t address) {
  int(CUDARTAPI * create)(void **, unsigned);
  int(CUDARTAPI * add_fill)(void **, void *, void *, size_t, struct cudaMemsetParams *, void *);
  int(CUDARTAPI * destroy)(void *);
  cucheck__find_in_driver("cuGraphCreate", &create);
  cucheck__find_in_driver("cuGraphAddMemsetNode", &add_fill);
  cucheck__find_in_driver("cuGraphDestroy", &destroy);

  void *graph = NULL;
  void *node = NULL;
  struct cudaMemsetParams one_byte = {(void *)address, 0, 0, 1, 1, 1};
  if (!create || !add_fill || !destroy || create(&graph, 0)) return 0;
  int is_known = !add_fill(&node, graph, NULL, 0, &one_byte, cucheck__current_context());
  destroy(graph);
  return is_known;
}

CUCHECK__COLD int cucheck__holds_range(const cucheck__pointer *pointer, size_t bytes) {
  enum { SMALLEST_PAGE = 4096 };
  if (pointer->place != CUCHECK__REACHABLE) return 0;
  if (!pointer->size) return 1; // the driver would not say
  uintptr_t end = pointer->base + pointer->size;
  int fits = bytes <= end - pointer->address;
  if (!pointer->in_pieces) return fits;

  // Another piece may follow a page's end, and a piece may be missing. The last byte decides.
  uintptr_t last = pointer->address + bytes - 1;
  if (!fits && (end % SMALLEST_PAGE || last < pointer->address)) return 0;
  return cucheck__locate(cucheck__get_pointer_query(), last).place == CUCHECK__REACHABLE;
}

// For memory that is in no allocation.
CUCHECK__COLD int cucheck__is_reachable_anyway(const cucheck__pointer *pointer, int device) {
  cucheck__place place = pointer->place;
  int may_be_host = place == CUCHECK__HOST || place == CUCHECK__HOST_OR_FREED;
  int may_be_unmapped = place == CUCHECK__NOWHERE || place == CUCHECK__HOST_OR_FREED;
  return (may_be_host && cucheck__reaches_host_memory(device)) ||
         (may_be_unmapped && cucheck__belongs_to_graph(pointer->address));
}

// A thread without a context reaches nothing, so this gives it one and looks again.
CUCHECK__COLD int cucheck__judge_pointer(const cucheck__check *check, uintptr_t address,
                                         size_t bytes) {
  int last_error = (int)cudaPeekAtLastError();
  int health = cucheck__probe_health();
  if (health) return cucheck__fail(check, CUCHECK_CUDA, health, CUCHECK__WAIT_BEFORE);

  int device = cucheck__current_device();
  cucheck__pointer pointer = cucheck__locate(cucheck__get_pointer_query(), address);
  if (cucheck__holds_range(&pointer, bytes) || cucheck__is_reachable_anyway(&pointer, device))
    return cudaSuccess;

  cucheck_report report;
  cucheck__begin_failure(&report, check, CUCHECK_CUDA, cudaErrorInvalidValue);
  report.message = "the device cannot reach this memory";
  cucheck__words name = cucheck__argument_text(check->site.text, 0, 2);
  cucheck__explain_range(&report, *name.text ? name.text : "the pointer", &pointer, bytes, device);
  return cucheck__finish_failure(&report, check, CUCHECK__OWN_CHECK, last_error);
}

CUCHECK__EXPORT cudaError_t cucheck__check_pointer(cucheck__site site, cucheck__mode mode,
                                                   const volatile void *address, size_t bytes) {
  if (!bytes) return cudaSuccess;
  cucheck__pointer pointer = cucheck__locate(cucheck__get_pointer_query(), (uintptr_t)address);
  if (pointer.size && cucheck__holds_range(&pointer, bytes)) return cudaSuccess;
  cucheck__check check = cucheck__plain(site);
  check.mode = mode;
  return (cudaError_t)cucheck__judge_pointer(&check, (uintptr_t)address, bytes);
}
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

// ---- src/check/watch.h ----
// Watching lets cucheck see this file's launches, and the waits that prove them finished, whether
// or not they are checked.
//
// A watched function is one of the CUDA runtime's, given a body for this file alone, as glibc's
// _FORTIFY_SOURCE gives one to memcpy. The body calls the real function with the same arguments,
// tells cucheck, and returns the same status. No symbol is defined or replaced. A file that defines
// one of these functions itself, as a mock does, needs CUCHECK_NO_WATCH.

#if defined(__cplusplus) && defined(__clang__)
CUCHECK__IGNORE("-Wgnu-inline-cpp-without-extern")
#endif

// Each name is written in parentheses, in case the program has made it a macro.
#define CUCHECK__BODY extern inline __attribute__((gnu_inline, always_inline))

// Such a function's address is the real one's. A volatile pointer keeps that call from being
// inlined.
#define CUCHECK__REAL(function, parameters) \
  cudaError_t(*volatile cucheck__real) parameters = function

// ---- src/check/watch_calls.h ----
// Watches the waits, copies and frees that prove launches finished, and the reading of errors.

// In C, only a system header may call static functions from such bodies without a warning.
#ifndef __cplusplus
#pragma GCC system_header
#endif

// With per-thread streams, nvcc's own headers already give these two a body.
#if !defined(__CUDACC__) || !defined(CUDA_API_PER_THREAD_DEFAULT_STREAM)
CUCHECK__BODY cudaError_t(cudaGraphLaunch)(cudaGraphExec_t graph, cudaStream_t stream) {
  CUCHECK__REAL(cudaGraphLaunch, (cudaGraphExec_t, cudaStream_t));
  return cucheck__saw_graph_launch(cucheck__explicit_stream(stream), cucheck__real(graph, stream));
}

CUCHECK__BODY cudaError_t(cudaMemcpyAsync)(void *to, const void *from, size_t bytes,
                                           enum cudaMemcpyKind kind, cudaStream_t stream) {
  CUCHECK__REAL(cudaMemcpyAsync, (void *, const void *, size_t, enum cudaMemcpyKind, cudaStream_t));
  return cucheck__saw_call("cudaMemcpyAsync", cucheck__real(to, from, bytes, kind, stream));
}
#endif

CUCHECK__BODY cudaError_t(cudaGetLastError)(void) {
  CUCHECK__REAL(cudaGetLastError, (void));
  return cucheck__saw_last_error(cucheck__real());
}

CUCHECK__BODY cudaError_t(cudaDeviceSynchronize)(void) {
  CUCHECK__REAL(cudaDeviceSynchronize, (void));
  unsigned long long mark = cucheck__mark();
  return cucheck__saw_wait("cudaDeviceSynchronize", mark, NULL, cucheck__real());
}

CUCHECK__BODY cudaError_t(cudaDeviceReset)(void) {
  CUCHECK__REAL(cudaDeviceReset, (void));
  unsigned long long mark = cucheck__mark();
  return cucheck__saw_wait("cudaDeviceReset", mark, NULL, cucheck__real());
}

CUCHECK__BODY cudaError_t(cudaStreamSynchronize)(cudaStream_t stream) {
  CUCHECK__REAL(cudaStreamSynchronize, (cudaStream_t));
  unsigned long long mark = cucheck__mark();
  cudaError_t status = cucheck__real(stream);
  return cucheck__saw_wait("cudaStreamSynchronize", mark, cucheck__explicit_stream(stream), status);
}

CUCHECK__BODY cudaError_t(cudaStreamQuery)(cudaStream_t stream) {
  CUCHECK__REAL(cudaStreamQuery, (cudaStream_t));
  unsigned long long mark = cucheck__mark();
  return cucheck__saw_wait("cudaStreamQuery", mark, cucheck__explicit_stream(stream),
                           cucheck__real(stream));
}

CUCHECK__BODY cudaError_t(cudaEventRecord)(cudaEvent_t event, cudaStream_t stream) {
  CUCHECK__REAL(cudaEventRecord, (cudaEvent_t, cudaStream_t));
  unsigned long long mark = cucheck__mark();
  cudaError_t status = cucheck__real(event, stream);
  return cucheck__saw_event_record(mark, event, cucheck__explicit_stream(stream), status);
}

CUCHECK__BODY cudaError_t(cudaEventSynchronize)(cudaEvent_t event) {
  CUCHECK__REAL(cudaEventSynchronize, (cudaEvent_t));
  return cucheck__saw_event_wait("cudaEventSynchronize", event, cucheck__real(event));
}

CUCHECK__BODY cudaError_t(cudaEventQuery)(cudaEvent_t event) {
  CUCHECK__REAL(cudaEventQuery, (cudaEvent_t));
  return cucheck__saw_event_wait("cudaEventQuery", event, cucheck__real(event));
}

CUCHECK__BODY cudaError_t(cudaFree)(void *buffer) {
  CUCHECK__REAL(cudaFree, (void *));
  size_t size = cucheck__size_before_free(buffer);
  return cucheck__saw_free(buffer, size, cucheck__real(buffer));
}

CUCHECK__BODY cudaError_t(cudaFreeAsync)(void *buffer, cudaStream_t stream) {
  CUCHECK__REAL(cudaFreeAsync, (void *, cudaStream_t));
  size_t size = cucheck__size_before_free(buffer);
  return cucheck__saw_free_async(buffer, size, cucheck__real(buffer, stream));
}

CUCHECK__BODY cudaError_t(cudaMemcpy)(void *to, const void *from, size_t bytes,
                                      enum cudaMemcpyKind kind) {
  CUCHECK__REAL(cudaMemcpy, (void *, const void *, size_t, enum cudaMemcpyKind));
  cucheck__copy_call copy = {to, from, kind, bytes, 1, bytes, bytes, NULL, 0};
  unsigned long long mark = cucheck__mark();
  cudaError_t status = cucheck__real(to, from, bytes, kind);
  return cucheck__saw_copy("cudaMemcpy", mark, cucheck__explicit_stream(NULL), &copy, status);
}

CUCHECK__BODY cudaError_t(cudaMemcpy2D)(void *to, size_t to_pitch, const void *from,
                                        size_t from_pitch, size_t row_bytes, size_t rows,
                                        enum cudaMemcpyKind kind) {
  CUCHECK__REAL(cudaMemcpy2D,
                (void *, size_t, const void *, size_t, size_t, size_t, enum cudaMemcpyKind));
  cucheck__copy_call copy = {to, from, kind, row_bytes, rows, to_pitch, from_pitch, NULL, 0};
  unsigned long long mark = cucheck__mark();
  cudaError_t status = cucheck__real(to, to_pitch, from, from_pitch, row_bytes, rows, kind);
  return cucheck__saw_copy("cudaMemcpy2D", mark, cucheck__explicit_stream(NULL), &copy, status);
}

CUCHECK__BODY cudaError_t(cudaMemcpyFromSymbol)(void *to, const void *symbol, size_t bytes,
                                                size_t offset, enum cudaMemcpyKind kind) {
  CUCHECK__REAL(cudaMemcpyFromSymbol, (void *, const void *, size_t, size_t, enum cudaMemcpyKind));
  cucheck__copy_call copy = {to, NULL, kind, bytes, 1, bytes, bytes, symbol, offset};
  unsigned long long mark = cucheck__mark();
  cudaError_t status = cucheck__real(to, symbol, bytes, offset, kind);
  return cucheck__saw_copy("cudaMemcpyFromSymbol", mark, cucheck__explicit_stream(NULL), &copy,
                           status);
}

CUCHECK__BODY cudaError_t(cudaMemcpyToSymbol)(const void *symbol, const void *from, size_t bytes,
                                              size_t offset, enum cudaMemcpyKind kind) {
  CUCHECK__REAL(cudaMemcpyToSymbol,
                (const void *, const void *, size_t, size_t, enum cudaMemcpyKind));
  cucheck__copy_call copy = {NULL, from, kind, bytes, 1, bytes, bytes, symbol, offset};
  unsigned long long mark = cucheck__mark();
  cudaError_t status = cucheck__real(symbol, from, bytes, offset, kind);
  return cucheck__saw_copy("cudaMemcpyToSymbol", mark, cucheck__explicit_stream(NULL), &copy,
                           status);
}

// ---- src/check/watch_launches.h ----
// Watches <<<>>> launches, by way of the functions that nvcc turns them into.

// nvcc defines __NVCC__ for C and C++ files too, which hold no launches.
#if defined(__CUDACC__) && CUDART_VERSION >= 12040
CUCHECK__INLINE cucheck__shape cucheck__shape_of(dim3 grid, dim3 block, size_t shared) {
  return {{{grid.x, grid.y, grid.z}}, {{block.x, block.y, block.z}}, (long long)shared};
}

CUCHECK__INLINE cudaError_t cucheck__saw_stub(const void *kernel, int is_handle,
                                              cucheck__shape shape, void **arguments,
                                              cudaStream_t stream, cudaError_t status) {
  cucheck__launch_call call = {};
  call.kernel = kernel;
  call.is_handle = is_handle;
  call.shape = shape;
  call.arguments = arguments;
  call.stream = cucheck__explicit_stream(stream);
  call.file = cucheck__this_file();
  return cucheck__saw_launch(&call, status);
}

// nvcc turns kernel<<<...>>>(...) into a call of this function, and then of the kernel's stub. With
// clang++ as the host compiler, such a body draws a warning from nvcc's own header.
#ifndef __clang__
CUCHECK__BODY unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared,
                                                   cudaStream_t stream) {
  unsigned (*volatile cucheck__real)(dim3, dim3, size_t, cudaStream_t) =
      __cudaPushCallConfiguration;
  cucheck__shape shape = cucheck__shape_of(grid, block, shared);
  cucheck__saw_configuration(&shape, cucheck__explicit_stream(stream));
  return cucheck__real(grid, block, shared, stream);
}
#endif

// The stub is in the file that defines the kernel. In CUDA 13 it calls this private twin of
// cudaLaunchKernel.
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define CUCHECK__STUB_LAUNCH __cudaLaunchKernel_ptsz
#else
#define CUCHECK__STUB_LAUNCH __cudaLaunchKernel
#endif
#ifndef __clang__
CUCHECK__BODY cudaError_t(CUCHECK__STUB_LAUNCH)(cudaKernel_t kernel, dim3 grid, dim3 block,
                                                void **arguments, size_t shared,
                                                cudaStream_t stream) {
  CUCHECK__REAL(CUCHECK__STUB_LAUNCH, (cudaKernel_t, dim3, dim3, void **, size_t, cudaStream_t));
  cudaError_t status = cucheck__real(kernel, grid, block, arguments, shared, stream);
  return cucheck__saw_stub(kernel, 1, cucheck__shape_of(grid, block, shared), arguments, stream,
                           status);
}
#else
// An ordinary inline function draws no warning, but must go through the public function.
inline __attribute__((always_inline)) cudaError_t
CUCHECK__STUB_LAUNCH(cudaKernel_t kernel, dim3 grid, dim3 block, void **arguments, size_t shared,
                     cudaStream_t stream) {
  cudaError_t status =
      cudaLaunchKernel((const void *)kernel, grid, block, arguments, shared, stream);
  return cucheck__saw_stub(kernel, 1, cucheck__shape_of(grid, block, shared), arguments, stream,
                           status);
}
#endif

// CUDA 12's stubs call cudaLaunchKernel with a char *, which this overload fits best. It is a
// template so that it loses a tie.
#pragma push_macro("cudaLaunchKernel")
#undef cudaLaunchKernel
extern "C++" {
template <int = 0>
static inline cudaError_t cudaLaunchKernel(char *kernel, dim3 grid, dim3 block, void **arguments,
                                           size_t shared, cudaStream_t stream) {
  cudaError_t status =
      cudaLaunchKernel((const void *)kernel, grid, block, arguments, shared, stream);
  return cucheck__saw_stub(kernel, 0, cucheck__shape_of(grid, block, shared), arguments, stream,
                           status);
}
}
#pragma pop_macro("cudaLaunchKernel")
#endif
#ifdef __cplusplus
}
#endif
CUCHECK__LOUD
#endif
#endif

// This file is generated from src/ by make. Edit the parts there.

/*
MIT License

Copyright (c) 2027 The cucheck authors

Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files (the "Software"), to deal
in the Software without restriction, including without limitation the rights
to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all
copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
SOFTWARE.
*/
