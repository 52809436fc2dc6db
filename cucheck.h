// Generated from src/ by make. Edit the parts there.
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

// ---- src/platform.h ----
// What differs between compilers: linkage, inlining and warnings.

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

CUCHECK_BEGIN
// Not for MSVC, which under /EHsc assumes that C functions never throw; a handler may.
#if defined(__cplusplus) && defined(__GNUC__)
extern "C" {
#endif

// ---- src/text.h ----
// Text in fixed buffers. What does not fit is cut with "...".

CUCHECK_COLD int cucheck_starts_with(const char *text, const char *start) {
  return !strncmp(text, start, strlen(start));
}

// `starts` is a list of words that ends with an empty one.
CUCHECK_COLD int cucheck_starts_with_any(const char *text, const char *starts) {
  while (*starts && !cucheck_starts_with(text, starts))
    starts += strlen(starts) + 1;
  return *starts != 0;
}

CUCHECK_COLD CUCHECK_PRINTF(3, 0) void cucheck_vappend(char *buffer, size_t size,
                                                       const char *format, va_list values) {
  size_t used = strlen(buffer);
  if ((size_t)vsnprintf(buffer + used, size - used, format, values) >= size - used)
    memcpy(buffer + size - 4, "...", 4);
}

CUCHECK_COLD CUCHECK_PRINTF(3, 4) void cucheck_append(char *buffer, size_t size, const char *format,
                                                      ...) {
  va_list values;
  va_start(values, format);
  cucheck_vappend(buffer, size, format, values);
  va_end(values);
}
#define CUCHECK_APPEND(array, ...) cucheck_append(array, sizeof(array), __VA_ARGS__)

// A path loses its start, since its end says more; other text loses its end.
CUCHECK_COLD void cucheck_copy(char *buffer, size_t size, const char *text, int is_path) {
  size_t length = strlen(text), kept = length < size ? length : size - 1;
  memcpy(buffer, is_path ? text + length - kept : text, kept);
  buffer[kept] = 0;
  if (kept < length) memset(is_path ? buffer : buffer + kept - 3, '.', 3);
}

typedef struct {
  char text[48];
} cucheck_words;

// "4294967296 bytes (4 GiB)". The figure in brackets is rounded down, in integers, so the locale
// has no say.
CUCHECK_COLD cucheck_words cucheck_bytes(unsigned long long bytes) {
  cucheck_words words = {{0}};
  int unit = 0;
  while (unit < 6 && bytes >> (10 * unit + 10))
    unit++;
  CUCHECK_APPEND(words.text, "%llu byte%s", bytes, bytes == 1 ? "" : "s");
  if (unit) {
    unsigned long long tenths = (bytes & ((1ULL << 10 * unit) - 1)) * 10 >> 10 * unit;
    CUCHECK_APPEND(words.text, " (%llu", bytes >> 10 * unit);
    if (tenths) CUCHECK_APPEND(words.text, ".%llu", tenths);
    CUCHECK_APPEND(words.text, " %ciB)", "KMGTPE"[unit - 1]);
  }
  return words;
}

// Whether a setting is `word`, given in lower case, whatever its own case and the space around it.
CUCHECK_COLD int cucheck_setting_is(const char *setting, const char *word) {
  setting += strspn(setting, " \t\r\n");
  for (; *word; setting++, word++)
    if ((*setting >= 'A' && *setting <= 'Z' ? *setting + ('a' - 'A') : *setting) != *word) return 0;
  return !setting[strspn(setting, " \t\r\n")];
}

// Finds argument `wanted` (from 0) in the text of a call, and returns how many there are, or 0 if
// it never closes. Text cannot tell `a < b` from a template's bracket, so the caller says which,
// and checks the count.
CUCHECK_COLD int cucheck_split(const char *call, int templates, int wanted, cucheck_words *found) {
  const char *at = strchr(call, '('), *start = at;
  int depth = 0, angles = 0, count = 0, quote = 0;
  for (; at && *at; at++) {
    char c = *at;
    if (quote) {
      if (c == '\\' && at[1]) at++;
      if (c == quote) quote = 0;
      continue;
    }
    if (c == '"' || (c == '\'' && (at[-1] < '0' || at[-1] > '9'))) quote = (unsigned char)c;
    depth += !!strchr("([{", c) - !!strchr(")]}", c);
    if (templates && depth == 1)
      angles += (c == '<' && at[-1] != '<' && !strchr("<=", at[1])) -
                (c == '>' && angles && at[-1] != '-');
    if (depth > 1 || (depth == 1 && (c != ',' || angles))) continue;
    start += 1 + (start[1] == ' ');
    if (count++ == wanted) {
      found->text[0] = 0;
      CUCHECK_APPEND(found->text, "%.*s", (int)(at - start), start);
    }
    if (!depth) return count;
    start = at;
  }
  return 0;
}

// ---- src/system.h ----
// What cucheck asks of the operating system. Functions are declared here under private names,
// because unistd.h and windows.h would bring hundreds of names into the user's file.

#ifdef _WIN32
#ifdef __cplusplus
extern "C" {
#endif
__declspec(dllimport) unsigned long __stdcall GetCurrentProcessId(void);
__declspec(dllimport) unsigned long __stdcall GetCurrentThreadId(void);
__declspec(dllimport) int __stdcall SwitchToThread(void);
__declspec(dllimport) void __stdcall Sleep(unsigned long);
__declspec(dllimport) unsigned short __stdcall RtlCaptureStackBackTrace(unsigned long,
                                                                        unsigned long, void **,
                                                                        unsigned long *);
#ifdef __cplusplus
}
#endif
#define cucheck_process_id() GetCurrentProcessId()
#define cucheck_thread_id() GetCurrentThreadId()
#define cucheck_yield() SwitchToThread()
#define cucheck_backtrace(frames, count) RtlCaptureStackBackTrace(0, count, frames, NULL)
#define cucheck_exit exit
#define cucheck_nap() Sleep(50)
#define cucheck_is_terminal(descriptor) 0
#define cucheck_host_can_read(address) (-1)
#define cucheck_read_file(path, buffer, size) ((buffer)[0] = 0)

CUCHECK_COLD void cucheck_host_name(char *name, size_t size) {
  cucheck_copy(name, size, getenv("COMPUTERNAME") ? getenv("COMPUTERNAME") : "", 0);
}

CUCHECK_COLD void cucheck_write_stderr(const char *text) {
  fwrite(text, 1, strlen(text), stderr);
  fflush(stderr);
}

#else
#include <sys/syscall.h>
long cucheck_syscall(long number, ...) __asm__("syscall");
int cucheck_process_id(void) __asm__("getpid");
unsigned long cucheck_thread_id(void) __asm__("pthread_self");
int cucheck_yield(void) __asm__("sched_yield");
int cucheck_backtrace(void **frames, int count) __asm__("backtrace");
#if __has_attribute(noplt)
__attribute__((noplt)) // or, in a program that is not position-independent, its address would be a
                       // stub's
#endif
                       void
                       cucheck_exit(int status) __asm__("exit");
int cucheck_is_terminal(int descriptor) __asm__("isatty");
int cucheck_host_name(char *name, size_t size) __asm__("gethostname");

CUCHECK_COLD void cucheck_nap(void) {
  long duration[2] = {0, 50000000};
  cucheck_syscall(SYS_ppoll, 0L, 0L, duration, 0L, 0L);
}

// 1, 0, or -1 if unknown. The kernel does the reading, so a bad address costs an error and not a
// crash.
CUCHECK_COLD int cucheck_host_can_read(uintptr_t address) {
  int ends[2] = {-1, -1};
  if (cucheck_syscall(SYS_pipe2, ends, 02000000L /* O_CLOEXEC */)) return -1;
  int readable = cucheck_syscall(SYS_write, (long)ends[1], address, 1L) == 1;
  for (int i = 0; i < 2; i++)
    cucheck_syscall(SYS_close, (long)ends[i]);
  return readable;
}

// Not through stdio, which uses the heap.
CUCHECK_COLD void cucheck_read_file(const char *path, char *buffer, size_t size) {
  long file = cucheck_syscall(SYS_openat, -1L, path, 02000000L /* O_RDONLY | O_CLOEXEC */);
  memset(buffer, 0, size);
  cucheck_syscall(SYS_read, file, buffer, size - 1);
  cucheck_syscall(SYS_close, file);
}

// One write, unless the system takes less. Polling first avoids SIGPIPE, and gives a full
// non-blocking pipe a second to drain.
CUCHECK_COLD void cucheck_write_stderr(const char *text) {
  fflush(stderr);
  while (*text) {
    struct {
      int descriptor;
      short events, happened;
    } poll = {2, 4 /* POLLOUT */, 0};
    long patience[2] = {1, 0};
    cucheck_syscall(SYS_ppoll, &poll, 1L, patience, 0L, 0L);
    if (poll.happened & ~4) return;
    long written = cucheck_syscall(SYS_write, 2L, text, strlen(text));
    if (written > 0)
      text += written;
    else if (!written || errno != EINTR)
      return;
  }
}
#endif

#ifdef __GNUC__
// Waiters only read, so that they do not starve the holder's release.
#define cucheck_try_lock(lock) \
  (!__atomic_load_n(lock, __ATOMIC_RELAXED) && !__atomic_exchange_n(lock, 1, __ATOMIC_ACQUIRE))
#define cucheck_release(lock) __atomic_store_n(lock, 0, __ATOMIC_RELEASE)
#define cucheck_return_address() __builtin_return_address(0)
#else
extern "C" long _InterlockedExchange(long volatile *, long);
extern "C" void *_ReturnAddress(void);
#define cucheck_try_lock(lock) (!_InterlockedExchange(lock, 1))
#define cucheck_release(lock) _InterlockedExchange(lock, 0)
#define cucheck_return_address() _ReturnAddress()
#endif

// How many of this thread's callers will resume within `length` bytes of `start`.
CUCHECK_COLD int cucheck_callers_in(uintptr_t start, size_t length) {
  void *frames[256];
  int found = 0;
  for (int i = cucheck_backtrace(frames, 256); i-- > 0;)
    found += (uintptr_t)frames[i] - start < length;
  return found;
}

// Whether this process was forked and has not called exec, from the text of /proc/self/stat.
CUCHECK_COLD int cucheck_is_forked(const char *stat) {
  const char *field = strrchr(stat, ')');
  for (int i = 0; field && i < 7; i++)
    field = strchr(field + 1, ' ');
  return field && (strtoul(field, NULL, 10) & 0x40 /* PF_FORKNOEXEC */);
}

// The launcher's number for this process, or -1. Inner launchers come first: torchrun may run under
// Slurm.
CUCHECK_COLD int cucheck_rank(void) {
  const char *name =
      "RANK\0OMPI_COMM_WORLD_RANK\0MV2_COMM_WORLD_RANK\0PMIX_RANK\0PMI_RANK\0SLURM_PROCID\0";
  for (; *name; name += strlen(name) + 1) {
    const char *value = getenv(name);
    char *end = NULL;
    long rank = value ? strtol(value, &end, 10) : -1;
    if (rank >= 0 && rank <= INT32_MAX && end != value && cucheck_setting_is(end, ""))
      return (int)rank;
  }
  return -1;
}

// ---- src/status_table.h ----
// The libraries and their statuses: data only.

// clang-format off
// X(id, name in code, name in prose, status type, its success value, its header's include guard, statuses)
#define CUCHECK_LIBRARIES(X) \
  X(CUCHECK_CUDA, cuda, "CUDA runtime", cudaError_t, cudaSuccess, __DRIVER_TYPES_H__, CUCHECK_CUDA_ROWS) \
  X(CUCHECK_CUFFT, cufft, "cuFFT", cufftResult, CUFFT_SUCCESS, _CUFFT_H_, CUCHECK_CUFFT_ROWS) \
  X(CUCHECK_CUBLAS, cublas, "cuBLAS", cublasStatus_t, CUBLAS_STATUS_SUCCESS, CUBLAS_API_H_, CUCHECK_CUBLAS_ROWS) \
  X(CUCHECK_DRIVER, driver, "CUDA driver", CUresult, CUDA_SUCCESS, __cuda_cuda_h__, CUCHECK_DRIVER_ROWS) \
  X(CUCHECK_CURAND, curand, "cuRAND", curandStatus_t, CURAND_STATUS_SUCCESS, CURAND_H_, CUCHECK_CURAND_ROWS) \
  X(CUCHECK_CUSPARSE, cusparse, "cuSPARSE", cusparseStatus_t, CUSPARSE_STATUS_SUCCESS, CUSPARSE_H_, \
    CUCHECK_CUSPARSE_ROWS) \
  X(CUCHECK_CUSOLVER, cusolver, "cuSOLVER", cusolverStatus_t, CUSOLVER_STATUS_SUCCESS, CUSOLVER_COMMON_H_, \
    CUCHECK_CUSOLVER_ROWS) \
  X(CUCHECK_NVRTC, nvrtc, "NVRTC", nvrtcResult, NVRTC_SUCCESS, __NVRTC_H__, CUCHECK_NVRTC_ROWS) \
  X(CUCHECK_NCCL, nccl, "NCCL", ncclResult_t, ncclSuccess, NCCL_H_, CUCHECK_NCCL_ROWS) \
  X(CUCHECK_CUDNN, cudnn, "cuDNN", cudnnStatus_t, CUDNN_STATUS_SUCCESS, CUDNN_H_, CUCHECK_CUDNN_ROWS)

// S(number, name, sentence). Numbers stand here because a toolkit may lack the names.
#define CUCHECK_CUDA_ROWS(S) \
  S(0, cudaSuccess, "no error") \
  S(1, cudaErrorInvalidValue, "an argument is outside what the call accepts") \
  S(2, cudaErrorMemoryAllocation, "there is not enough memory for the request") \
  S(3, cudaErrorInitializationError, "CUDA could not start in this process") \
  S(4, cudaErrorCudartUnloading, "the CUDA runtime has shut down, as it does at exit") \
  S(5, cudaErrorProfilerDisabled, ) S(6, cudaErrorProfilerNotInitialized, ) S(7, cudaErrorProfilerAlreadyStarted, ) \
  S(8, cudaErrorProfilerAlreadyStopped, ) \
  S(9, cudaErrorInvalidConfiguration, "the launch asks for a shape that the device cannot run") \
  S(10, cudaErrorVersionTranslation, "the driver gave graph node parameters that this older runtime cannot read") \
  S(12, cudaErrorInvalidPitchValue, "a pitch is smaller than the row, or too large") \
  S(13, cudaErrorInvalidSymbol, "the address is not that of a __device__ or __constant__ variable") \
  S(16, cudaErrorInvalidHostPointer, ) \
  S(17, cudaErrorInvalidDevicePointer, "the pointer is not device memory") \
  S(18, cudaErrorInvalidTexture, "the texture is not valid") \
  S(19, cudaErrorInvalidTextureBinding, ) \
  S(20, cudaErrorInvalidChannelDescriptor, "the channel format is not valid") \
  S(21, cudaErrorInvalidMemcpyDirection, "the copy's direction is not valid") \
  S(22, cudaErrorAddressOfConstant, ) S(23, cudaErrorTextureFetchFailed, ) S(24, cudaErrorTextureNotBound, ) \
  S(25, cudaErrorSynchronizationError, ) S(26, cudaErrorInvalidFilterSetting, ) S(27, cudaErrorInvalidNormSetting, ) \
  S(28, cudaErrorMixedDeviceExecution, ) S(31, cudaErrorNotYetImplemented, ) S(32, cudaErrorMemoryValueTooLarge, ) \
  S(34, cudaErrorStubLibrary, "the toolkit's link-time stub was loaded in place of the driver") \
  S(35, cudaErrorInsufficientDriver, "no driver is installed that this program can use") \
  S(36, cudaErrorCallRequiresNewerDriver, "this call needs a newer driver") \
  S(37, cudaErrorInvalidSurface, ) S(43, cudaErrorDuplicateVariableName, ) S(44, cudaErrorDuplicateTextureName, ) \
  S(45, cudaErrorDuplicateSurfaceName, ) \
  S(46, cudaErrorDevicesUnavailable, "the GPU is held exclusively by another process, or was lost to a fault") \
  S(49, cudaErrorIncompatibleDriverContext, "the current driver context does not suit the runtime") \
  S(52, cudaErrorMissingConfiguration, "a kernel was called without a launch configuration") \
  S(53, cudaErrorPriorLaunchFailure, ) \
  S(65, cudaErrorLaunchMaxDepthExceeded, "kernels launched kernels too many levels deep") \
  S(66, cudaErrorLaunchFileScopedTex, ) S(67, cudaErrorLaunchFileScopedSurf, ) S(68, cudaErrorSyncDepthExceeded, ) \
  S(69, cudaErrorLaunchPendingCountExceeded, "too many launches from device code are pending") \
  S(98, cudaErrorInvalidDeviceFunction, "the function is not a kernel that this device can run") \
  S(100, cudaErrorNoDevice, "no GPU is visible to this process") \
  S(101, cudaErrorInvalidDevice, "there is no such device, or it cannot do this") \
  S(102, cudaErrorDeviceNotLicensed, ) S(103, cudaErrorSoftwareValidityNotEstablished, ) \
  S(127, cudaErrorStartupFailure, ) \
  S(200, cudaErrorInvalidKernelImage, "the device code is damaged or of the wrong kind") \
  S(201, cudaErrorDeviceUninitialized, "this thread has no valid CUDA context") \
  S(205, cudaErrorMapBufferObjectFailed, "a graphics buffer could not be mapped") \
  S(206, cudaErrorUnmapBufferObjectFailed, ) S(207, cudaErrorArrayIsMapped, ) S(208, cudaErrorAlreadyMapped, ) \
  S(209, cudaErrorNoKernelImageForDevice, "the program holds no code that this GPU can run") \
  S(210, cudaErrorAlreadyAcquired, ) S(211, cudaErrorNotMapped, ) S(212, cudaErrorNotMappedAsArray, ) \
  S(213, cudaErrorNotMappedAsPointer, ) \
  S(214, cudaErrorECCUncorrectable, "the GPU's memory has an error that ECC cannot correct") \
  S(215, cudaErrorUnsupportedLimit, "this device does not have that limit") \
  S(216, cudaErrorDeviceAlreadyInUse, "another thread holds the device exclusively") \
  S(217, cudaErrorPeerAccessUnsupported, "these two devices cannot reach each other's memory") \
  S(218, cudaErrorInvalidPtx, "the driver could not compile the PTX") \
  S(219, cudaErrorInvalidGraphicsContext, ) \
  S(220, cudaErrorNvlinkUncorrectable, "an NVLink transfer failed beyond repair") \
  S(221, cudaErrorJitCompilerNotFound, "the driver's PTX compiler is not installed") \
  S(222, cudaErrorUnsupportedPtxVersion, "the PTX comes from a toolkit newer than the driver") \
  S(223, cudaErrorJitCompilationDisabled, "PTX compilation is needed but switched off") \
  S(224, cudaErrorUnsupportedExecAffinity, ) S(225, cudaErrorUnsupportedDevSideSync, ) \
  S(226, cudaErrorContained, "the GPU stopped after a bad peer access or a hardware error") \
  S(227, cudaErrorInsufficientLoaderVersion, "the device code needs a newer loader") \
  S(300, cudaErrorInvalidSource, ) \
  S(301, cudaErrorFileNotFound, "a file was not found") \
  S(302, cudaErrorSharedObjectSymbolNotFound, ) S(303, cudaErrorSharedObjectInitFailed, ) \
  S(304, cudaErrorOperatingSystem, "a call to the operating system failed") \
  S(400, cudaErrorInvalidResourceHandle, "a stream, event or other handle is not valid here") \
  S(401, cudaErrorIllegalState, "the object is in the wrong state for this call") \
  S(402, cudaErrorLossyQuery, ) \
  S(500, cudaErrorSymbolNotFound, "no kernel or variable has that name") \
  S(600, cudaErrorNotReady, "the work has not finished yet") \
  S(700, cudaErrorIllegalAddress, "a kernel touched memory it cannot reach") \
  S(701, cudaErrorLaunchOutOfResources, "the block needs more registers or other resources than the device has") \
  S(702, cudaErrorLaunchTimeout, "a kernel ran past the watchdog's time limit") \
  S(703, cudaErrorLaunchIncompatibleTexturing, ) \
  S(704, cudaErrorPeerAccessAlreadyEnabled, "peer access to that device is already on") \
  S(705, cudaErrorPeerAccessNotEnabled, "peer access to that device is not on") \
  S(708, cudaErrorSetOnActiveProcess, "this setting must be made before the device is first used") \
  S(709, cudaErrorContextIsDestroyed, "the thread's context was destroyed") \
  S(710, cudaErrorAssert, "an assert failed in a kernel") \
  S(711, cudaErrorTooManyPeers, "the device has no room for another peer") \
  S(712, cudaErrorHostMemoryAlreadyRegistered, "that host memory is already registered") \
  S(713, cudaErrorHostMemoryNotRegistered, "that host memory is not registered") \
  S(714, cudaErrorHardwareStackError, "a kernel overflowed or corrupted its call stack") \
  S(715, cudaErrorIllegalInstruction, "a kernel ran an illegal instruction") \
  S(716, cudaErrorMisalignedAddress, "a kernel used an address that is not aligned for its type") \
  S(717, cudaErrorInvalidAddressSpace, "a kernel used an address from the wrong memory space") \
  S(718, cudaErrorInvalidPc, "a kernel jumped to an invalid address") \
  S(719, cudaErrorLaunchFailure, "a kernel trapped or crashed") \
  S(720, cudaErrorCooperativeLaunchTooLarge, "the cooperative grid has more blocks than can run at once") \
  S(721, cudaErrorTensorMemoryLeak, "a kernel ended without freeing its tensor memory") \
  S(800, cudaErrorNotPermitted, "the operation is not permitted here") \
  S(801, cudaErrorNotSupported, "this device or system does not support the operation") \
  S(802, cudaErrorSystemNotReady, "the system is not ready; on NVSwitch machines the fabric manager must run") \
  S(803, cudaErrorSystemDriverMismatch, "the kernel module and the driver library are of different versions") \
  S(804, cudaErrorCompatNotSupportedOnDevice, "the forward-compatibility driver does not support this GPU") \
  S(805, cudaErrorMpsConnectionFailed, "the MPS server could not be reached") \
  S(806, cudaErrorMpsRpcFailure, ) S(807, cudaErrorMpsServerNotReady, ) S(808, cudaErrorMpsMaxClientsReached, ) \
  S(809, cudaErrorMpsMaxConnectionsReached, ) \
  S(810, cudaErrorMpsClientTerminated, "the MPS server ended this client") \
  S(811, cudaErrorCdpNotSupported, ) S(812, cudaErrorCdpVersionMismatch, ) \
  S(900, cudaErrorStreamCaptureUnsupported, "this call is not allowed during a graph capture") \
  S(901, cudaErrorStreamCaptureInvalidated, "an earlier error spoiled this graph capture") \
  S(902, cudaErrorStreamCaptureMerge, "the call would merge two separate graph captures") \
  S(903, cudaErrorStreamCaptureUnmatched, "the capture did not begin in this stream") \
  S(904, cudaErrorStreamCaptureUnjoined, "a stream forked during the capture was never joined") \
  S(905, cudaErrorStreamCaptureIsolation, "the call would make a capture depend on work outside it") \
  S(906, cudaErrorStreamCaptureImplicit, "the legacy default stream was used during a graph capture") \
  S(907, cudaErrorCapturedEvent, "the event was last recorded inside a graph capture") \
  S(908, cudaErrorStreamCaptureWrongThread, "the capture must end in the thread that began it") \
  S(909, cudaErrorTimeout, "the wait timed out") \
  S(910, cudaErrorGraphExecUpdateFailure, "the graph changed in a way that an update cannot apply") \
  S(911, cudaErrorExternalDevice, "a device outside CUDA reported an error") \
  S(912, cudaErrorInvalidClusterSize, "the cluster size does not suit the kernel or the device") \
  S(913, cudaErrorFunctionNotLoaded, ) S(914, cudaErrorInvalidResourceType, ) \
  S(915, cudaErrorInvalidResourceConfiguration, ) \
  S(917, cudaErrorStreamDetached, "the stream is detached, as after its green context is destroyed") \
  S(918, cudaErrorGraphRecaptureFailure, "capturing the graph again failed") \
  S(919, cudaErrorFabricNotReady, "the GPU fabric is still starting; a later try may work") \
  S(999, cudaErrorUnknown, "the driver failed and gave no reason") \
  S(10000, cudaErrorApiFailureBase, )

// CUDA 13 removed 10, 12 and 15; older libraries still return them.
#define CUCHECK_CUFFT_ROWS(S) \
  S(0, CUFFT_SUCCESS, "no error") \
  S(1, CUFFT_INVALID_PLAN, "the plan was never made, or was destroyed") \
  S(2, CUFFT_ALLOC_FAILED, "cuFFT could not get memory for the plan") \
  S(3, CUFFT_INVALID_TYPE, "the transform type is not valid") \
  S(4, CUFFT_INVALID_VALUE, "a pointer or parameter is not valid") \
  S(5, CUFFT_INTERNAL_ERROR, "cuFFT or the driver failed internally") \
  S(6, CUFFT_EXEC_FAILED, "the transform could not be launched") \
  S(7, CUFFT_SETUP_FAILED, "cuFFT could not start") \
  S(8, CUFFT_INVALID_SIZE, "a transform size is not valid") \
  S(9, CUFFT_UNALIGNED_DATA, "the data is not aligned for its type") \
  S(10, CUFFT_INCOMPLETE_PARAMETER_LIST, "the call lacks a required parameter") \
  S(11, CUFFT_INVALID_DEVICE, "the plan belongs to another device") \
  S(12, CUFFT_PARSE_ERROR, "the plan database could not be read") \
  S(13, CUFFT_NO_WORKSPACE, "the plan has no work area") \
  S(14, CUFFT_NOT_IMPLEMENTED, "cuFFT does not implement this combination of parameters") \
  S(15, CUFFT_LICENSE_ERROR, "a cuFFT licence check failed") \
  S(16, CUFFT_NOT_SUPPORTED, "cuFFT does not support this combination of parameters") \
  S(17, CUFFT_MISSING_DEPENDENCY, "a library that cuFFT needs could not be loaded") \
  S(18, CUFFT_NVRTC_FAILURE, "cuFFT could not compile a kernel with NVRTC") \
  S(19, CUFFT_NVJITLINK_FAILURE, "cuFFT could not link a kernel with nvJitLink") \
  S(20, CUFFT_NVSHMEM_FAILURE, "a call from cuFFT to NVSHMEM failed")

#define CUCHECK_CUBLAS_ROWS(S) \
  S(0, CUBLAS_STATUS_SUCCESS, "no error") \
  S(1, CUBLAS_STATUS_NOT_INITIALIZED, "cuBLAS could not start, or the handle is not valid") \
  S(3, CUBLAS_STATUS_ALLOC_FAILED, "cuBLAS could not get memory") \
  S(7, CUBLAS_STATUS_INVALID_VALUE, "a size, leading dimension, stride or option is not valid") \
  S(8, CUBLAS_STATUS_ARCH_MISMATCH, "this GPU lacks a feature that the call needs") \
  S(11, CUBLAS_STATUS_MAPPING_ERROR, "a copy to or from the GPU failed") \
  S(13, CUBLAS_STATUS_EXECUTION_FAILED, "a cuBLAS kernel could not be run") \
  S(14, CUBLAS_STATUS_INTERNAL_ERROR, "cuBLAS or the driver failed internally") \
  S(15, CUBLAS_STATUS_NOT_SUPPORTED, "cuBLAS does not support this combination of types and options") \
  S(16, CUBLAS_STATUS_LICENSE_ERROR, "a cuBLAS licence check failed")

// The driver shares the runtime's numbers, and so its sentences.
#define CUCHECK_DRIVER_ROWS(S) \
  S(0, CUDA_SUCCESS, ) S(1, CUDA_ERROR_INVALID_VALUE, ) S(2, CUDA_ERROR_OUT_OF_MEMORY, ) \
  S(3, CUDA_ERROR_NOT_INITIALIZED, ) S(4, CUDA_ERROR_DEINITIALIZED, ) S(5, CUDA_ERROR_PROFILER_DISABLED, ) \
  S(6, CUDA_ERROR_PROFILER_NOT_INITIALIZED, ) S(7, CUDA_ERROR_PROFILER_ALREADY_STARTED, ) \
  S(8, CUDA_ERROR_PROFILER_ALREADY_STOPPED, ) S(34, CUDA_ERROR_STUB_LIBRARY, ) \
  S(36, CUDA_ERROR_CALL_REQUIRES_NEWER_DRIVER, ) S(46, CUDA_ERROR_DEVICE_UNAVAILABLE, ) \
  S(47, CUDA_ERROR_MULTICAST_RESOURCE_FULL, ) \
  S(100, CUDA_ERROR_NO_DEVICE, ) S(101, CUDA_ERROR_INVALID_DEVICE, ) S(102, CUDA_ERROR_DEVICE_NOT_LICENSED, ) \
  S(200, CUDA_ERROR_INVALID_IMAGE, ) S(201, CUDA_ERROR_INVALID_CONTEXT, ) \
  S(202, CUDA_ERROR_CONTEXT_ALREADY_CURRENT, ) S(205, CUDA_ERROR_MAP_FAILED, ) S(206, CUDA_ERROR_UNMAP_FAILED, ) \
  S(207, CUDA_ERROR_ARRAY_IS_MAPPED, ) S(208, CUDA_ERROR_ALREADY_MAPPED, ) S(209, CUDA_ERROR_NO_BINARY_FOR_GPU, ) \
  S(210, CUDA_ERROR_ALREADY_ACQUIRED, ) S(211, CUDA_ERROR_NOT_MAPPED, ) S(212, CUDA_ERROR_NOT_MAPPED_AS_ARRAY, ) \
  S(213, CUDA_ERROR_NOT_MAPPED_AS_POINTER, ) S(214, CUDA_ERROR_ECC_UNCORRECTABLE, ) \
  S(215, CUDA_ERROR_UNSUPPORTED_LIMIT, ) S(216, CUDA_ERROR_CONTEXT_ALREADY_IN_USE, ) \
  S(217, CUDA_ERROR_PEER_ACCESS_UNSUPPORTED, ) S(218, CUDA_ERROR_INVALID_PTX, ) \
  S(219, CUDA_ERROR_INVALID_GRAPHICS_CONTEXT, ) S(220, CUDA_ERROR_NVLINK_UNCORRECTABLE, ) \
  S(221, CUDA_ERROR_JIT_COMPILER_NOT_FOUND, ) S(222, CUDA_ERROR_UNSUPPORTED_PTX_VERSION, ) \
  S(223, CUDA_ERROR_JIT_COMPILATION_DISABLED, ) S(224, CUDA_ERROR_UNSUPPORTED_EXEC_AFFINITY, ) \
  S(225, CUDA_ERROR_UNSUPPORTED_DEVSIDE_SYNC, ) S(226, CUDA_ERROR_CONTAINED, ) \
  S(227, CUDA_ERROR_INSUFFICIENT_LOADER_VERSION, ) S(300, CUDA_ERROR_INVALID_SOURCE, ) \
  S(301, CUDA_ERROR_FILE_NOT_FOUND, ) S(302, CUDA_ERROR_SHARED_OBJECT_SYMBOL_NOT_FOUND, ) \
  S(303, CUDA_ERROR_SHARED_OBJECT_INIT_FAILED, ) S(304, CUDA_ERROR_OPERATING_SYSTEM, ) \
  S(400, CUDA_ERROR_INVALID_HANDLE, ) S(401, CUDA_ERROR_ILLEGAL_STATE, ) S(402, CUDA_ERROR_LOSSY_QUERY, ) \
  S(500, CUDA_ERROR_NOT_FOUND, ) S(600, CUDA_ERROR_NOT_READY, ) S(700, CUDA_ERROR_ILLEGAL_ADDRESS, ) \
  S(701, CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES, ) S(702, CUDA_ERROR_LAUNCH_TIMEOUT, ) \
  S(703, CUDA_ERROR_LAUNCH_INCOMPATIBLE_TEXTURING, ) S(704, CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED, ) \
  S(705, CUDA_ERROR_PEER_ACCESS_NOT_ENABLED, ) S(708, CUDA_ERROR_PRIMARY_CONTEXT_ACTIVE, ) \
  S(709, CUDA_ERROR_CONTEXT_IS_DESTROYED, ) S(710, CUDA_ERROR_ASSERT, ) S(711, CUDA_ERROR_TOO_MANY_PEERS, ) \
  S(712, CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED, ) S(713, CUDA_ERROR_HOST_MEMORY_NOT_REGISTERED, ) \
  S(714, CUDA_ERROR_HARDWARE_STACK_ERROR, ) S(715, CUDA_ERROR_ILLEGAL_INSTRUCTION, ) \
  S(716, CUDA_ERROR_MISALIGNED_ADDRESS, ) S(717, CUDA_ERROR_INVALID_ADDRESS_SPACE, ) S(718, CUDA_ERROR_INVALID_PC, ) \
  S(719, CUDA_ERROR_LAUNCH_FAILED, ) S(720, CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE, ) \
  S(721, CUDA_ERROR_TENSOR_MEMORY_LEAK, ) S(800, CUDA_ERROR_NOT_PERMITTED, ) S(801, CUDA_ERROR_NOT_SUPPORTED, ) \
  S(802, CUDA_ERROR_SYSTEM_NOT_READY, ) S(803, CUDA_ERROR_SYSTEM_DRIVER_MISMATCH, ) \
  S(804, CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE, ) S(805, CUDA_ERROR_MPS_CONNECTION_FAILED, ) \
  S(806, CUDA_ERROR_MPS_RPC_FAILURE, ) S(807, CUDA_ERROR_MPS_SERVER_NOT_READY, ) \
  S(808, CUDA_ERROR_MPS_MAX_CLIENTS_REACHED, ) S(809, CUDA_ERROR_MPS_MAX_CONNECTIONS_REACHED, ) \
  S(810, CUDA_ERROR_MPS_CLIENT_TERMINATED, ) S(811, CUDA_ERROR_CDP_NOT_SUPPORTED, ) \
  S(812, CUDA_ERROR_CDP_VERSION_MISMATCH, ) S(900, CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED, ) \
  S(901, CUDA_ERROR_STREAM_CAPTURE_INVALIDATED, ) S(902, CUDA_ERROR_STREAM_CAPTURE_MERGE, ) \
  S(903, CUDA_ERROR_STREAM_CAPTURE_UNMATCHED, ) S(904, CUDA_ERROR_STREAM_CAPTURE_UNJOINED, ) \
  S(905, CUDA_ERROR_STREAM_CAPTURE_ISOLATION, ) S(906, CUDA_ERROR_STREAM_CAPTURE_IMPLICIT, ) \
  S(907, CUDA_ERROR_CAPTURED_EVENT, ) S(908, CUDA_ERROR_STREAM_CAPTURE_WRONG_THREAD, ) S(909, CUDA_ERROR_TIMEOUT, ) \
  S(910, CUDA_ERROR_GRAPH_EXEC_UPDATE_FAILURE, ) S(911, CUDA_ERROR_EXTERNAL_DEVICE, ) \
  S(912, CUDA_ERROR_INVALID_CLUSTER_SIZE, ) S(913, CUDA_ERROR_FUNCTION_NOT_LOADED, ) \
  S(914, CUDA_ERROR_INVALID_RESOURCE_TYPE, ) S(915, CUDA_ERROR_INVALID_RESOURCE_CONFIGURATION, ) \
  S(916, CUDA_ERROR_KEY_ROTATION, ) S(917, CUDA_ERROR_STREAM_DETACHED, ) S(918, CUDA_ERROR_GRAPH_RECAPTURE_FAILURE, ) \
  S(919, CUDA_ERROR_FABRIC_NOT_READY, ) S(999, CUDA_ERROR_UNKNOWN, )

#define CUCHECK_CURAND_ROWS(S) \
  S(0, CURAND_STATUS_SUCCESS, ) S(100, CURAND_STATUS_VERSION_MISMATCH, ) S(101, CURAND_STATUS_NOT_INITIALIZED, ) \
  S(102, CURAND_STATUS_ALLOCATION_FAILED, ) S(103, CURAND_STATUS_TYPE_ERROR, ) S(104, CURAND_STATUS_OUT_OF_RANGE, ) \
  S(105, CURAND_STATUS_LENGTH_NOT_MULTIPLE, ) S(106, CURAND_STATUS_DOUBLE_PRECISION_REQUIRED, ) \
  S(201, CURAND_STATUS_LAUNCH_FAILURE, ) S(202, CURAND_STATUS_PREEXISTING_FAILURE, ) \
  S(203, CURAND_STATUS_INITIALIZATION_FAILED, ) S(204, CURAND_STATUS_ARCH_MISMATCH, ) \
  S(999, CURAND_STATUS_INTERNAL_ERROR, )

#define CUCHECK_CUSPARSE_ROWS(S) \
  S(0, CUSPARSE_STATUS_SUCCESS, ) S(1, CUSPARSE_STATUS_NOT_INITIALIZED, ) S(2, CUSPARSE_STATUS_ALLOC_FAILED, ) \
  S(3, CUSPARSE_STATUS_INVALID_VALUE, ) S(4, CUSPARSE_STATUS_ARCH_MISMATCH, ) S(5, CUSPARSE_STATUS_MAPPING_ERROR, ) \
  S(6, CUSPARSE_STATUS_EXECUTION_FAILED, ) S(7, CUSPARSE_STATUS_INTERNAL_ERROR, ) \
  S(8, CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED, ) S(9, CUSPARSE_STATUS_ZERO_PIVOT, ) \
  S(10, CUSPARSE_STATUS_NOT_SUPPORTED, ) S(11, CUSPARSE_STATUS_INSUFFICIENT_RESOURCES, )

#define CUCHECK_CUSOLVER_ROWS(S) \
  S(0, CUSOLVER_STATUS_SUCCESS, ) S(1, CUSOLVER_STATUS_NOT_INITIALIZED, ) S(2, CUSOLVER_STATUS_ALLOC_FAILED, ) \
  S(3, CUSOLVER_STATUS_INVALID_VALUE, ) S(4, CUSOLVER_STATUS_ARCH_MISMATCH, ) S(5, CUSOLVER_STATUS_MAPPING_ERROR, ) \
  S(6, CUSOLVER_STATUS_EXECUTION_FAILED, ) S(7, CUSOLVER_STATUS_INTERNAL_ERROR, ) \
  S(8, CUSOLVER_STATUS_MATRIX_TYPE_NOT_SUPPORTED, ) S(9, CUSOLVER_STATUS_NOT_SUPPORTED, ) \
  S(10, CUSOLVER_STATUS_ZERO_PIVOT, ) S(11, CUSOLVER_STATUS_INVALID_LICENSE, ) \
  S(12, CUSOLVER_STATUS_IRS_PARAMS_NOT_INITIALIZED, ) S(13, CUSOLVER_STATUS_IRS_PARAMS_INVALID, ) \
  S(14, CUSOLVER_STATUS_IRS_PARAMS_INVALID_PREC, ) S(15, CUSOLVER_STATUS_IRS_PARAMS_INVALID_REFINE, ) \
  S(16, CUSOLVER_STATUS_IRS_PARAMS_INVALID_MAXITER, ) S(20, CUSOLVER_STATUS_IRS_INTERNAL_ERROR, ) \
  S(21, CUSOLVER_STATUS_IRS_NOT_SUPPORTED, ) S(22, CUSOLVER_STATUS_IRS_OUT_OF_RANGE, ) \
  S(23, CUSOLVER_STATUS_IRS_NRHS_NOT_SUPPORTED_FOR_REFINE_GMRES, ) S(25, CUSOLVER_STATUS_IRS_INFOS_NOT_INITIALIZED, ) \
  S(26, CUSOLVER_STATUS_IRS_INFOS_NOT_DESTROYED, ) S(30, CUSOLVER_STATUS_IRS_MATRIX_SINGULAR, ) \
  S(31, CUSOLVER_STATUS_INVALID_WORKSPACE, )

#define CUCHECK_NVRTC_ROWS(S) \
  S(0, NVRTC_SUCCESS, ) S(1, NVRTC_ERROR_OUT_OF_MEMORY, ) S(2, NVRTC_ERROR_PROGRAM_CREATION_FAILURE, ) \
  S(3, NVRTC_ERROR_INVALID_INPUT, ) S(4, NVRTC_ERROR_INVALID_PROGRAM, ) S(5, NVRTC_ERROR_INVALID_OPTION, ) \
  S(6, NVRTC_ERROR_COMPILATION, ) S(7, NVRTC_ERROR_BUILTIN_OPERATION_FAILURE, ) \
  S(8, NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION, ) S(9, NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION, ) \
  S(10, NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID, ) S(11, NVRTC_ERROR_INTERNAL_ERROR, ) \
  S(12, NVRTC_ERROR_TIME_FILE_WRITE_FAILED, ) S(13, NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED, ) \
  S(14, NVRTC_ERROR_PCH_CREATE_HEAP_EXHAUSTED, ) S(15, NVRTC_ERROR_PCH_CREATE, ) S(16, NVRTC_ERROR_CANCELLED, ) \
  S(17, NVRTC_ERROR_TIME_TRACE_FILE_WRITE_FAILED, ) S(18, NVRTC_ERROR_BUSY, )

#define CUCHECK_NCCL_ROWS(S) \
  S(0, ncclSuccess, ) S(1, ncclUnhandledCudaError, ) S(2, ncclSystemError, ) S(3, ncclInternalError, ) \
  S(4, ncclInvalidArgument, ) S(5, ncclInvalidUsage, ) S(6, ncclRemoteError, ) S(7, ncclInProgress, ) \
  S(8, ncclTimeout, )

// 1 to 14 are cuDNN 8's; cuDNN 9 starts at 1001.
#define CUCHECK_CUDNN_ROWS(S) \
  S(0, CUDNN_STATUS_SUCCESS, ) S(1, CUDNN_STATUS_NOT_INITIALIZED, ) S(2, CUDNN_STATUS_ALLOC_FAILED, ) \
  S(3, CUDNN_STATUS_BAD_PARAM, ) S(4, CUDNN_STATUS_INTERNAL_ERROR, ) S(5, CUDNN_STATUS_INVALID_VALUE, ) \
  S(6, CUDNN_STATUS_ARCH_MISMATCH, ) S(7, CUDNN_STATUS_MAPPING_ERROR, ) S(8, CUDNN_STATUS_EXECUTION_FAILED, ) \
  S(9, CUDNN_STATUS_NOT_SUPPORTED, ) S(10, CUDNN_STATUS_LICENSE_ERROR, ) \
  S(11, CUDNN_STATUS_RUNTIME_PREREQUISITE_MISSING, ) S(12, CUDNN_STATUS_RUNTIME_IN_PROGRESS, ) \
  S(13, CUDNN_STATUS_RUNTIME_FP_OVERFLOW, ) S(14, CUDNN_STATUS_VERSION_MISMATCH, ) \
  S(1001, CUDNN_STATUS_NOT_INITIALIZED, ) S(1002, CUDNN_STATUS_SUBLIBRARY_VERSION_MISMATCH, ) \
  S(1003, CUDNN_STATUS_SERIALIZATION_VERSION_MISMATCH, ) S(1004, CUDNN_STATUS_DEPRECATED, ) \
  S(1005, CUDNN_STATUS_LICENSE_ERROR, ) S(1006, CUDNN_STATUS_RUNTIME_IN_PROGRESS, ) \
  S(1007, CUDNN_STATUS_RUNTIME_FP_OVERFLOW, ) S(1008, CUDNN_STATUS_SUBLIBRARY_LOADING_FAILED, ) \
  S(2000, CUDNN_STATUS_BAD_PARAM, ) S(2001, CUDNN_STATUS_INVALID_VALUE, ) \
  S(2002, CUDNN_STATUS_BAD_PARAM_NULL_POINTER, ) S(2003, CUDNN_STATUS_BAD_PARAM_MISALIGNED_POINTER, ) \
  S(2004, CUDNN_STATUS_BAD_PARAM_NOT_FINALIZED, ) S(2005, CUDNN_STATUS_BAD_PARAM_OUT_OF_BOUND, ) \
  S(2006, CUDNN_STATUS_BAD_PARAM_SIZE_INSUFFICIENT, ) S(2007, CUDNN_STATUS_BAD_PARAM_STREAM_MISMATCH, ) \
  S(2008, CUDNN_STATUS_BAD_PARAM_SHAPE_MISMATCH, ) S(2009, CUDNN_STATUS_BAD_PARAM_DUPLICATED_ENTRIES, ) \
  S(2010, CUDNN_STATUS_BAD_PARAM_ATTRIBUTE_TYPE, ) S(2011, CUDNN_STATUS_BAD_PARAM_CUDA_GRAPH_MISMATCH, ) \
  S(2012, CUDNN_STATUS_BAD_PARAM_DESCRIPTOR_TYPE, ) S(3000, CUDNN_STATUS_NOT_SUPPORTED, ) \
  S(3001, CUDNN_STATUS_NOT_SUPPORTED_GRAPH_PATTERN, ) S(3002, CUDNN_STATUS_NOT_SUPPORTED_SHAPE, ) \
  S(3003, CUDNN_STATUS_NOT_SUPPORTED_DATA_TYPE, ) S(3004, CUDNN_STATUS_NOT_SUPPORTED_LAYOUT, ) \
  S(3005, CUDNN_STATUS_NOT_SUPPORTED_INCOMPATIBLE_CUDA_DRIVER, ) \
  S(3006, CUDNN_STATUS_NOT_SUPPORTED_INCOMPATIBLE_CUDART, ) S(3007, CUDNN_STATUS_NOT_SUPPORTED_ARCH_MISMATCH, ) \
  S(3008, CUDNN_STATUS_NOT_SUPPORTED_RUNTIME_PREREQUISITE_MISSING, ) \
  S(3009, CUDNN_STATUS_NOT_SUPPORTED_SUBLIBRARY_UNAVAILABLE, ) \
  S(3010, CUDNN_STATUS_NOT_SUPPORTED_SHARED_MEMORY_INSUFFICIENT, ) S(3011, CUDNN_STATUS_NOT_SUPPORTED_PADDING, ) \
  S(3012, CUDNN_STATUS_NOT_SUPPORTED_BAD_LAUNCH_PARAM, ) S(3013, CUDNN_STATUS_NOT_SUPPORTED_CUDA_GRAPH_NATIVE_API, ) \
  S(3014, CUDNN_STATUS_NOT_SUPPORTED_INVALID_DYNAMIC_SHAPE, ) S(4000, CUDNN_STATUS_INTERNAL_ERROR, ) \
  S(4001, CUDNN_STATUS_INTERNAL_ERROR_COMPILATION_FAILED, ) S(4002, CUDNN_STATUS_INTERNAL_ERROR_UNEXPECTED_VALUE, ) \
  S(4003, CUDNN_STATUS_INTERNAL_ERROR_HOST_ALLOCATION_FAILED, ) \
  S(4004, CUDNN_STATUS_INTERNAL_ERROR_DEVICE_ALLOCATION_FAILED, ) \
  S(4005, CUDNN_STATUS_INTERNAL_ERROR_BAD_LAUNCH_PARAM, ) \
  S(4006, CUDNN_STATUS_INTERNAL_ERROR_TEXTURE_CREATION_FAILED, ) S(5000, CUDNN_STATUS_EXECUTION_FAILED, ) \
  S(5001, CUDNN_STATUS_EXECUTION_FAILED_CUDA_DRIVER, ) S(5002, CUDNN_STATUS_EXECUTION_FAILED_CUBLAS, ) \
  S(5003, CUDNN_STATUS_EXECUTION_FAILED_CUDART, ) S(5004, CUDNN_STATUS_EXECUTION_FAILED_CURAND, )
// clang-format on

// ---- src/status.h ----
// From a status to its name, its sentence and its consequences.

#define CUCHECK_LIBRARY_ID(id, ...) id,
typedef enum { CUCHECK_LIBRARIES(CUCHECK_LIBRARY_ID) CUCHECK_LIBRARY_COUNT } cucheck_library;

CUCHECK_COLD const char *cucheck_next_string(const char *string) {
  return string + strlen(string) + 1;
}

// Rows are three strings each, end to end, which needs no relocations. A library's first row has no
// number: it holds the library's two names. Its second is the answer for an unknown number.
#define CUCHECK_STATUS_ROW(code, name, text) #code "\0" #name "\0" text "\0"
#define CUCHECK_LIBRARY_ROWS(id, key, title, type, success, guard, rows) \
  "\0" #key "\0" title "\0?\0unknown " title \
  " status\0cucheck does not know this status; a newer " title \
  " may have added it\0" rows(CUCHECK_STATUS_ROW)

CUCHECK_COLD const char *cucheck_next_row(const char *row) {
  return cucheck_next_string(cucheck_next_string(cucheck_next_string(row)));
}

CUCHECK_COLD const char *cucheck_library_row(int library) {
  CUCHECK_EXTENSION static const char rows[] CUCHECK_TABLE =
      CUCHECK_LIBRARIES(CUCHECK_LIBRARY_ROWS);
  const char *row = rows;
  while (*row || library--)
    row = cucheck_next_row(row);
  return row;
}

CUCHECK_COLD const char *cucheck_name(int library, int code) {
  const char *unknown = cucheck_next_row(cucheck_library_row(library));
  for (const char *row = cucheck_next_row(unknown); *row; row = cucheck_next_row(row))
    if (strtol(row, NULL, 10) == code) return cucheck_next_string(row);
  return cucheck_next_string(unknown);
}

CUCHECK_COLD const char *cucheck_text(int library, int code) {
  const char *text = cucheck_next_string(cucheck_name(library, code));
  if (!*text && library == CUCHECK_DRIVER) {
    const char *twin = cucheck_name(CUCHECK_CUDA, code);
    if (*twin == 'c') text = cucheck_next_string(twin);
  }
  return *text ? text : code ? "the call failed" : "no error";
}

#define CUCHECK_STATUS_FUNCTIONS(id, key, ...) \
  CUCHECK_INLINE const char *cucheck_##key##_name(int status) { return cucheck_name(id, status); } \
  CUCHECK_INLINE const char *cucheck_##key##_text(int status) { return cucheck_text(id, status); }
CUCHECK_LIBRARIES(CUCHECK_STATUS_FUNCTIONS)

// The predicates below take a runtime or driver status.
CUCHECK_COLD int cucheck_is_kernel_fault(int code) {
  return code == 700 || code == 702 || code == 710 || (code >= 714 && code <= 719) || code == 721;
}

CUCHECK_COLD int cucheck_is_fatal(int code) {
  return cucheck_is_kernel_fault(code) || code == 214 || code == 220 || code == 226 ||
         code == 810 || code == 911;
}

CUCHECK_COLD int cucheck_is_startup_failure(int code) {
  return code == 3 || code == 34 || code == 35 || code == 46 || code == 100 ||
         (code >= 802 && code <= 805);
}

CUCHECK_COLD int cucheck_is_out_of_memory(int library, int code) {
  const char *name = cucheck_name(library, code);
  return (library == CUCHECK_CUDA || library == CUCHECK_DRIVER)
             ? code == 2
             : strstr(name, "ALLOC") && !strstr(name, "HOST");
}

// ---- src/report.h ----
// The structured report that findings fill, writers render and a handler receives.

// In the order they are written: why, what state the program is in, what to do.
typedef enum {
  CUCHECK_CAUSE,
  CUCHECK_SUSPECT,
  CUCHECK_NOTE,
  CUCHECK_STATE,
  CUCHECK_NEXT
} cucheck_kind;

typedef enum { CUCHECK_UNKNOWN, CUCHECK_USABLE, CUCHECK_UNAVAILABLE, CUCHECK_LOST } cucheck_state;

typedef struct {
  cucheck_kind kind;
  const char *id; // stable, unlike the text
  char text[512];
} cucheck_finding;

typedef struct {
  char file[512];
  int line;
  char expression[384];
  int library, code; // a cucheck_library and its status
  const char *name, *message;
  int stops; // 0 if the program goes on after the report
  cucheck_state state;
  int device, rank; // -1 if unknown
  int process;
  char host[65];
  int finding_count, findings_omitted;
  cucheck_finding findings[24];
} cucheck_report;

typedef void (*cucheck_handler)(const cucheck_report *report, const char *text, void *user);

CUCHECK_COLD void cucheck_begin_report(cucheck_report *report, const char *file, int line,
                                       const char *expression, int library, int code) {
  memset(report, 0, sizeof *report);
  cucheck_copy(report->file, sizeof report->file, file, 1);
  cucheck_copy(report->expression, sizeof report->expression, expression, 0);
  report->line = line;
  report->library = library;
  report->code = code;
  report->name = cucheck_name(library, code);
  report->message = cucheck_text(library, code);
  report->stops = 1;
  report->device = report->rank = -1;
}

// Adds a finding after the others of its kind, unless the report already says it.
CUCHECK_COLD CUCHECK_PRINTF(4, 5) void cucheck_say(cucheck_report *report, cucheck_kind kind,
                                                   const char *id, const char *format, ...) {
  cucheck_finding finding = {kind, id, {0}}, *all = report->findings;
  va_list values;
  va_start(values, format);
  cucheck_vappend(finding.text, sizeof finding.text, format, values);
  va_end(values);
  for (int i = 0; i < report->finding_count; i++)
    if (!strcmp(all[i].text, finding.text)) return;
  if (report->finding_count == CUCHECK_COUNT(report->findings)) {
    report->findings_omitted++;
    return;
  }
  int at = report->finding_count++;
  for (; at && all[at - 1].kind > kind; at--)
    all[at] = all[at - 1];
  all[at] = finding;
}

// ---- src/writer.h ----
// Renders a report as text or as one line of JSON. Users' text is escaped in both.

typedef enum { CUCHECK_PLAIN, CUCHECK_COLOUR, CUCHECK_JSON } cucheck_format;

typedef struct {
  cucheck_format format;
  char text[16384];
} cucheck_page;

// The length of the printable UTF-8 character at `s`, or 0.
CUCHECK_COLD int cucheck_printable(const unsigned char *s) {
  if (*s < 0x80) return *s >= ' ' && *s != 0x7f;
  int length = *s >= 0xf8 || *s < 0xc0 ? 0 : *s >= 0xf0 ? 4 : *s >= 0xe0 ? 3 : 2;
  unsigned value = *s & (0x7fU >> length);
  for (int i = 1; i < length; i++) {
    if ((s[i] & 0xc0) != 0x80) return 0;
    value = value << 6 | (s[i] & 0x3fU);
  }
  unsigned least = length == 2 ? 0xa0 : length == 3 ? 0x800 : 0x10000;
  return value < least || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff) ? 0 : length;
}

// `before` is the writer's own; `text` is escaped, and in JSON quoted.
CUCHECK_COLD void cucheck_put(cucheck_page *page, const char *before, const char *text) {
  int json = page->format == CUCHECK_JSON;
  CUCHECK_APPEND(page->text, "%s%s", before, json ? "\"" : "");
  for (const unsigned char *s = (const unsigned char *)text; *s;) {
    int length = cucheck_printable(s);
    while (length && s[length] >= ' ' && s[length] < 0x7f && s[length] != '"' && s[length] != '\\')
      length++;
    if (length)
      CUCHECK_APPEND(page->text, "%s%.*s", json && strchr("\"\\", *s) ? "\\" : "", length,
                     (const char *)s);
    else if (json)
      CUCHECK_APPEND(page->text, "\\u%04x", *s < 0x80 ? *s : 0xfffdU);
    else
      CUCHECK_APPEND(page->text, "\\x%02x", *s);
    s += length ? length : 1;
  }
  if (json) CUCHECK_APPEND(page->text, "\"");
}

// Returns how many were left out. A finding is begun only if it would fit with every byte escaped.
CUCHECK_COLD int cucheck_put_findings(cucheck_page *page, const cucheck_report *report) {
  static const char kinds[][8] = {"cause", "suspect", "note", "state", "next"};
  int i = 0;
  for (; i < report->finding_count &&
         strlen(page->text) + 7 * sizeof *report->findings < sizeof page->text;
       i++) {
    const cucheck_finding *finding = &report->findings[i];
    const char *kind = kinds[finding->kind];
    if (page->format == CUCHECK_JSON) {
      CUCHECK_APPEND(page->text, "%s{\"kind\":\"%s\",\"id\":\"%s\"", i ? "," : "", kind,
                     finding->id);
      cucheck_put(page, ",\"text\":", finding->text);
      CUCHECK_APPEND(page->text, "}");
    } else {
      cucheck_words label = {{0}};
      if (!i || finding[-1].kind != finding->kind) CUCHECK_APPEND(label.text, "%s:", kind);
      CUCHECK_APPEND(page->text,
                     page->format == CUCHECK_COLOUR ? "\n  \33[1m%-9s\33[0m" : "\n  %-9s",
                     label.text);
      cucheck_put(page, "", finding->text);
    }
  }
  return report->finding_count - i + report->findings_omitted;
}

CUCHECK_COLD void cucheck_write_json(cucheck_page *page, const cucheck_report *report) {
  static const char states[][12] = {"unknown", "usable", "unavailable", "lost"};
  cucheck_put(page, "{\"version\":1,\"severity\":", report->stops ? "error" : "warning");
  cucheck_put(page, ",\"file\":", report->file);
  CUCHECK_APPEND(page->text, ",\"line\":%d", report->line);
  cucheck_put(page, ",\"expression\":", report->expression);
  CUCHECK_APPEND(page->text, ",\"library\":\"%s\",\"code\":%d,\"name\":\"%s\"",
                 cucheck_library_row(report->library) + 1, report->code, report->name);
  cucheck_put(page, ",\"message\":", report->message);
  CUCHECK_APPEND(page->text, ",\"state\":\"%s\",\"device\":%d,\"rank\":%d,\"process\":%d",
                 states[report->state], report->device, report->rank, report->process);
  cucheck_put(page, ",\"host\":", report->host);
  CUCHECK_APPEND(page->text, ",\"findings\":[");
  int omitted = cucheck_put_findings(page, report);
  CUCHECK_APPEND(page->text, "],\"findings_omitted\":%d}\n", omitted);
}

CUCHECK_COLD void cucheck_write_text(cucheck_page *page, const cucheck_report *report) {
  int colour = page->format == CUCHECK_COLOUR;
  cucheck_put(page, colour ? "\33[1m" : "", report->file);
  if (report->line) CUCHECK_APPEND(page->text, ":%d", report->line);
  CUCHECK_APPEND(page->text, ": %s%s:%s %s", colour ? (report->stops ? "\33[31m" : "\33[35m") : "",
                 report->stops ? "error" : "warning", colour ? "\33[0m" : "", report->name);
  if (report->code) CUCHECK_APPEND(page->text, " (%d)", report->code);
  cucheck_put(page, ": ", report->message);
  if (*report->expression) cucheck_put(page, "\n    ", report->expression);
  int omitted = cucheck_put_findings(page, report);
  if (omitted) CUCHECK_APPEND(page->text, "\n           ... and %d more", omitted);
  if (report->rank >= 0) {
    CUCHECK_APPEND(page->text, "\n  from:    rank %d, process %d", report->rank, report->process);
    cucheck_put(page, " on ", report->host);
  }
  CUCHECK_APPEND(page->text, "\n");
}

CUCHECK_COLD void cucheck_write(cucheck_page *page, const cucheck_report *report,
                                cucheck_format format) {
  page->format = format;
  page->text[0] = 0;
  if (format == CUCHECK_JSON)
    cucheck_write_json(page, report);
  else
    cucheck_write_text(page, report);
}

// ---- src/settings.h ----
// The environment's say in a report.

// Whether the variable is one of the words in `yes`. One in neither list gets a note. Lists end
// with an empty word.
CUCHECK_COLD int cucheck_setting(cucheck_report *report, const char *name, const char *yes,
                                 const char *no) {
  const char *value = getenv(name);
  if (!value || cucheck_setting_is(value, "")) return 0;
  for (const char *word = yes; *word; word = cucheck_next_string(word))
    if (cucheck_setting_is(value, word)) return 1;
  for (const char *word = no; *word; word = cucheck_next_string(word))
    if (cucheck_setting_is(value, word)) return 0;
  cucheck_say(report, CUCHECK_NOTE, "bad_setting", "%s=%.40s was ignored: it takes %s or %s", name,
              value, yes, no);
  return 0;
}

CUCHECK_COLD cucheck_format cucheck_choose_format(cucheck_report *report, int terminal) {
  const char *no_colour = getenv("NO_COLOR"), *term = getenv("TERM");
  if (cucheck_setting(report, "CUCHECK_FORMAT", "json\0", "text\0")) return CUCHECK_JSON;
  return terminal && !(no_colour && *no_colour) && !(term && !strcmp(term, "dumb")) ? CUCHECK_COLOUR
                                                                                    : CUCHECK_PLAIN;
}

// ---- src/facts.h ----
// What probes measure and findings read. Plain data, so a test can construct what no one GPU can
// produce.

// When the check saw the status.
typedef enum {
  CUCHECK_IN_CALL,     // the expression returned it
  CUCHECK_IN_LAUNCH,   // the expression left it in the last-error slot
  CUCHECK_LEFT_OVER,   // it was in that slot before the expression ran
  CUCHECK_LAST_ERROR,  // the expression was cudaGetLastError or cudaPeekAtLastError
  CUCHECK_STORED,      // the expression was a variable
  CUCHECK_WAIT_BEFORE, // from the wait before the expression, or at a checkpoint
  CUCHECK_WAIT_AFTER
} cucheck_moment;

// What a check waits for.
typedef enum { CUCHECK_NO_WAIT, CUCHECK_STREAM, CUCHECK_DEVICE } cucheck_scope;

// In rising order of suspicion. CUCHECK_NOWHERE is weak evidence, since the memory may have been
// freed afterwards.
typedef enum {
  CUCHECK_REACHABLE,
  CUCHECK_AT_END, // of an allocation, where a freed one may have begun
  CUCHECK_NOWHERE,
  CUCHECK_HOST_OR_FREED,
  CUCHECK_NULL,
  CUCHECK_HOST,
  CUCHECK_NO_ACCESS
} cucheck_place;

typedef struct {
  uintptr_t address, base; // base and size are the allocation's, or 0
  size_t size;
  cucheck_place place;
  int owner;  // the device that holds it
  int mapped; // 1 if the range may be mapped in pieces, or go on in a neighbour
} cucheck_pointer;

// A launch that was checked. Its text is copied, since the library that made it may be unloaded
// before a report.
typedef struct {
  unsigned long long number; // among its device's launches, from 1
  int device, line, argument_count, pointer_count;
  int is_literal; // in the history only: `text` holds the whole site, and `file` and `line` are not
                  // set
  uintptr_t pointers[16];
  int positions[16];
  char file[160], text[384];
} cucheck_launch;

typedef struct {
  cucheck_launch launch;
  cucheck_pointer pointers[16];
  int weight, latest;
} cucheck_suspect;

typedef struct {
  char call[48], reason[200];
} cucheck_log_entry;

typedef struct {
  cucheck_moment moment;
  cucheck_scope clean_before; // what was waited for, without error, just before the expression
  int health;       // what the runtime said to a harmless call afterwards; -1 if it was not asked
  int lost_earlier; // a fatal status that an earlier report gave
  int has_context, forked, launches_block, under_command;
  int device, device_count, capability, driver_version, runtime_version;
  size_t free_memory, total_memory;
  const char *architectures;   // of the file that holds the check, as "750,900"; may be empty
  const char *visible_devices; // NULL if unset
  char device_name[256],
      program[128]; // the program's name, then its arguments, each ended by a NUL
  cucheck_log_entry log;
  char clean_file[160];
  int clean_line, suspect_count;
  unsigned long long launches_since;
  cucheck_suspect suspects[3];
} cucheck_facts;

// Wider than dim3, so that a count which would wrap in one is seen whole.
typedef struct {
  long long side[3];
} cucheck_extent;

typedef struct {
  cucheck_extent grid, block;
  long long shared;
} cucheck_shape;

typedef struct {
  int grid[3], block[3], threads, registers, shared_opt_in;                        // the device's
  int kernel_threads, kernel_registers, static_shared, dynamic_shared, cluster[3]; // the kernel's
} cucheck_limits;

// ---- src/site.h ----
// A site is one literal: a dot for each library, then file, line, text and architectures. A failing
// check passes it with as many dots skipped as its library's number, which costs no instruction.

typedef struct {
  const char *file, *text;
  int line;
} cucheck_site;

CUCHECK_COLD cucheck_site cucheck_read_site(const char *literal) {
  const char *file = strchr(literal, ':') + 1, *digit = cucheck_next_string(file);
  cucheck_site site = {file, cucheck_next_string(digit), 0};
  for (; *digit >= '0' && *digit <= '9'; digit++)
    site.line = site.line * 10 + (*digit - '0');
  return site;
}

// ---- src/shared_state.h ----
// What all files and linked libraries of a process share: the handler, and the launches since the
// last clean wait.

enum { CUCHECK_HISTORY = 64, CUCHECK_DEVICES = 64 };

typedef struct {
  long lock, stopping, probing;
  cucheck_handler handler;
  void *user;
  unsigned long long handlers_entered; // and not left by returning
  int lost;                            // the first fatal status reported
  unsigned long long stopping_thread, failures, recorded;
  struct {
    unsigned long long launched, finished;
    char clean_file[160];
    int clean_line;
  } devices[CUCHECK_DEVICES];
  struct {
    unsigned long long thread;
    unsigned position;
  } log_readers[61];
  cucheck_launch launches[CUCHECK_HISTORY];
} cucheck_shared_state;

// The number changes with the layout, so libraries built with different versions never misread each
// other's.
#ifdef __ELF__ // after a plain declaration, mingw-w64 ignores selectany in C
extern cucheck_shared_state cucheck_shared_1;
#endif
CUCHECK_PROCESS_WIDE cucheck_shared_state cucheck_shared_1 CUCHECK_ZERO;

// Held for a few copies at a time. One that is never released was inherited through a fork, and is
// taken over.
CUCHECK_COLD cucheck_shared_state *cucheck_lock(void) {
  for (time_t start = 0; !cucheck_try_lock(&cucheck_shared_1.lock); cucheck_yield()) {
    if (!start) start = time(NULL);
    if (time(NULL) - start > 2) break;
  }
  return &cucheck_shared_1;
}
#define cucheck_unlock() cucheck_release(&cucheck_shared_1.lock)

// `handler` takes every report in place of stderr; NULL restores stderr.
CUCHECK_COLD void cucheck_set_handler(cucheck_handler handler, void *user) {
  cucheck_shared_state *state = cucheck_lock();
  state->handler = handler;
  state->user = user;
  cucheck_unlock();
}

// A site `literal` that fits is copied whole and taken apart only for a report, which saves 2% of a
// launch.
CUCHECK_HOT void cucheck_remember(const cucheck_launch *launch, const char *literal, size_t size) {
  cucheck_shared_state *state =
      cucheck_try_lock(&cucheck_shared_1.lock) ? &cucheck_shared_1 : cucheck_lock();
  cucheck_launch *kept = &state->launches[state->recorded++ % CUCHECK_HISTORY];
  if (literal) {
    memcpy(kept, launch, offsetof(cucheck_launch, file));
    memcpy(kept->text, literal, size);
  } else {
    *kept = *launch;
  }
  kept->number = ++state->devices[launch->device % CUCHECK_DEVICES].launched;
  kept->is_literal = literal != NULL;
  cucheck_unlock();
}

CUCHECK_COLD void cucheck_place_launch(cucheck_launch *launch, cucheck_site site) {
  launch->line = site.line;
  cucheck_copy(launch->file, sizeof launch->file, site.file, 1);
  cucheck_copy(launch->text, sizeof launch->text, site.text, 0);
}

CUCHECK_COLD void cucheck_remember_at(cucheck_launch *launch, cucheck_site site) {
  cucheck_place_launch(launch, site);
  cucheck_remember(launch, NULL, 0);
}

CUCHECK_COLD unsigned long long cucheck_launch_count(int device) {
  unsigned long long launched = cucheck_lock()->devices[device % CUCHECK_DEVICES].launched;
  cucheck_unlock();
  return launched;
}

// `launched` is the count from before the wait: other threads may have launched more since.
CUCHECK_COLD void cucheck_mark_clean(int device, unsigned long long launched, const char *file,
                                     int line) {
  cucheck_shared_state *state = cucheck_lock();
  device %= CUCHECK_DEVICES;
  if (launched >= state->devices[device].finished) {
    state->devices[device].finished = launched;
    state->devices[device].clean_line = line;
    cucheck_copy(state->devices[device].clean_file, sizeof state->devices->clean_file, file, 1);
  }
  cucheck_unlock();
}

// Copies the launch made `age` launches ago, if it is still kept and no clean wait has covered it.
CUCHECK_COLD int cucheck_recall(unsigned age, cucheck_launch *launch) {
  cucheck_shared_state *state = cucheck_lock();
  const cucheck_launch *kept = &state->launches[(state->recorded - 1 - age) % CUCHECK_HISTORY];
  *launch = *kept;
  if (kept->is_literal) cucheck_place_launch(launch, cucheck_read_site(kept->text));
  int pending = launch->number > state->devices[launch->device % CUCHECK_DEVICES].finished;
  cucheck_unlock();
  return pending;
}

// ---- src/policy.h ----
// Delivers a report, then stops or returns.

// exit tears the runtime down, which crashes any thread that is inside it. After a fault those
// threads are about to fail too, so let them arrive, for two seconds at most.
CUCHECK_COLD void cucheck_let_others_fail(void) {
  unsigned long long seen = ~0ULL;
  for (int naps = 0; naps < 40; naps++, cucheck_nap()) {
    cucheck_shared_state *state = cucheck_lock();
    int quiet = !state->probing && state->failures == seen;
    seen = state->failures;
    cucheck_unlock();
    if (quiet) return;
  }
}

CUCHECK_COLD void cucheck_stop(int aborts) {
  unsigned long long thread = cucheck_thread_id();
  cucheck_shared_state *state = cucheck_lock();
  if (!state->stopping_thread) state->stopping_thread = thread;
  int first = !state->stopping++, mine = state->stopping_thread == thread;
  cucheck_unlock();
  // Another thread is stopping the process. The wait is bounded, since a destructor may be joining
  // this thread.
  for (time_t start = time(NULL); !mine && time(NULL) - start < 5;)
    cucheck_nap();
  if (first && !aborts) cucheck_let_others_fail();
  // exit is a few instructions long, so a caller that resumes just past its address is exit itself.
  if (first && !aborts && !cucheck_callers_in((uintptr_t)&cucheck_exit, 48)) exit(1);
  fflush(NULL);
  if (aborts) abort();
  _Exit(1);
}

// A handler may leave by longjmp or an exception, so no flag can say that one is running. The stack
// can.
CUCHECK_COLD void cucheck_deliver(cucheck_report *report) {
  cucheck_page page;
  cucheck_shared_state *state = cucheck_lock();
  cucheck_handler handler = state->handler;
  void *user = state->user;
  int maybe_nested = state->handlers_entered++ != 0;
  cucheck_unlock();
  if (handler && maybe_nested && cucheck_callers_in((uintptr_t)cucheck_return_address(), 1) > 1)
    handler = NULL;
  cucheck_write(&page, report, cucheck_choose_format(report, !handler && cucheck_is_terminal(2)));
  if (handler)
    handler(report, page.text, user);
  else
    cucheck_write_stderr(page.text);
  cucheck_lock()->handlers_entered--;
  cucheck_unlock();
}

CUCHECK_COLD void cucheck_publish(cucheck_report *report) {
  int aborts =
      cucheck_setting(report, "CUCHECK_ABORT", "1\0true\0yes\0on\0", "0\0false\0no\0off\0");
  report->rank = cucheck_rank();
  report->process = (int)cucheck_process_id();
  cucheck_host_name(report->host, sizeof report->host - 1);
  if (report->state == CUCHECK_LOST)
    fflush(stdout); // a device guard's message comes before the report of its trap
  cucheck_deliver(report);
  if (report->stops) cucheck_stop(aborts);
}

// ---- src/driver_log.h ----
// Picks this failure's entry out of the driver's error log, whose lines look like these:
//   [17:51:26.706][139681939312640][CUDA][E] Grid Dimension X must be nonzero
//   [17:51:26.706][139681939312640][CUDA][E] Returning 1 (CUDA_ERROR_INVALID_VALUE) from
//   cuLaunchKernel

// Times are milliseconds into the quarter of an hour, which every time zone agrees on.
enum { CUCHECK_QUARTER_HOUR = 900000 };

CUCHECK_COLD long cucheck_elapsed(long from, long to) {
  return (to - from + CUCHECK_QUARTER_HOUR) % CUCHECK_QUARTER_HOUR;
}

// `callee` is the function that failed just now, or NULL if the failure may be old and its call is
// unknown. The entry stays empty unless the last thing the driver logged for this thread is that
// failure.
CUCHECK_COLD void cucheck_read_log(const char *log, unsigned long long thread, int code,
                                   const char *callee, long now, cucheck_log_entry *entry) {
  const char *last = "", *previous = "";
  long last_time = 0, previous_time = 0;
  memset(entry, 0, sizeof *entry);
  for (const char *line = log; *line; line += strcspn(line, "\n"), line += !!*line) {
    int minute = 0, second = 0, milli = 0, start = 0;
    unsigned long long author = 0;
    // NOLINTNEXTLINE(cert-err34-c): a line with a wild number matches no thread
    sscanf(line, "[%*2d:%2d:%2d.%3d][%20llu][CUDA][E]%n", &minute, &second, &milli, &author,
           &start);
    if (!start || author != thread || line[start] != ' ') continue;
    previous = last, previous_time = last_time;
    last = line + start + 1,
    last_time = ((minute * 60L + second) * 1000 + milli) % CUCHECK_QUARTER_HOUR;
  }
  // The runtime logs this one itself, with no line after it.
  if (code == 101 && callee && cucheck_elapsed(last_time, now) <= 250 &&
      cucheck_starts_with(last, "Invalid device number"))
    CUCHECK_APPEND(entry->reason, "%.*s", (int)strcspn(last, "\r\n"), last);
  int logged = 0;
  char call[sizeof entry->call] = "";
  // NOLINTNEXTLINE(cert-err34-c): as above
  if (sscanf(last, "Returning %9d (%*[A-Z_]) from %47[A-Za-z0-9_]", &logged, call) != 2 ||
      logged != code)
    return;
  // The runtime refuses some calls without asking the driver, and then the last entry is another
  // call's.
  if (callee &&
      (cucheck_elapsed(last_time, now) > 250 || !cucheck_starts_with(callee, "cu") ||
       strncmp(callee + (cucheck_starts_with(callee, "cuda") ? 4 : 2), call + 2, 6) != 0 ||
       strstr(callee, "Symbol(") || strstr(callee, "SymbolAsync(")))
    return;
  memcpy(entry->call, call, sizeof call);
  // The driver gives no reason for these failures, so the line before them is another's.
  if (code == 2 || code == 400 || code == 701 || cucheck_starts_with(call, "cuMemFree")) return;
  if (cucheck_elapsed(previous_time, last_time) <= 1 && !cucheck_starts_with(previous, "Returning"))
    CUCHECK_APPEND(entry->reason, "%.*s", (int)strcspn(previous, "\r\n"), previous);
}

// ---- src/pointer_findings.h ----
// Says what a pointer is. Like all findings, it calls no CUDA function.

typedef struct {
  char text[128];
} cucheck_phrase;

// Completes "the argument is ...".
CUCHECK_COLD cucheck_phrase cucheck_describe(const cucheck_pointer *pointer, int device) {
  cucheck_phrase phrase = {{0}};
  cucheck_place place = pointer->place;
  if (place == CUCHECK_NO_ACCESS && pointer->owner != device)
    CUCHECK_APPEND(phrase.text, "memory of device %d, to which device %d has no peer access",
                   pointer->owner, device);
  else
    CUCHECK_APPEND(phrase.text, "%s",
                   place == CUCHECK_NULL            ? "NULL"
                   : place == CUCHECK_HOST          ? "host memory, which this device cannot reach"
                   : place == CUCHECK_HOST_OR_FREED ? "host memory or freed memory"
                   : place == CUCHECK_NOWHERE ? "in no live allocation (freed, or never allocated)"
                   : place == CUCHECK_AT_END
                       ? "in no live allocation (freed, or just past the end of one)"
                   : place == CUCHECK_NO_ACCESS ? "mapped without access for this device"
                                                : "reachable");
  return phrase;
}

// For a range that is known to be bad.
CUCHECK_COLD void cucheck_explain_pointer(cucheck_report *report, const char *name,
                                          const cucheck_pointer *pointer, size_t bytes,
                                          int device) {
  cucheck_place place = pointer->place;
  size_t offset = pointer->address - pointer->base;
  if (place != CUCHECK_REACHABLE)
    cucheck_say(report, CUCHECK_CAUSE, "unreachable_pointer", "%s is %s", name,
                cucheck_describe(pointer, device).text);
  else if (bytes <= pointer->size - offset)
    cucheck_say(report, CUCHECK_CAUSE, "unmapped_range",
                "%s are needed at %s, and the last of them is not mapped",
                cucheck_bytes(bytes).text, name);
  else if (offset)
    cucheck_say(report, CUCHECK_CAUSE, "overrun",
                "%s are needed at %s, which is %s into an allocation of %s",
                cucheck_bytes(bytes).text, name, cucheck_bytes(offset).text,
                cucheck_bytes(pointer->size).text);
  else
    cucheck_say(report, CUCHECK_CAUSE, "overrun",
                "%s are needed at %s, but its allocation holds %s", cucheck_bytes(bytes).text, name,
                cucheck_bytes(pointer->size).text);
  if (place == CUCHECK_HOST)
    cucheck_say(report, CUCHECK_NEXT, "copy_to_device",
                "copy it into memory from cudaMalloc, or allocate it with cudaMallocManaged");
  if (place == CUCHECK_NO_ACCESS && pointer->owner != device)
    cucheck_say(report, CUCHECK_NEXT, "enable_peer_access",
                "allocate it after cudaSetDevice(%d), or call cudaDeviceEnablePeerAccess(%d, 0)",
                device, pointer->owner);
}

// The source text of an argument of a check that has `count` of them; empty if the text does not
// show it.
CUCHECK_COLD cucheck_words cucheck_argument_text(const char *check, int index, int count) {
  cucheck_words words = {{0}};
  if (cucheck_split(check, 0, index, &words) != count &&
      cucheck_split(check, 1, index, &words) != count)
    words.text[0] = 0;
  return words;
}

CUCHECK_COLD void cucheck_explain_suspect(cucheck_report *report, const cucheck_suspect *suspect) {
  const cucheck_launch *launch = &suspect->launch;
  enum { BEFORE_ARGUMENTS = 5 }; // kernel, grid, block, shared, stream
  int count = BEFORE_ARGUMENTS + launch->argument_count;
  cucheck_words kernel = cucheck_argument_text(launch->text, 0, count);
  char text[sizeof report->findings->text] = "";
  CUCHECK_APPEND(text, "%s:%d: %.200s", launch->file, launch->line,
                 launch->pointer_count && *kernel.text ? kernel.text : launch->text);
  for (int i = 0; i < launch->pointer_count; i++) {
    cucheck_place place = suspect->pointers[i].place;
    if (place == CUCHECK_REACHABLE || (place == CUCHECK_AT_END && suspect->weight > CUCHECK_AT_END))
      continue;
    cucheck_words name =
        cucheck_argument_text(launch->text, BEFORE_ARGUMENTS + launch->positions[i], count);
    CUCHECK_APPEND(text, ", argument %d", launch->positions[i] + 1);
    if (*name.text) CUCHECK_APPEND(text, " (%s)", name.text);
    CUCHECK_APPEND(text, " is %s%s", place <= CUCHECK_NOWHERE ? "now " : "",
                   cucheck_describe(&suspect->pointers[i], launch->device).text);
  }
  cucheck_say(report, CUCHECK_SUSPECT, suspect->weight ? "suspicious_launch" : "launch", "%s",
              text);
}

// ---- src/findings.h ----
// Derives the cause, the state and the next step from the facts about a failed call.

// The text of a check from the function that it calls onwards: "CHECK(::cudaFree(p))" gives
// "cudaFree(p))".
CUCHECK_COLD const char *cucheck_callee(const char *check) {
  const char *inside =
      check + strcspn(check, cucheck_starts_with(check, "CUCHECK_SYNC_STREAM") ? "," : "(");
  const char *assigned =
      inside + strspn(inside, "(") + strcspn(inside + strspn(inside, "("), "=(<");
  if (*assigned == '=') inside = assigned;
  return inside + strspn(inside, "(,=: ");
}

// Some editors write a launch as `<< <`, which nvcc accepts.
CUCHECK_COLD int cucheck_is_launch(const char *check) {
  return strstr(check, "<<<") || strstr(check, "<< <");
}

// The status in the runtime's numbers; 0 for a library's own.
CUCHECK_COLD int cucheck_runtime_code(const cucheck_report *report) {
  return report->library == CUCHECK_CUDA || report->library == CUCHECK_DRIVER ? report->code : 0;
}

CUCHECK_COLD void cucheck_explain_state(cucheck_report *report, const cucheck_facts *facts,
                                        cucheck_state state) {
  char device[96] = "";
  report->state = state;
  report->device = facts->device;
  if (*facts->device_name)
    CUCHECK_APPEND(device, " (device %d, %s)", facts->device, facts->device_name);
  if (state == CUCHECK_LOST)
    cucheck_say(report, CUCHECK_STATE, "lost",
                "CUDA is lost to this process; restart it. cudaDeviceReset will not help.%s",
                device);
  if (state == CUCHECK_USABLE)
    cucheck_say(report, CUCHECK_STATE, "usable", "CUDA is still usable.%s", device);
  if (state == CUCHECK_UNAVAILABLE)
    cucheck_say(report, CUCHECK_STATE, "unavailable", "this process cannot use CUDA.%s", device);
}

CUCHECK_COLD void cucheck_suggest_command(cucheck_report *report, const cucheck_facts *facts,
                                          const char *command, const char *gain) {
  // The name is offered for pasting into a shell, so one that would need quoting is left out.
  const char *program = facts->program;
  size_t plain =
      strspn(program, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./+-");
  int whole = !program[plain] && plain + 1 < sizeof facts->program;
  if (*program && !facts->under_command)
    cucheck_say(report, CUCHECK_NEXT, command, "`cucheck %s -- %s%s` %s", command,
                whole ? program : "PROGRAM", !whole || program[plain + 1] ? " ARGS" : "", gain);
}

CUCHECK_COLD void cucheck_explain_history(cucheck_report *report, const cucheck_facts *facts) {
  unsigned long long more = facts->launches_since - (unsigned)facts->suspect_count;
  for (const cucheck_suspect *s = facts->suspects; s < facts->suspects + facts->suspect_count; s++)
    if (s->weight || !facts->clean_before || s->launch.line != report->line ||
        strcmp(s->launch.file, report->file) != 0)
      cucheck_explain_suspect(report, s); // the check's own launch is already named as the cause
  if (more)
    cucheck_say(report, CUCHECK_SUSPECT, "more_launches", "%llu more checked launch%s", more,
                more > 1 ? "es" : "");
  if (facts->clean_line && facts->clean_before != CUCHECK_DEVICE)
    cucheck_say(report, CUCHECK_NOTE, "last_clean", "the last clean SYNC_CHECK was at %s:%d",
                facts->clean_file, facts->clean_line);
}

CUCHECK_COLD void cucheck_explain_fault(cucheck_report *report, const cucheck_facts *facts,
                                        int fault) {
  const char *callee = cucheck_callee(report->expression);
  cucheck_moment moment = facts->moment;
  // A wrapper or a library may run kernels and wait for them, as may any launch under
  // CUDA_LAUNCH_BLOCKING.
  int runs_none =
      moment == CUCHECK_IN_LAUNCH
          ? cucheck_is_launch(callee) || strstr(report->expression, "_LAUNCH(")
          : cucheck_starts_with_any(
                callee,
                "cudaMalloc\0cudaFree\0cudaMem\0cudaHost\0cudaDevice\0cudaSetDev\0"
                "cudaGetDev\0cudaStream\0cudaEvent\0cudaFunc\0cudaGraph\0cudaLaunch\0cuMem\0cuCtx\0"
                "cuStream\0cuEvent\0"
                "cuLaunch\0cufftPlan\0cufftMakePlan\0cublasCreate\0cublasInit\0cublasAlloc\0");
  if (facts->launches_block && (moment == CUCHECK_IN_LAUNCH || strstr(callee, "Launch")))
    runs_none = 0;
  if (moment != CUCHECK_IN_CALL && moment != CUCHECK_IN_LAUNCH)
    runs_none = moment != CUCHECK_WAIT_AFTER;
  if (fault != cucheck_runtime_code(report))
    cucheck_say(report, CUCHECK_CAUSE, "hidden_fault", "CUDA itself has failed with %s (%d): %s",
                cucheck_cuda_name(fault), fault, cucheck_cuda_text(fault));
  if (!cucheck_is_kernel_fault(fault)) return;
  if (facts->clean_before)
    cucheck_say(report, CUCHECK_CAUSE, "this_work",
                "this check's own work, unless another %s ran a kernel meanwhile: the %s was clean "
                "just before.",
                facts->clean_before == CUCHECK_DEVICE ? "thread" : "stream",
                facts->clean_before == CUCHECK_DEVICE ? "device" : "stream");
  else if (runs_none)
    cucheck_say(report, CUCHECK_CAUSE, "earlier_kernel",
                "an earlier kernel. This check only noticed it.");
  else
    cucheck_say(report, CUCHECK_CAUSE, "earlier_or_own_kernel",
                "an earlier kernel, or one that this call ran itself.");
  cucheck_explain_history(report, facts);
  if (fault == 719 || fault == 710)
    cucheck_say(report, CUCHECK_NOTE, "see_message", "%s",
                fault == 710
                    ? "the assert printed its line on stderr"
                    : "if CUCHECK_ASSERT or CUCHECK_INDEX stopped it, their message is on stdout");
  else if (facts->clean_before || facts->suspects[0].weight > CUCHECK_NOWHERE)
    cucheck_suggest_command(report, facts, "line", "gives the line of device code");
  else
    cucheck_suggest_command(report, facts, "trace", "names the launch and its arguments");
}

CUCHECK_COLD void cucheck_explain_startup(cucheck_report *report, const cucheck_facts *facts,
                                          int code) {
  int driver = facts->driver_version, runtime = facts->runtime_version;
  if (code == 34) {
    cucheck_say(report, CUCHECK_NEXT, "stub_driver",
                "take the toolkit's stubs folder off the run-time library path");
  } else if (code == 35 && !driver) {
    cucheck_say(report, CUCHECK_CAUSE, "no_driver", "no NVIDIA driver was found");
    cucheck_say(report, CUCHECK_NEXT, "install_driver",
                "install the driver; in a container, pass the GPU in (--gpus all)");
  } else if (code == 35) {
    cucheck_say(report, CUCHECK_CAUSE, "old_driver",
                "the driver supports CUDA %d.%d; this program was built for %d.%d", driver / 1000,
                driver % 1000 / 10, runtime / 1000, runtime % 1000 / 10);
    cucheck_say(report, CUCHECK_NEXT, "update_driver",
                "update the driver, or build with an older toolkit");
  } else if (code == 100 && facts->visible_devices) {
    cucheck_say(report, CUCHECK_SUSPECT, "hidden_devices", "CUDA_VISIBLE_DEVICES is \"%s\"",
                facts->visible_devices);
    cucheck_say(report, CUCHECK_NEXT, "show_devices",
                "unset it, or set it to a device that nvidia-smi -L lists");
  } else if (code == 100) {
    cucheck_say(report, CUCHECK_CAUSE, "no_device", "the driver is installed but finds no GPU");
  } else if (code == 3 && facts->forked) {
    cucheck_say(report, CUCHECK_CAUSE, "fork",
                "this process was forked, and CUDA does not survive a fork once started");
    cucheck_say(report, CUCHECK_NEXT, "fork_first",
                "fork before the first CUDA call, or exec a new program");
  } else if (code != cucheck_runtime_code(report)) {
    cucheck_say(report, CUCHECK_CAUSE, "hidden_status", "%s (%d): %s", cucheck_cuda_name(code),
                code, cucheck_cuda_text(code));
  }
}

CUCHECK_COLD void cucheck_explain_architecture(cucheck_report *report, const cucheck_facts *facts) {
  char built[160] = "", *end = NULL;
  int sm = facts->capability, listed = 0;
  for (const char *list = facts->architectures; *list; list = end + !!*end) {
    long number = strtol(list, &end, 10) / 10;
    listed |= number == sm;
    CUCHECK_APPEND(built, "%s sm_%ld", *built ? "," : ", and this file was compiled for", number);
  }
  cucheck_say(report, CUCHECK_CAUSE, "architecture", "this GPU is sm_%d%s", sm,
              listed ? ", and the kernel was compiled without it" : built);
  cucheck_say(report, CUCHECK_NEXT, "rebuild",
              "compile the kernel with -arch=sm_%d, or -arch=native", sm);
}

CUCHECK_COLD void cucheck_explain_log(cucheck_report *report, const cucheck_facts *facts) {
  const char *reason = facts->log.reason;
  int launch = cucheck_starts_with(facts->log.call, "cuLaunch"),
      code = cucheck_runtime_code(report);
  cucheck_kind kind = CUCHECK_CAUSE;
  // Unless a launch is checked at once, a later call may have failed in the same way without
  // reaching the driver.
  int certain = launch && facts->moment == CUCHECK_LAST_ERROR;
  if (facts->moment == CUCHECK_LEFT_OVER || facts->moment == CUCHECK_LAST_ERROR)
    cucheck_say(report, CUCHECK_CAUSE, "left_over",
                "an earlier %s failed%s. This check only noticed it.", certain ? "launch" : "call",
                facts->moment == CUCHECK_LEFT_OVER ? " and left its error behind" : "");
  if (!certain && facts->moment >= CUCHECK_LEFT_OVER && facts->moment <= CUCHECK_STORED) {
    kind = CUCHECK_SUSPECT;
    if (*facts->log.call)
      cucheck_say(report, kind, "driver_call",
                  "%s, the last call that the driver refused this thread",
                  launch ? "a launch" : facts->log.call);
    if (!launch && (*facts->log.call || facts->moment != CUCHECK_STORED))
      cucheck_suggest_command(report, facts, "trace", "gives that call's line and arguments");
  }
  launch |= facts->moment == CUCHECK_IN_LAUNCH && report->library == CUCHECK_CUDA;
  // The driver's own words on shared memory leave out the static part, and can say that 49152
  // exceeds 49152.
  if (strstr(reason, "dynamic shared memory size of"))
    cucheck_say(report, kind, "driver_shared",
                "%s of dynamic shared memory, with any static, is over the kernel's limit, which "
                "is 49152 bytes "
                "until cudaFuncSetAttribute raises it",
                cucheck_bytes(strtoull(reason + strcspn(reason, "0123456789"), NULL, 10)).text);
  else if (*reason)
    cucheck_say(report, kind, "driver_reason", "the driver says: %s", reason);
  else if (launch && (code == 1 || code == 9 || code == 701) &&
           !strstr(report->expression, "_LAUNCH("))
    cucheck_say(report, CUCHECK_NEXT, "use_launch",
                "launch with CUCHECK_LAUNCH, which names any limit that is broken");
  if (code == 1 && facts->moment == CUCHECK_IN_CALL &&
      (strstr(report->expression, "cudaFree") || cucheck_starts_with(facts->log.call, "cuMem")))
    cucheck_suggest_command(report, facts, "trace",
                            "shows where the buffer was allocated and freed");
}

CUCHECK_COLD void cucheck_explain_memory(cucheck_report *report, const cucheck_facts *facts) {
  if (strstr(facts->log.call, "Host") ||
      (facts->moment == CUCHECK_IN_CALL &&
       cucheck_starts_with_any(cucheck_callee(report->expression),
                               "cudaMallocHost\0cudaHost\0cuMemHost\0cuMemAllocHost\0")))
    cucheck_say(report, CUCHECK_NOTE, "host_memory",
                "the request was for pinned host memory, not the device's");
  else if (facts->total_memory)
    cucheck_say(report, CUCHECK_NOTE, "memory", "the device has %s free of %s",
                cucheck_bytes(facts->free_memory).text, cucheck_bytes(facts->total_memory).text);
  else if (facts->health == 2)
    cucheck_say(report, CUCHECK_CAUSE, "no_room_for_context",
                "there is too little memory even to start CUDA on this GPU");
}

// Advice for the failures that leave CUDA usable.
CUCHECK_COLD void cucheck_explain_mistake(cucheck_report *report, const cucheck_facts *facts) {
  int code = cucheck_runtime_code(report);
  int waited = facts->moment == CUCHECK_WAIT_BEFORE || facts->moment == CUCHECK_WAIT_AFTER;
  cucheck_explain_log(report, facts);
  // Libraries have other names for a full GPU. cuBLAS takes about 70 MiB for a handle.
  int starved = !code && facts->total_memory && facts->free_memory < (size_t)128 << 20 &&
                (strstr(report->name, "INTERNAL") || strstr(report->name, "INITIALIZ") ||
                 strstr(report->name, "SETUP"));
  if (cucheck_is_out_of_memory(report->library, report->code) || facts->health == 2 || starved) {
    cucheck_explain_memory(report, facts);
  } else if (report->library == CUCHECK_CUBLAS && report->code == 1) {
    if (facts->total_memory && !strstr(report->expression, "Create") &&
        !strstr(report->expression, "cublasInit"))
      cucheck_say(report, CUCHECK_SUSPECT, "cublas_handle",
                  "CUDA works and memory is free, so cublasCreate or cublasInit was probably not "
                  "called first");
  } else if (report->library == CUCHECK_CUFFT && report->code == 6 && !facts->has_context) {
    cucheck_say(report, CUCHECK_SUSPECT, "no_context",
                "this thread had no CUDA context; call cudaSetDevice first");
  } else if (report->library == CUCHECK_DRIVER && code == 3 && !facts->health) {
    cucheck_say(report, CUCHECK_CAUSE, "no_init", "cuInit had not been called");
  } else if (code == 209 && facts->capability && report->library == CUCHECK_CUDA) {
    cucheck_explain_architecture(report, facts);
  } else if (code == 101 && facts->device_count && !*facts->log.reason) {
    cucheck_say(report, CUCHECK_NOTE, "device_count",
                "this process sees %d device%s, numbered from 0", facts->device_count,
                facts->device_count > 1 ? "s" : "");
  } else if (code == 900 && waited) {
    cucheck_say(report, CUCHECK_CAUSE, "broke_capture",
                "this check's own wait broke a graph capture that it could not see, such as a "
                "non-blocking stream's");
    cucheck_say(report, CUCHECK_NEXT, "sync_stream",
                "use CUCHECK_SYNC_STREAM or CHECK while capturing");
  }
}

// A static destructor may run after the runtime has unloaded, and what it frees is gone anyway. An
// allocation or a copy that comes so late has still failed.
CUCHECK_COLD int cucheck_is_late_cleanup(const cucheck_report *report, const cucheck_facts *facts) {
  const char *callee = cucheck_callee(report->expression);
  if (cucheck_runtime_code(report) == 4)
    return !cucheck_starts_with_any(
        callee, "cudaMalloc\0cudaHostAlloc\0cudaMemcpy\0cuMemAlloc\0cuMemcpy\0");
  return facts->health == 4 &&
         (strstr(callee, "Destroy") || strstr(callee, "Free") || strstr(callee, "Shutdown"));
}

CUCHECK_COLD void cucheck_explain(cucheck_report *report, const cucheck_facts *facts) {
  int code = cucheck_runtime_code(report), health = facts->health;
  // After a fault and a reset, every call says only that the device is unavailable.
  int fault = cucheck_is_fatal(code)     ? code
              : cucheck_is_fatal(health) ? health
              : health == 46             ? facts->lost_earlier
                                         : 0;
  // A function may refuse its arguments with a runtime status of its own, whether or not CUDA can
  // start.
  int own_status = report->library == CUCHECK_CUDA && !cucheck_is_startup_failure(code);
  if (fault)
    cucheck_explain_fault(report, facts, fault);
  else if (cucheck_is_startup_failure(health) && !own_status)
    cucheck_explain_startup(report, facts, health);
  else
    cucheck_explain_mistake(report, facts);
  cucheck_explain_state(report, facts,
                        fault                                ? CUCHECK_LOST
                        : cucheck_is_startup_failure(health) ? CUCHECK_UNAVAILABLE
                        : health                             ? CUCHECK_UNKNOWN
                                                             : CUCHECK_USABLE);
}

// ---- src/pointer_probe.h ----
// Asks the driver where a pointer leads. This still works after a fault, and leaves the last error
// alone.

// cuPointerGetAttributes. cuda.h is not included, so its attributes go by number.
typedef int(CUDARTAPI *cucheck_pointer_query)(unsigned count, int *attributes, void **results,
                                              unsigned long long at);

// Host memory is CUCHECK_HOST even for a device that can reach it; the caller knows the device.
CUCHECK_COLD cucheck_pointer cucheck_locate(cucheck_pointer_query query, uintptr_t address) {
  cucheck_pointer pointer = {address, 0, 0, address ? CUCHECK_REACHABLE : CUCHECK_NULL, -1, 0};
  unsigned long long alias = 0, base = 0;
  unsigned type = 0, managed = 0, exportable = 0;
  void *pool = NULL;
  // MEMORY_TYPE, DEVICE_POINTER, IS_MANAGED, DEVICE_ORDINAL, IS_LEGACY_CUDA_IPC_CAPABLE,
  // RANGE_START_ADDR, RANGE_SIZE, MEMPOOL_HANDLE
  int attributes[] = {2, 3, 8, 9, 10, 11, 12, 17};
  void *results[] = {&type,       &alias, &managed,      &pointer.owner,
                     &exportable, &base,  &pointer.size, &pool};
  if (!address || !query || query(8, attributes, results, address)) {
    pointer.size = 0;
  } else if (type) {
    pointer.base = (uintptr_t)base;
    pointer.mapped = !exportable && !managed && !pool;
    if (alias != address) pointer.place = type == 1 /* host */ ? CUCHECK_HOST : CUCHECK_NO_ACCESS;
  } else {
    int readable = cucheck_host_can_read(address);
    pointer.size = 0;
    pointer.place = readable < 0 ? CUCHECK_HOST_OR_FREED
                    : readable   ? CUCHECK_HOST
                                 : CUCHECK_NOWHERE;
  }
  return pointer;
}

// As above, for a kernel's argument, which may rightly point one past the end of an allocation.
CUCHECK_COLD cucheck_pointer cucheck_locate_argument(cucheck_pointer_query query, uintptr_t address,
                                                     int pageable) {
  cucheck_pointer pointer = cucheck_locate(query, address);
  if (pointer.place == CUCHECK_NULL || pointer.size) return pointer;
  if ((pageable && pointer.place != CUCHECK_NOWHERE) ||
      cucheck_locate(query, address - 1).place == CUCHECK_REACHABLE)
    pointer.place = CUCHECK_REACHABLE;
  return pointer;
}

// ---- src/probes.h ----
// Asks CUDA for the facts about a failure, using only calls that leave a graph capture intact. Any
// of them may fail.

// Stores a driver function, or NULL, in the function pointer at `function`. The runtime finds it,
// so nothing is linked.
CUCHECK_COLD void cucheck_find_in_driver(const char *name, void *function) {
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

CUCHECK_COLD int cucheck_attribute(enum cudaDeviceAttr attribute, int device) {
  int value = 0;
  return cudaDeviceGetAttribute(&value, attribute, device) ? 0 : value;
}

CUCHECK_COLD int cucheck_current_device(void) {
  int device = 0;
  return cudaGetDevice(&device) ? 0 : device;
}

CUCHECK_COLD void *cucheck_current_context(void) {
  int(CUDARTAPI * get)(void **);
  void *context = NULL;
  cucheck_find_in_driver("cuCtxGetCurrent", &get);
  return get && !get(&context) ? context : NULL;
}

// Returns a sticky fault if there is one. It also gives this thread a context, if it had none.
CUCHECK_COLD int cucheck_probe_health(void) {
  size_t limit = 0;
  return (int)cudaDeviceGetLimit(&limit, cudaLimitStackSize);
}

// Each thread reads on from where it stopped, so no entry is offered for two failures. The
// runtime's own log functions would create a context.
CUCHECK_COLD void cucheck_probe_log(int code, const char *callee, cucheck_log_entry *entry) {
#if CUDART_VERSION >= 12090
  int(CUDARTAPI * dump)(unsigned *, char *, size_t *, unsigned),
      (CUDARTAPI * skip)(unsigned *, unsigned);
  cucheck_find_in_driver("cuLogsDumpToMemory", &dump);
  cucheck_find_in_driver("cuLogsCurrent", &skip);
  if (!dump || !skip) return;
  char log[25600]; // the documented maximum; a smaller buffer gets only a complaint
  size_t size = sizeof log;
  unsigned long long thread = cucheck_thread_id();
  cucheck_shared_state *state = cucheck_lock();
  unsigned reader = (unsigned)(thread % (unsigned)CUCHECK_COUNT(state->log_readers));
  unsigned position =
      state->log_readers[reader].thread == thread ? state->log_readers[reader].position : 0;
  cucheck_unlock();
  if (entry ? dump(&position, log, &size, 0) : skip(&position, 0)) return;
  cucheck_lock()->log_readers[reader].thread = thread;
  state->log_readers[reader].position = position;
  cucheck_unlock();
  if (!entry) return;
  struct timespec now = {0, 0};
#ifdef TIME_UTC
  timespec_get(&now, TIME_UTC);
#endif
  log[size < sizeof log ? size : sizeof log - 1] = 0;
  cucheck_read_log(log, thread, code, callee,
                   (long)(now.tv_sec % 900) * 1000 + now.tv_nsec / 1000000, entry);
#else
  (void)code, (void)callee, (void)entry;
#endif
}

// Keeps the most suspicious launches, the latest first among equals, and each line of source once.
// They are offered latest first, and that one always stays: the others may have finished at a wait
// that cucheck did not see.
CUCHECK_COLD void cucheck_keep_suspect(cucheck_facts *facts, const cucheck_suspect *suspect) {
  cucheck_suspect *kept = facts->suspects;
  int at = 0;
  while (at < facts->suspect_count && (kept[at].launch.line != suspect->launch.line ||
                                       strcmp(kept[at].launch.file, suspect->launch.file) != 0))
    at++;
  if (at == CUCHECK_COUNT(facts->suspects)) at -= kept[at - 1].latest ? 2 : 1;
  if (at == facts->suspect_count)
    facts->suspect_count++;
  else if (kept[at].weight >= suspect->weight)
    return;
  for (; at && kept[at - 1].weight < suspect->weight; at--)
    kept[at] = kept[at - 1];
  kept[at] = *suspect;
}

// Freed memory often starts where a live allocation ends. A true end pointer comes with a pointer
// into that allocation, but so may the start of a large freed neighbour, which lies on a page
// boundary.
CUCHECK_COLD int cucheck_is_lone_end(cucheck_pointer_query query, const cucheck_launch *launch,
                                     uintptr_t address) {
  cucheck_pointer before = cucheck_locate(query, address - 1);
  for (int i = 0; i < launch->pointer_count && address % (2 << 20); i++)
    if (launch->pointers[i] >= before.base && launch->pointers[i] < address) return 0;
  return before.size && cucheck_locate(query, address).place == CUCHECK_NOWHERE;
}

CUCHECK_COLD void cucheck_probe_history(cucheck_facts *facts) {
  cucheck_pointer_query query = NULL;
  cucheck_suspect suspect;
  cucheck_find_in_driver("cuPointerGetAttributes", &query);
  // When launches block, those before this one have finished.
  unsigned ages = facts->launches_block && facts->moment == CUCHECK_IN_LAUNCH ? 1 : CUCHECK_HISTORY;
  for (unsigned age = 0; age < ages; age++) {
    if (!cucheck_recall(age, &suspect.launch)) continue;
    int pageable = cucheck_attribute(cudaDevAttrPageableMemoryAccess, suspect.launch.device);
    suspect.weight = 0;
    suspect.latest = !facts->suspect_count;
    for (int i = 0; i < suspect.launch.pointer_count; i++) {
      cucheck_pointer *pointer = &suspect.pointers[i];
      *pointer = cucheck_locate_argument(query, suspect.launch.pointers[i], pageable);
      if (!pointer->place && cucheck_is_lone_end(query, &suspect.launch, pointer->address))
        pointer->place = CUCHECK_AT_END;
      // The driver answers for the current device only.
      if (pointer->size && (suspect.launch.device != facts->device || !facts->has_context))
        pointer->place = CUCHECK_REACHABLE;
      if ((int)pointer->place > suspect.weight) suspect.weight = (int)pointer->place;
    }
    cucheck_keep_suspect(facts, &suspect);
  }
  cucheck_shared_state *state = cucheck_lock();
  int device = facts->device < 0 ? 0 : facts->device % CUCHECK_DEVICES;
  for (int i = 0; i < CUCHECK_DEVICES; i++)
    facts->launches_since += state->devices[i].launched - state->devices[i].finished;
  if (ages == 1 || facts->launches_since < (unsigned)facts->suspect_count)
    facts->launches_since = (unsigned)facts->suspect_count;
  memcpy(facts->clean_file, state->devices[device].clean_file, sizeof facts->clean_file);
  facts->clean_line = state->devices[device].clean_line;
  cucheck_unlock();
}

CUCHECK_COLD int cucheck_is_switched_on(const char *variable) {
  const char *value = getenv(variable);
  return value && strtol(value, NULL, 10);
}
#define cucheck_launches_block() cucheck_is_switched_on("CUDA_LAUNCH_BLOCKING")
// A launch that blocks returns its own fault, and so belongs in the history although it failed.
#define cucheck_is_own_fault(status) (cucheck_is_kernel_fault(status) && cucheck_launches_block())

CUCHECK_COLD void cucheck_probe_setting(cucheck_facts *facts) {
  char stat[256];
  cucheck_read_file("/proc/self/stat", stat, sizeof stat);
  cucheck_read_file("/proc/self/cmdline", facts->program, sizeof facts->program);
  facts->forked = cucheck_is_forked(stat);
  facts->launches_block = cucheck_launches_block();
  facts->under_command = !!getenv("CUCHECK_RUN_FOLDER");
  facts->visible_devices = getenv("CUDA_VISIBLE_DEVICES");
  facts->runtime_version = CUDART_VERSION;
  cudaDriverGetVersion(&facts->driver_version);
}

CUCHECK_COLD void cucheck_probe_device(cucheck_facts *facts, const cucheck_report *report) {
  struct cudaDeviceProp properties;
  if (report->library == CUCHECK_NVRTC)
    return; // a compiler: the state of the GPU is never why it fails
  facts->health = (int)cudaGetDeviceCount(&facts->device_count);
  if (!facts->health)
    facts->health = (int)cudaGetDevice(&facts->device); // after a fork, only this one fails
  if (facts->health) return;
  if (!cudaGetDeviceProperties(&properties, facts->device)) {
    cucheck_copy(facts->device_name, sizeof facts->device_name, properties.name, 0);
    facts->capability = properties.major * 10 + properties.minor;
  }
  facts->has_context = cucheck_current_context() != NULL;
  // Asking would create a context, which a mere bad argument is no reason to do.
  int code = cucheck_runtime_code(report);
  if (!facts->has_context && (code == 1 || code == 101 || report->library == CUCHECK_DRIVER) &&
      code != 2)
    return;
  facts->health = cucheck_probe_health();
  if (facts->health || cudaMemGetInfo(&facts->free_memory, &facts->total_memory))
    facts->total_memory = 0;
}

// The caller has set the moment and what it knows of the check.
CUCHECK_COLD void cucheck_probe(cucheck_facts *facts, const cucheck_report *report) {
  int code = cucheck_runtime_code(report);
  const char *callee = facts->moment == CUCHECK_IN_CALL     ? cucheck_callee(report->expression)
                       : facts->moment == CUCHECK_IN_LAUNCH ? "cuLaunch"
                                                            : NULL;
  facts->device = facts->health = -1;
  // Once another thread is exiting, the runtime may be torn down in the middle of a call.
  cucheck_shared_state *state = cucheck_lock();
  int too_late = state->stopping && state->stopping_thread != cucheck_thread_id();
  state->failures++;
  state->probing += !too_late;
  cucheck_unlock();
  if (too_late) return;
  // First, since the other probes may add entries.
  if (code && facts->moment < CUCHECK_WAIT_BEFORE) cucheck_probe_log(code, callee, &facts->log);
  cucheck_probe_setting(facts);
  cucheck_probe_device(facts, report);
  cucheck_probe_log(0, NULL, NULL);
  int fault = cucheck_is_fatal(code) ? code : cucheck_is_fatal(facts->health) ? facts->health : 0;
  if (fault) cucheck_probe_history(facts);
  cucheck_lock()->probing--;
  if (!state->lost) state->lost = fault;
  facts->lost_earlier = state->lost;
  cucheck_unlock();
}

// ---- src/check.h ----
// The life of one check: what runs before its expression, after it, and when it fails.

// An expression that returns nothing: a launch, or a legacy cuBLAS call.
enum { CUCHECK_VOID = CUCHECK_LIBRARY_COUNT };
typedef enum { CUCHECK_STOPS, CUCHECK_WARNS, CUCHECK_ALLOWS } cucheck_mode;
typedef void (*cucheck_function)(void);

// Built at each check, and optimised away for those that only test a status.
typedef struct {
  const char *site; // from CUCHECK_SITE
  int library;
  cucheck_mode mode;
  int allowed;
  cucheck_scope scope, clean;
  cudaStream_t stream;
  const char *file; // NULL: the site's own file and line
  int line;
  cucheck_function legacy_status; // cublasGetError, where cublas.h is included
  int left_over, clean_device;
} cucheck_check;

CUCHECK_COLD cucheck_site cucheck_site_of(const cucheck_check *check) {
  cucheck_site site = cucheck_read_site(check->site);
  if (check->file) site.file = check->file, site.line = check->line;
  return site;
}

CUCHECK_COLD void cucheck_begin_failure(cucheck_report *report, const cucheck_check *check,
                                        int library, int status) {
  cucheck_site site = cucheck_site_of(check);
  cucheck_begin_report(report, site.file, site.line, site.text, library, status);
  report->stops = check->mode != CUCHECK_WARNS;
}

// Completes and publishes a report, and returns its status. `pending` was the last error before any
// probe ran: it is consumed if it is the one reported, and so is any error of the probes' own.
CUCHECK_COLD int cucheck_finish_failure(cucheck_report *report, const cucheck_check *check,
                                        cucheck_moment moment, int pending) {
  int saved_errno = errno, own_cause = report->finding_count;
  cucheck_facts facts;
  memset(&facts, 0, sizeof facts);
  facts.moment = moment;
  facts.clean_before = check->clean;
  facts.architectures = cucheck_next_string(cucheck_site_of(check).text);
  cucheck_probe(&facts, report);
  if (!pending || (report->library == CUCHECK_CUDA && pending == report->code)) cudaGetLastError();
  if (cucheck_is_late_cleanup(report, &facts)) return 0;
  if (own_cause && !facts.health)
    cucheck_explain_state(report, &facts, CUCHECK_USABLE);
  else
    cucheck_explain(report, &facts);
  cucheck_publish(report);
  errno = saved_errno;
  return report->code;
}

CUCHECK_COLD int cucheck_fail(const cucheck_check *check, int library, int status,
                              cucheck_moment moment) {
  cucheck_report report;
  int pending = (int)cudaPeekAtLastError();
  cucheck_begin_failure(&report, check, library, status);
  const char *callee = cucheck_callee(report.expression);
  if (moment == CUCHECK_IN_CALL && (cucheck_starts_with(callee, "cudaGetLastError") ||
                                    cucheck_starts_with(callee, "cudaPeekAtLastError")))
    moment = CUCHECK_LAST_ERROR;
  if (moment == CUCHECK_IN_CALL && !strchr(callee, '(')) moment = CUCHECK_STORED;
  return cucheck_finish_failure(&report, check, moment, pending);
}

// The cucheck command defines this, to hear that a failure which it saw was expected.
#ifdef __ELF__
void cucheck_command_forget_failure(void) __attribute__((weak, visibility("default")));
#endif

// The expression's own status was not success.
CUCHECK_COLD int cucheck_judge(const cucheck_check *check, int library, int status,
                               cucheck_moment moment) {
  if (check->mode != CUCHECK_ALLOWS || status != check->allowed)
    return cucheck_fail(check, library, status, moment);
  if (status == cudaErrorNotReady && (library == CUCHECK_CUDA || library == CUCHECK_DRIVER))
    return status;
  int pending = (int)cudaPeekAtLastError();
  cucheck_probe_log(0, NULL, NULL);
  if (!pending || (library == CUCHECK_CUDA && pending == status)) cudaGetLastError();
#ifdef __ELF__
  if (cucheck_command_forget_failure) cucheck_command_forget_failure();
#endif
  return status;
}

// Waits, unless a capture is known to be under way, and returns the scope that is now known to be
// clean.
CUCHECK_COLD cucheck_scope cucheck_wait(const cucheck_check *check, cucheck_moment moment) {
  enum cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
  enum cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
  int whole = check->scope == CUCHECK_DEVICE;
  cucheck_site site = cucheck_site_of(check);
  if (cucheck_starts_with(cucheck_callee(site.text), moment == CUCHECK_WAIT_AFTER
                                                         ? "cudaStreamBeginCapture"
                                                         : "cudaStreamEndCapture"))
    return CUCHECK_NO_WAIT;
  // The legacy stream refuses the question while any blocking stream, a per-thread one too, is
  // being captured.
  cudaError_t status = cudaStreamIsCapturing(whole ? cudaStreamLegacy : check->stream, &capture);
  if (status == cudaErrorStreamCaptureImplicit) cudaGetLastError();
  if (status == cudaErrorStreamCaptureImplicit || (!status && capture)) return CUCHECK_NO_WAIT;
  int device = cucheck_current_device();
  unsigned long long launched = cucheck_launch_count(device);
  // In the default mode, waiting for one stream breaks the capture of any other.
  int relaxed = !whole && !cudaThreadExchangeStreamCaptureMode(&mode);
  status = whole ? cudaDeviceSynchronize() : cudaStreamSynchronize(check->stream);
  if (relaxed) cudaThreadExchangeStreamCaptureMode(&mode);
  if (status) {
    cucheck_fail(check, CUCHECK_CUDA, (int)status, moment);
    return CUCHECK_NO_WAIT;
  }
  // With core dumps armed a fault arrives late, so a wait that succeeds proves nothing.
  if (cucheck_is_switched_on("CUDA_ENABLE_COREDUMP_ON_EXCEPTION")) return CUCHECK_NO_WAIT;
  if (whole) cucheck_mark_clean(device, launched, site.file, site.line);
  return check->scope;
}

CUCHECK_HOT int cucheck_report_left_over(const cucheck_check *check) {
  int status = (int)cudaPeekAtLastError();
  return status ? cucheck_fail(check, CUCHECK_CUDA, status, CUCHECK_LEFT_OVER) : 0;
}

CUCHECK_COLD int cucheck_names_cublas(const cucheck_check *check) {
  const char *text = check->legacy_status ? cucheck_site_of(check).text : NULL;
  return text && cucheck_starts_with(cucheck_callee(text), "cublas") && !cucheck_is_launch(text);
}

// Reads and clears the status of legacy cuBLAS. cublasGetError starts cuBLAS, with calls that would
// break a capture in the default mode.
CUCHECK_COLD int cucheck_legacy_status(const cucheck_check *check, int named) {
  if (!check->legacy_status || cucheck_is_launch(cucheck_site_of(check).text)) return 0;
  enum cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
  int relaxed = !named && !cudaThreadExchangeStreamCaptureMode(&mode);
  int status = ((int (*)(void))check->legacy_status)();
  if (relaxed) cudaThreadExchangeStreamCaptureMode(&mode);
  return status == 1 /* NOT_INITIALIZED */ && !named ? 0 : status;
}

CUCHECK_COLD cucheck_check cucheck_prepare(cucheck_check check) {
  int named = cucheck_names_cublas(&check);
  if (check.scope || !named) check.left_over = cucheck_report_left_over(&check);
  // A cuBLAS call overwrites the old status; any other function would take the blame for it.
  int old = check.library == CUCHECK_VOID && !named ? cucheck_legacy_status(&check, 0) : 0;
  if (old) check.left_over = cucheck_fail(&check, CUCHECK_CUBLAS, old, CUCHECK_LEFT_OVER);
  if (!check.scope) return check;
  check.clean = cucheck_wait(&check, CUCHECK_WAIT_BEFORE);
  check.clean_device = cucheck_current_device();
  return check;
}

CUCHECK_COLD void cucheck_remember_check(const cucheck_check *check) {
  cucheck_launch launch;
  launch.argument_count = launch.pointer_count = 0;
  launch.device = cucheck_current_device();
  cucheck_remember_at(&launch, cucheck_site_of(check));
}

// An expression that returned nothing left its status with the runtime or with legacy cuBLAS.
CUCHECK_COLD int cucheck_collect(const cucheck_check *check) {
  int named = cucheck_names_cublas(check), status = named ? 0 : (int)cudaPeekAtLastError();
  if (status && cucheck_is_own_fault(status)) cucheck_remember_check(check);
  if (status) return cucheck_judge(check, CUCHECK_CUDA, status, CUCHECK_IN_LAUNCH);
  status = cucheck_legacy_status(check, named);
  if (status) return cucheck_judge(check, CUCHECK_CUBLAS, status, CUCHECK_IN_CALL);
  cucheck_remember_check(check);
  return 0;
}

CUCHECK_COLD int cucheck_conclude(cucheck_check check, int status) {
  if (check.clean == CUCHECK_DEVICE && check.clean_device != cucheck_current_device())
    check.clean = CUCHECK_NO_WAIT;
  if (check.library == CUCHECK_VOID)
    status = cucheck_collect(&check);
  else if (status)
    status = cucheck_judge(&check, check.library, status, CUCHECK_IN_CALL);
  if (check.scope && !status) cucheck_wait(&check, CUCHECK_WAIT_AFTER);
  return status ? status : check.left_over;
}

// All that a plain check leaves in its caller's code is a call to one of these two.
CUCHECK_COLD CUCHECK_RARE int cucheck_failed_at(int status, const char *site, cucheck_mode mode,
                                                int allowed, const char *file, int line) {
  int library = CUCHECK_LIBRARY_COUNT - (int)strspn(site, ".");
  cucheck_check check = {site, library, mode, allowed, CUCHECK_NO_WAIT, CUCHECK_NO_WAIT, NULL, file,
                         line, NULL,    0,    0};
  return cucheck_judge(&check, library, status, CUCHECK_IN_CALL);
}

CUCHECK_COLD CUCHECK_RARE int cucheck_failed(int status, const char *site) {
  return cucheck_failed_at(status, site, CUCHECK_STOPS, 0, NULL, 0);
}

CUCHECK_INLINE cucheck_check cucheck_before(const char *site, int library,
                                            cucheck_function legacy_status, cucheck_mode mode,
                                            int allowed, cucheck_scope scope, cudaStream_t stream,
                                            const char *file, int line) {
  cucheck_check check = {site,   library, mode, allowed,       scope, CUCHECK_NO_WAIT,
                         stream, file,    line, legacy_status, 0,     0};
  return library == CUCHECK_VOID || scope ? cucheck_prepare(check) : check;
}

CUCHECK_INLINE int cucheck_after(cucheck_check check, int status) {
  if (check.library == CUCHECK_VOID || check.scope) return cucheck_conclude(check, status);
  if (!CUCHECK_UNLIKELY(status)) return 0;
  const char *site = check.site + check.library;
  if (check.mode == CUCHECK_STOPS && !check.file) return cucheck_failed(status, site);
  return cucheck_failed_at(status, site, check.mode, check.allowed, check.file, check.line);
}

CUCHECK_INLINE void cucheck_checkpoint(const char *site) {
  cucheck_before(site, CUCHECK_CUDA, NULL, CUCHECK_STOPS, 0, CUCHECK_DEVICE, NULL, NULL, 0);
}

CUCHECK_INLINE cudaStream_t cucheck_stream_or(cudaStream_t stream, int per_thread) {
  return stream ? stream : per_thread ? cudaStreamPerThread : cudaStreamLegacy;
}

// ---- src/limit_findings.h ----
// Holds a launch's shape against the limits of the device and the kernel.

// Returns the number of broken rules.
CUCHECK_COLD int cucheck_explain_sides(cucheck_report *report, const char *what,
                                       const cucheck_extent *extent, const int *limit) {
  int broken = 0;
  for (int i = 0; i < 3; i++) {
    long long side = extent->side[i];
    char axis = "xyz"[i];
    if (side >= 1 && side <= limit[i]) continue;
    broken++;
    if (!side) {
      cucheck_say(report, CUCHECK_CAUSE, "zero_side", "%s.%c is 0; the least is 1", what, axis);
      cucheck_say(report, CUCHECK_NEXT, "round_up",
                  "round the block count up, as cucheck_grid does, and skip the launch when there "
                  "is no work");
    } else if (side < 0) {
      cucheck_say(report, CUCHECK_CAUSE, "negative_side",
                  "%s.%c is %lld, which dim3 would wrap to %u", what, axis, side, (unsigned)side);
      cucheck_say(report, CUCHECK_NEXT, "widen_count",
                  "look for an int that overflowed; compute the count in size_t");
    } else {
      cucheck_say(report, CUCHECK_CAUSE, "side_too_large", "%s.%c is %lld; this device allows %d",
                  what, axis, side, limit[i]);
      if (side > UINT32_MAX)
        cucheck_say(report, CUCHECK_NOTE, "wrapped_side", "dim3 would wrap %lld to %u", side,
                    (unsigned)side);
      else if (side > UINT32_MAX - (1LL << 24))
        cucheck_say(report, CUCHECK_SUSPECT, "wrapped_side",
                    "%lld is what %lld%s becomes in a dim3", side, side - (1LL << 32),
                    side == UINT32_MAX ? ", or a count too wide for cucheck_grid," : "");
      cucheck_say(report, CUCHECK_NEXT, "shrink_side", "keep %s.%c at %d or less, and %s", what,
                  axis, limit[i],
                  *what == 'b' ? "launch more blocks"
                  : i          ? "put the long axis in grid.x or loop over it in the kernel"
                               : "loop over the rest in the kernel");
    }
  }
  return broken;
}

// The threads in a block; 0 if a side is out of all proportion, which its own finding covers.
CUCHECK_COLD long long cucheck_volume(const cucheck_extent *extent) {
  long long volume = 1;
  for (int i = 0; i < 3; i++)
    volume *= extent->side[i] > 0 && extent->side[i] <= 1 << 20 ? extent->side[i] : 0;
  return volume;
}

CUCHECK_COLD int cucheck_explain_threads(cucheck_report *report, const cucheck_extent *block,
                                         const cucheck_limits *limits) {
  long long threads = cucheck_volume(block);
  int most = limits->kernel_threads < limits->threads ? limits->kernel_threads : limits->threads;
  if (threads <= most) return 0;
  // Registers are given out 8 to a thread and 4 warps at a time.
  int per_thread = (limits->kernel_registers + 7) / 8 * 8;
  int fit = per_thread ? limits->registers / per_thread / 128 * 128 : limits->threads;
  int already_said = threads == block->side[0] && threads > limits->block[0];
  if (already_said && most == limits->block[0]) return 0;
  if (threads > limits->threads && !already_said)
    cucheck_say(report, CUCHECK_CAUSE, "too_many_threads",
                "the block has %lld x %lld x %lld = %lld threads; this device allows %d",
                block->side[0], block->side[1], block->side[2], threads, limits->threads);
  if (fit < limits->threads && threads > fit)
    cucheck_say(
        report, CUCHECK_CAUSE, "too_many_registers",
        "%lld threads of %d registers each do not fit in a block's %d registers; %d threads do",
        threads, limits->kernel_registers, limits->registers, fit);
  if (most < limits->threads && most < fit)
    cucheck_say(report, CUCHECK_CAUSE, "launch_bounds",
                "the block has %lld threads; the kernel's __launch_bounds__ allow %d", threads,
                most);
  cucheck_say(report, CUCHECK_NEXT, "shrink_block", "use at most %d threads a block", most);
  return 1;
}

CUCHECK_COLD int cucheck_explain_shared(cucheck_report *report, long long shared,
                                        const cucheck_limits *limits) {
  if (shared >= 0 && shared <= limits->dynamic_shared) return 0;
  if (shared < 0) {
    cucheck_say(report, CUCHECK_CAUSE, "negative_shared",
                "the size of dynamic shared memory is %lld bytes", shared);
    return 1;
  }
  int room = limits->shared_opt_in - limits->static_shared;
  cucheck_words in_addition = {{0}};
  if (limits->static_shared)
    CUCHECK_APPEND(in_addition.text, " plus %d of static", limits->static_shared);
  cucheck_say(report, CUCHECK_CAUSE, "too_much_shared",
              "%s of dynamic shared memory%s is over the kernel's limit of %s",
              cucheck_bytes((unsigned long long)shared).text, in_addition.text,
              cucheck_bytes((unsigned)(limits->dynamic_shared + limits->static_shared)).text);
  if (shared <= room)
    cucheck_say(report, CUCHECK_NEXT, "opt_in",
                "first call cudaFuncSetAttribute(kernel, "
                "cudaFuncAttributeMaxDynamicSharedMemorySize, %lld)",
                shared);
  else
    cucheck_say(report, CUCHECK_NEXT, "shrink_shared",
                "ask for less: even after cudaFuncSetAttribute, this device leaves the kernel %s",
                cucheck_bytes((unsigned)room).text);
  return 1;
}

// Lists every broken rule, and returns how many there are.
CUCHECK_COLD int cucheck_explain_shape(cucheck_report *report, const cucheck_shape *shape,
                                       const cucheck_limits *limits) {
  int broken = cucheck_explain_sides(report, "grid", &shape->grid, limits->grid);
  broken += cucheck_explain_sides(report, "block", &shape->block, limits->block);
  broken += cucheck_explain_threads(report, &shape->block, limits);
  broken += cucheck_explain_shared(report, shape->shared, limits);
  long long blocks = cucheck_volume(&shape->grid), threads = cucheck_volume(&shape->block);
  int swapped = blocks >= 32 && blocks <= limits->kernel_threads &&
                (threads > limits->threads || shape->block.side[0] > limits->threads);
  for (int i = 0; i < 3; i++) {
    swapped = swapped && shape->grid.side[i] <= limits->block[i] && shape->block.side[i] >= 1 &&
              shape->block.side[i] <= limits->grid[i];
    if (limits->cluster[i] < 2 || shape->grid.side[i] % limits->cluster[i] == 0) continue;
    char axis = "xyz"[i];
    cucheck_say(report, CUCHECK_CAUSE, "cluster",
                "grid.%c is %lld; the kernel's __cluster_dims__ need a multiple of %d", axis,
                shape->grid.side[i], limits->cluster[i]);
    broken++;
  }
  if (swapped)
    cucheck_say(report, CUCHECK_SUSPECT, "swapped",
                "grid and block look swapped: they are legal the other way round");
  return broken;
}

// ---- src/preconditions.h ----
// The checks that cucheck makes itself: launch shapes, pointer ranges and guards on the host.

CUCHECK_HOT cucheck_check cucheck_own_check(const char *site, cucheck_mode mode) {
  cucheck_check check = {site, CUCHECK_CUDA, mode, 0, CUCHECK_NO_WAIT, CUCHECK_NO_WAIT, NULL, NULL,
                         0,    NULL,         0,    0};
  return check;
}

CUCHECK_COLD cudaError_t cucheck_probe_limits(const void *kernel, cucheck_limits *limits) {
  struct cudaFuncAttributes function;
  cudaError_t status = cudaFuncGetAttributes(&function, kernel);
  int device = cucheck_current_device();
  memset(limits, 0, sizeof *limits);
  for (int i = 0; i < 3 && !status; i++) {
    status = cudaDeviceGetAttribute(&limits->grid[i],
                                    (enum cudaDeviceAttr)(cudaDevAttrMaxGridDimX + i), device);
    if (!status)
      status = cudaDeviceGetAttribute(&limits->block[i],
                                      (enum cudaDeviceAttr)(cudaDevAttrMaxBlockDimX + i), device);
  }
  if (!status)
    status = cudaDeviceGetAttribute(&limits->threads, cudaDevAttrMaxThreadsPerBlock, device);
  if (!status)
    status = cudaDeviceGetAttribute(&limits->registers, cudaDevAttrMaxRegistersPerBlock, device);
  if (!status)
    status = cudaDeviceGetAttribute(&limits->shared_opt_in, cudaDevAttrMaxSharedMemoryPerBlockOptin,
                                    device);
  if (status) return status;
  limits->kernel_threads = function.maxThreadsPerBlock;
  limits->kernel_registers = function.numRegs;
  limits->static_shared = (int)function.sharedSizeBytes;
  limits->dynamic_shared = function.maxDynamicSharedSizeBytes;
#if CUDART_VERSION >= 12000
  limits->cluster[0] = function.requiredClusterWidth;
  limits->cluster[1] = function.requiredClusterHeight;
  limits->cluster[2] = function.requiredClusterDepth;
#endif
  return cudaSuccess;
}

// Reports the limits that a shape breaks. `refused` is the status of a launch that has already
// failed, or success.
CUCHECK_COLD cudaError_t cucheck_check_shape(const char *site, cucheck_mode mode,
                                             const void *kernel, const cucheck_shape *shape,
                                             cudaError_t refused) {
  cucheck_check check = cucheck_own_check(site, mode);
  cucheck_limits limits;
  cucheck_report report;
  int pending = (int)cudaPeekAtLastError();
  int about_shape =
      !refused || refused == cudaErrorInvalidValue || refused == cudaErrorInvalidConfiguration ||
      refused == cudaErrorLaunchOutOfResources || refused == 912 /* cudaErrorInvalidClusterSize */;
  cudaError_t unknown = about_shape ? cucheck_probe_limits(kernel, &limits) : refused;
  cucheck_begin_failure(&report, &check, CUCHECK_CUDA,
                        (int)(refused   ? refused
                              : unknown ? unknown
                                        : cudaErrorInvalidConfiguration));
  if (!unknown && cucheck_explain_shape(&report, shape, &limits))
    report.message = cucheck_cuda_text(cudaErrorInvalidConfiguration);
  else if (!unknown && !refused)
    return cudaSuccess;
  return (cudaError_t)cucheck_finish_failure(
      &report, &check, refused ? CUCHECK_IN_LAUNCH : CUCHECK_WAIT_BEFORE, pending);
}

// CUDA judges the shape, so a launch that it accepts is never refused and a passing one asks for no
// limits. It cannot judge a count that would wrap on the way, so that one is not sent.
CUCHECK_HOT cudaError_t cucheck_launch_kernel(const char *site, size_t site_size, cucheck_mode mode,
                                              const void *kernel, const cucheck_shape *shape,
                                              cudaStream_t stream, void **arguments,
                                              cucheck_launch *launch) {
  cucheck_check check = cucheck_own_check(site, mode);
  cudaError_t left_over = (cudaError_t)cucheck_report_left_over(&check);
  const long long *g = shape->grid.side, *b = shape->block.side;
  if ((unsigned long long)(g[0] | g[1] | g[2] | b[0] | b[1] | b[2] | shape->shared) > UINT32_MAX)
    return cucheck_check_shape(site, mode, kernel, shape, cudaSuccess);
  dim3 grid = {(unsigned)g[0], (unsigned)g[1], (unsigned)g[2]},
       block = {(unsigned)b[0], (unsigned)b[1], (unsigned)b[2]};
  cudaError_t status =
      cudaLaunchKernel(kernel, grid, block, arguments, (size_t)shape->shared, stream);
  if (!status || cucheck_is_own_fault((int)status)) {
    launch->device = cucheck_current_device();
    if (site_size <= sizeof launch->text)
      cucheck_remember(launch, site, site_size);
    else
      cucheck_remember_at(launch, cucheck_read_site(site));
  }
  return status ? cucheck_check_shape(site, mode, kernel, shape, status) : left_over;
}

// Memory that a graph allocates has an address from its capture on, and is unknown to pointer
// queries until the graph runs. The driver does know it when a node is added, so ask that way. The
// runtime would overwrite the last error.
CUCHECK_COLD int cucheck_belongs_to_graph(uintptr_t address) {
  int(CUDARTAPI * create)(void **, unsigned), (CUDARTAPI * destroy)(void *);
  int(CUDARTAPI * add)(void **, void *, void *, size_t, struct cudaMemsetParams *, void *);
  void *graph = NULL, *node = NULL;
  struct cudaMemsetParams fill = {
      (void *)address, 0, 0, 1, 1, 1}; // NOLINT(performance-no-int-to-ptr)
  cucheck_find_in_driver("cuGraphCreate", &create);
  cucheck_find_in_driver("cuGraphAddMemsetNode", &add);
  cucheck_find_in_driver("cuGraphDestroy", &destroy);
  if (!create || !add || !destroy || create(&graph, 0)) return 0;
  int known = !add(&node, graph, NULL, 0, &fill, cucheck_current_context());
  destroy(graph);
  return known;
}

CUCHECK_COLD int cucheck_covers(cucheck_pointer_query query, const cucheck_pointer *pointer,
                                size_t bytes) {
  if (pointer->place != CUCHECK_REACHABLE) return 0;
  if (!pointer->size) return 1; // the driver would not say
  size_t room = pointer->size - (pointer->address - pointer->base);
  if (!pointer->mapped) return bytes <= room;
  if (bytes > room && ((pointer->base + pointer->size) % 4096 || pointer->address + bytes < bytes))
    return 0;
  return cucheck_locate(query, pointer->address + bytes - 1).place == CUCHECK_REACHABLE;
}

CUCHECK_COLD cudaError_t cucheck_reject_pointer(const char *site, cucheck_mode mode,
                                                uintptr_t address, size_t bytes) {
  cucheck_check check = cucheck_own_check(site, mode);
  cucheck_pointer_query query = NULL;
  // A thread without a context reaches nothing, so give it one and look again.
  int pending = (int)cudaPeekAtLastError(), health = cucheck_probe_health(),
      device = cucheck_current_device();
  if (health) return (cudaError_t)cucheck_fail(&check, CUCHECK_CUDA, health, CUCHECK_WAIT_BEFORE);
  cucheck_find_in_driver("cuPointerGetAttributes", &query);
  cucheck_pointer pointer = cucheck_locate(query, address);
  int host = pointer.place == CUCHECK_HOST || pointer.place == CUCHECK_HOST_OR_FREED;
  int gone = pointer.place == CUCHECK_NOWHERE || pointer.place == CUCHECK_HOST_OR_FREED;
  if (cucheck_covers(query, &pointer, bytes) ||
      (host && cucheck_attribute(cudaDevAttrPageableMemoryAccess, device)) ||
      (gone && cucheck_belongs_to_graph(address)))
    return cudaSuccess;
  if (!pending) cudaGetLastError();
  cucheck_report report;
  cucheck_begin_failure(&report, &check, CUCHECK_CUDA, cudaErrorInvalidValue);
  cucheck_words name = cucheck_argument_text(report.expression, 0, 2);
  report.message = "the device cannot reach this memory";
  cucheck_explain_pointer(&report, *name.text ? name.text : "the pointer", &pointer, bytes, device);
  // No call failed here, so a pending error with the same number is another's, and stays.
  return (cudaError_t)cucheck_finish_failure(&report, &check, CUCHECK_IN_CALL, -pending);
}

CUCHECK_COLD cudaError_t cucheck_check_pointer(const char *site, cucheck_mode mode,
                                               const volatile void *at, size_t bytes) {
  static cucheck_pointer_query known;
  if (!bytes) return cudaSuccess;
  cucheck_lock();
  cucheck_pointer_query query = known;
  cucheck_unlock();
  if (!query) {
    cucheck_find_in_driver("cuPointerGetAttributes", &query);
    cucheck_lock();
    known = query;
    cucheck_unlock();
  }
  cucheck_pointer pointer = cucheck_locate(query, (uintptr_t)at);
  if (pointer.size && cucheck_covers(query, &pointer, bytes)) return cudaSuccess;
  return cucheck_reject_pointer(site, mode, (uintptr_t)at, bytes);
}

// A 64-bit integer of either sign.
typedef struct {
  unsigned long long magnitude;
  int negative;
} cucheck_integer;

// Without `index`, the guard is an assertion.
CUCHECK_COLD void cucheck_guard_failed(const char *site, const cucheck_integer *index,
                                       const cucheck_integer *bound) {
  cucheck_check check = cucheck_own_check(site, CUCHECK_STOPS);
  cucheck_report report;
  cucheck_begin_failure(&report, &check, CUCHECK_CUDA, 0);
  report.name = index ? "index out of range" : "assertion failed";
  report.message = "a guard failed in host code";
  if (index)
    cucheck_say(&report, CUCHECK_CAUSE, "index", "index %s%llu is outside [0, %s%llu)",
                index->negative ? "-" : "", index->magnitude, bound->negative ? "-" : "",
                bound->magnitude);
  cucheck_publish(&report);
}

// A side that is too long for a dim3 comes out as UINT32_MAX, which no device accepts.
CUCHECK_INLINE dim3 cucheck_cover(cucheck_extent extent, cucheck_extent block) {
  unsigned blocks[3];
  for (int i = 0; i < 3; i++) {
    unsigned long long length = (unsigned long long)extent.side[i],
                       step = (unsigned long long)block.side[i];
    unsigned long long count = step ? length / step + (length % step != 0) : 0;
    blocks[i] = count > UINT32_MAX ? UINT32_MAX : (unsigned)count;
  }
  dim3 grid = {blocks[0], blocks[1], blocks[2]};
  return grid;
}
#if defined(__cplusplus) && defined(__GNUC__)
}
#endif

#ifdef __cplusplus
extern "C++" { // a C header that includes this one may itself be inside extern "C"
#endif

// ---- src/preprocessor.h ----
// The preprocessor's plumbing. CUCHECK_AGAIN makes MSVC's old preprocessor split __VA_ARGS__ as
// others do.

#define CUCHECK_AGAIN(...) __VA_ARGS__
#define CUCHECK_CALL(macro, arguments) CUCHECK_AGAIN(macro arguments)
#define CUCHECK_QUOTE(...) CUCHECK_QUOTE_(__VA_ARGS__)
#define CUCHECK_QUOTE_(...) #__VA_ARGS__
#define CUCHECK_JOIN(a, b, c) CUCHECK_JOIN_(a, b, c)
#define CUCHECK_JOIN_(a, b, c) a##b##c
#define CUCHECK_FIRST(first, ...) first
#define CUCHECK_SECOND(first, second, ...) second

// 1 if `x` begins with a parenthesis, else 0.
#define CUCHECK_OPENS(x) CUCHECK_CALL(CUCHECK_SECOND, (CUCHECK_OPENS_MARK x, 0, ~))
#define CUCHECK_OPENS_MARK(...) ~, 1, ~

// `yes` or `no`, each given in parentheses. An include guard is empty once its header has been
// included.
#define CUCHECK_IF_EMPTY(x, yes, no) \
  CUCHECK_JOIN(CUCHECK_EMPTY_, CUCHECK_OPENS(x), CUCHECK_OPENS(x()))(yes, no)
#define CUCHECK_EMPTY_01(yes, no) CUCHECK_UNWRAP yes
#define CUCHECK_EMPTY_00(yes, no) CUCHECK_UNWRAP no
#define CUCHECK_EMPTY_11(yes, no) CUCHECK_UNWRAP no
#define CUCHECK_UNWRAP(...) __VA_ARGS__

// Moves the last argument to the front, so that the expression before it may hold commas.
// clang-format off
#define CUCHECK_ARGUMENT_COUNT(...) CUCHECK_AGAIN(CUCHECK_THIRTEENTH(__VA_ARGS__, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, ~))
#define CUCHECK_THIRTEENTH(a, b, c, d, e, f, g, h, i, j, k, l, count, ...) count
#define CUCHECK_ROTATE(...) CUCHECK_AGAIN(CUCHECK_JOIN(CUCHECK_ROTATE_, CUCHECK_ARGUMENT_COUNT(__VA_ARGS__), )(__VA_ARGS__))
#define CUCHECK_ROTATE_2(a, z) z, a
#define CUCHECK_ROTATE_3(a, b, z) z, a, b
#define CUCHECK_ROTATE_4(a, b, c, z) z, a, b, c
#define CUCHECK_ROTATE_5(a, b, c, d, z) z, a, b, c, d
#define CUCHECK_ROTATE_6(a, b, c, d, e, z) z, a, b, c, d, e
#define CUCHECK_ROTATE_7(a, b, c, d, e, f, z) z, a, b, c, d, e, f
#define CUCHECK_ROTATE_8(a, b, c, d, e, f, g, z) z, a, b, c, d, e, f, g
#define CUCHECK_ROTATE_9(a, b, c, d, e, f, g, h, z) z, a, b, c, d, e, f, g, h
#define CUCHECK_ROTATE_10(a, b, c, d, e, f, g, h, i, z) z, a, b, c, d, e, f, g, h, i
#define CUCHECK_ROTATE_11(a, b, c, d, e, f, g, h, i, j, z) z, a, b, c, d, e, f, g, h, i, j
#define CUCHECK_ROTATE_12(a, b, c, d, e, f, g, h, i, j, k, z) z, a, b, c, d, e, f, g, h, i, j, k
// clang-format on

// ---- src/dispatch.h ----
// Runs an expression once between cucheck_before and cucheck_after, and finds its library from its
// type.

#define CUCHECK_WRONG_TYPE "cucheck: the expression must return a CUDA library's status, or nothing"

#ifdef __cplusplus
namespace cucheck_detail {
// `(expression, nothing())` has the expression's type, or this one if that is void.
struct nothing {
  explicit operator int() const { return 0; }
};
template <class T> CUCHECK_INLINE T operator,(T value, nothing) { return value; }

// What CUCHECK_LAUNCH yields: it may stand inside SYNC_CHECK, but has already stopped if it failed.
struct launched : nothing {};

// A status type is known by its success value, so its header need not come first.
template <class T, class = void> struct library {
  static_assert(sizeof(T) == 0, CUCHECK_WRONG_TYPE);
};
#define CUCHECK_LIBRARY_TRAIT(number, key, title, type, success, ...) \
  template <class T> struct library<T, decltype(void(T::success))> { \
    static const int id = number; \
  };
CUCHECK_LIBRARIES(CUCHECK_LIBRARY_TRAIT)
template <> struct library<nothing> { static const int id = CUCHECK_VOID; };

template <cucheck_mode, class T> CUCHECK_INLINE int library_of(T *) { return library<T>::id; }
template <cucheck_mode mode> CUCHECK_INLINE int library_of(launched *) {
  static_assert(mode == CUCHECK_STOPS,
                "cucheck: CUCHECK_LAUNCH stops on failure; use CUCHECK_WARN_LAUNCH");
  return CUCHECK_CUDA;
}
template <class T> CUCHECK_INLINE T *type_of(T) { return nullptr; }
template <class T> CUCHECK_INLINE T as(T *, int status) { return static_cast<T>(status); }
template <class T, class Status> CUCHECK_INLINE int allowed(T *, Status status) {
  static_assert(library<T>::id == CUCHECK_VOID || library<T>::id == library<Status>::id,
                "cucheck: the allowed status is another library's");
  return static_cast<int>(status);
}

// Braces are evaluated from left to right, unlike arguments.
struct steps {
  cucheck_check check;
  int status;
};
CUCHECK_INLINE int finish(const steps &done) { return cucheck_after(done.check, done.status); }
} // namespace cucheck_detail

// A branch that is never taken gives the type, where decltype would refuse a lambda.
#define CUCHECK_TYPE_OF(...) \
  (true ? nullptr : ::cucheck_detail::type_of(((__VA_ARGS__), ::cucheck_detail::nothing())))
#define CUCHECK_RUN(site, mode, options, ...) \
  ::cucheck_detail::finish( \
      {cucheck_before(site, ::cucheck_detail::library_of<mode>(CUCHECK_TYPE_OF(__VA_ARGS__)), \
                      CUCHECK_LEGACY_STATUS, mode, CUCHECK_UNWRAP options), \
       static_cast<int>(((__VA_ARGS__), ::cucheck_detail::nothing()))})
#define CUCHECK_AS_TYPE_OF(example, status) ::cucheck_detail::as(CUCHECK_TYPE_OF(example), status)
#define CUCHECK_ALLOWED(status, ...) ::cucheck_detail::allowed(CUCHECK_TYPE_OF(__VA_ARGS__), status)
#define CUCHECK_CAST(type, value) static_cast<type>(value)
#define CUCHECK_ADDRESS(function) reinterpret_cast<const void *>(function)
#define CUCHECK_NONE nullptr

#else
// Every status type is compatible with unsigned. A second such type makes a plain unsigned
// ambiguous, and so an error.
typedef enum { CUCHECK_DECOY } cucheck_decoy;
#define CUCHECK_ASSOCIATION(id, key, title, type, success, guard, rows) \
  CUCHECK_IF_EMPTY(guard, (type * : id, ), ())
#define CUCHECK_LIBRARY_OF(...) \
  _Generic((__typeof__((void)0, (__VA_ARGS__)) *)0, CUCHECK_LIBRARIES(CUCHECK_ASSOCIATION) void * : CUCHECK_VOID, \
           cucheck_decoy * : -1, default : -1)
#define CUCHECK_RUN(site, mode, options, ...) \
  __extension__({ \
    enum { cucheck_library_ = CUCHECK_LIBRARY_OF(__VA_ARGS__) }; \
    _Static_assert(cucheck_library_ >= 0, CUCHECK_WRONG_TYPE); \
    cucheck_check cucheck_check_ = cucheck_before(site, cucheck_library_, CUCHECK_LEGACY_STATUS, \
                                                  mode, CUCHECK_UNWRAP options); \
    cucheck_after(cucheck_check_, \
                  (int)__builtin_choose_expr((int)cucheck_library_ == CUCHECK_VOID, \
                                             ((void)(__VA_ARGS__), 0), (__VA_ARGS__))); \
  })
#define CUCHECK_AS_TYPE_OF(example, status) status
#define CUCHECK_ALLOWED(status, ...) (int)(status)
#define CUCHECK_CAST(type, value) ((type)(value))
#define CUCHECK_ADDRESS(function) (__extension__(const void *)(function))
#define CUCHECK_NONE NULL
#endif

// Weak where that is possible, so that including cublas.h does not force a link to it.
#ifdef __ELF__
static void cucheck_cublas_get_error(void) __attribute__((weakref("cublasGetError"), unused));
#else
#define cucheck_cublas_get_error ((cucheck_function)cublasGetError)
#endif
#define CUCHECK_LEGACY_STATUS \
  CUCHECK_IF_EMPTY(CUBLAS_H_, (cucheck_cublas_get_error), (CUCHECK_NONE))

// ---- src/macros.h ----
// The checks that users write. Each quotes its own arguments, before any macro in them is expanded.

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

// ---- src/launch.h ----
// CUCHECK_LAUNCH, CUCHECK_CONFIG and cucheck_grid, which take a count or a dim3 wherever <<<>>>
// does.

#ifdef __cplusplus
namespace cucheck_detail {
struct extent : cucheck_extent {
  template <class X, class Y = int, class Z = int,
            class = decltype(static_cast<long long>(*static_cast<X *>(nullptr)))>
  extent(X x, Y y = 1, Z z = 1)
      : cucheck_extent{
            {static_cast<long long>(x), static_cast<long long>(y), static_cast<long long>(z)}} {}
  extent(dim3 sides) : extent(sides.x, sides.y, sides.z) {}
  extent(uint3 sides) : extent(sides.x, sides.y, sides.z) {}
};

// Keeps a parameter out of deduction, so that its argument converts as it would in a call of the
// kernel.
template <class T> struct same { typedef T type; };
// A reference travels as an address.
template <class T> struct same<T &> {
  struct type {
    T *address;
    type(T &object) : address(__builtin_addressof(object)) {}
  };
};

template <class T> CUCHECK_INLINE void note(cucheck_launch &launch, const T &, long) {
  launch.argument_count++;
}
template <class T, class = decltype(static_cast<const volatile void *>(static_cast<T *>(nullptr)))>
CUCHECK_INLINE void note(cucheck_launch &launch, T *const &pointer, int) {
  if (launch.pointer_count < static_cast<int>(sizeof launch.pointers / sizeof *launch.pointers)) {
    launch.positions[launch.pointer_count] = launch.argument_count;
    launch.pointers[launch.pointer_count++] = reinterpret_cast<uintptr_t>(pointer);
  }
  launch.argument_count++;
}

template <class... Parameters>
static cudaError_t launch(const char *site, size_t site_size, cucheck_mode mode, int per_thread,
                          void (*kernel)(Parameters...), extent grid, extent block, extent shared,
                          cudaStream_t stream, typename same<Parameters>::type... arguments) {
  cucheck_shape shape = {grid, block, shared.side[0]};
  cucheck_launch record;
  record.argument_count = record.pointer_count = 0;
  void *addresses[] = {
      (note(record, arguments, 0), static_cast<void *>(__builtin_addressof(arguments)))...,
      nullptr};
  return cucheck_launch_kernel(site, site_size, mode, CUCHECK_ADDRESS(kernel), &shape,
                               cucheck_stream_or(stream, per_thread), addresses, &record);
}

CUCHECK_INLINE launched stopped_on_failure(cudaError_t) { return launched(); }

CUCHECK_INLINE void config(const char *site, const void *kernel, extent grid, extent block,
                           extent shared) {
  cucheck_shape shape = {grid, block, shared.side[0]};
  cucheck_check_shape(site, CUCHECK_STOPS, kernel, &shape, cudaSuccess);
}
template <class... Parameters>
CUCHECK_INLINE void config(const char *site, void (*kernel)(Parameters...), extent grid,
                           extent block, extent shared) {
  config(site, CUCHECK_ADDRESS(kernel), grid, block, shared);
}
} // namespace cucheck_detail

#define CUCHECK_LAUNCH_(site, mode, ...) \
  ::cucheck_detail::launch(site, sizeof site, mode, CUCHECK_PER_THREAD, __VA_ARGS__)
#define CUCHECK_LAUNCH(...) \
  ::cucheck_detail::stopped_on_failure( \
      CUCHECK_LAUNCH_(CUCHECK_SITE("CUCHECK_LAUNCH", #__VA_ARGS__), CUCHECK_STOPS, __VA_ARGS__))
#define CUCHECK_WARN_LAUNCH(...) \
  CUCHECK_LAUNCH_(CUCHECK_SITE("CUCHECK_WARN_LAUNCH", #__VA_ARGS__), CUCHECK_WARNS, __VA_ARGS__)
#define CUCHECK_CONFIG(...) \
  do \
    ::cucheck_detail::config(CUCHECK_SITE("CUCHECK_CONFIG", #__VA_ARGS__), __VA_ARGS__); \
  while (0)

CUCHECK_INLINE dim3 cucheck_grid(cucheck_detail::extent size, cucheck_detail::extent block) {
  return cucheck_cover(size, block);
}
template <class X, class Y>
CUCHECK_INLINE dim3 cucheck_grid(X nx, Y ny, cucheck_detail::extent block) {
  return cucheck_grid({nx, ny}, block);
}
template <class X, class Y, class Z>
CUCHECK_INLINE dim3 cucheck_grid(X nx, Y ny, Z nz, cucheck_detail::extent block) {
  return cucheck_grid({nx, ny, nz}, block);
}

#else
CUCHECK_INLINE cucheck_extent cucheck_extent_of(long long x, long long y, long long z) {
  return (cucheck_extent){{x, y, z}};
}
#define CUCHECK_SIDES(value) _Generic((value), dim3 : (value), default : (dim3){0, 0, 0})
#define CUCHECK_LENGTH(value) ((long long)_Generic((value), dim3 : 0, default : (value)))
CUCHECK_INLINE cucheck_extent cucheck_either_extent(int is_dim3, dim3 sides, long long count) {
  return is_dim3 ? cucheck_extent_of(sides.x, sides.y, sides.z) : cucheck_extent_of(count, 1, 1);
}
#define CUCHECK_EXTENT(value) \
  cucheck_either_extent(_Generic((value), dim3 : 1, default : 0), CUCHECK_SIDES(value), \
                        CUCHECK_LENGTH(value))

#define CUCHECK_CONFIG(kernel, grid, block, shared) \
  do \
    cucheck_check_shape( \
        CUCHECK_SITE("CUCHECK_CONFIG", #kernel ", " #grid ", " #block ", " #shared), \
        CUCHECK_STOPS, CUCHECK_ADDRESS(kernel), \
        &(cucheck_shape){CUCHECK_EXTENT(grid), CUCHECK_EXTENT(block), (long long)(shared)}, \
        cudaSuccess); \
  while (0)

#define cucheck_grid(...) \
  CUCHECK_JOIN(CUCHECK_GRID_, CUCHECK_ARGUMENT_COUNT(__VA_ARGS__), )(__VA_ARGS__)
#define CUCHECK_GRID_2(size, block) cucheck_cover(CUCHECK_EXTENT(size), CUCHECK_EXTENT(block))
#define CUCHECK_GRID_3(nx, ny, block) CUCHECK_GRID_4(nx, ny, 1, block)
#define CUCHECK_GRID_4(nx, ny, nz, block) \
  cucheck_cover(cucheck_extent_of((long long)(nx), (long long)(ny), (long long)(nz)), \
                CUCHECK_EXTENT(block))
#endif

// ---- src/guards.h ----
// CUCHECK_ASSERT and CUCHECK_INDEX, for device code and for the host.

#ifdef __CUDACC__
#define CUCHECK_ANYWHERE static __host__ __device__ __forceinline__
#pragma push_macro("printf") // MEX code often defines it as a host function
#undef printf

// The first thread to fail prints. The others wait for it, since their trap would end the kernel
// and lose the message. A template, so that only files with guards get device code; static, so that
// they need no -rdc.
template <int>
static __device__ __noinline__ void cucheck_trap(const char *site, bool is_index,
                                                 cucheck_integer index, cucheck_integer bound) {
  static int claimed, printed;
  if (!atomicExch(&claimed, 1)) {
    const char *parts[3];
    while (*site++ != ':') {
    }
    for (const char *&part : parts)
      for (part = site; *site++;) {
      }
    if (is_index)
      printf("%s:%s: error: index %s%llu is outside [0, %s%llu), in block (%u, %u, %u), thread "
             "(%u, %u, %u)\n    %s\n",
             parts[0], parts[1], index.negative ? "-" : "", index.magnitude,
             bound.negative ? "-" : "", bound.magnitude, blockIdx.x, blockIdx.y, blockIdx.z,
             threadIdx.x, threadIdx.y, threadIdx.z, parts[2]);
    else
      printf("%s:%s: error: assertion failed in block (%u, %u, %u), thread (%u, %u, %u)\n    %s\n",
             parts[0], parts[1], blockIdx.x, blockIdx.y, blockIdx.z, threadIdx.x, threadIdx.y,
             threadIdx.z, parts[2]);
    __threadfence_system();
    atomicExch(&printed, 1);
  }
  while (!atomicAdd(&printed, 0)) {
  }
}
#pragma pop_macro("printf")
#else
#define CUCHECK_ANYWHERE CUCHECK_INLINE
#endif

#ifdef __cplusplus
#define CUCHECK_WHEN_USED template <int instance = 0>
#else
#define CUCHECK_WHEN_USED
#endif

CUCHECK_WHEN_USED CUCHECK_ANYWHERE void
cucheck_guard(const char *site, int is_index, cucheck_integer index, cucheck_integer bound) {
#ifdef __CUDA_ARCH__
  cucheck_trap<instance>(site, is_index, index, bound);
  __trap();
#else
  cucheck_guard_failed(site, is_index ? &index : CUCHECK_NONE, &bound);
#ifdef __GNUC__
  __builtin_unreachable(); // or the compiler warns of the access that the guard prevents
#endif
#endif
}

CUCHECK_WHEN_USED CUCHECK_ANYWHERE void cucheck_assertion_failed(const char *site) {
  cucheck_integer none = {0, 0};
  cucheck_guard(site, 0, none, none);
}

// Written without `value < 0`, which compilers warn about for unsigned types.
#define CUCHECK_IS_NEGATIVE(value) ((value) < 1 && (value) != 0)
#define CUCHECK_WIDE(value) CUCHECK_CAST(unsigned long long, value)
#define CUCHECK_INTEGER(value) \
  { \
    CUCHECK_IS_NEGATIVE(value) ? 0 - CUCHECK_WIDE(value) : CUCHECK_WIDE(value), \
        CUCHECK_IS_NEGATIVE(value) \
  }
#define CUCHECK_TEST_INDEX(site, i, n) \
  if (CUCHECK_UNLIKELY(CUCHECK_IS_NEGATIVE(i) || (n) < 1 || CUCHECK_WIDE(i) >= CUCHECK_WIDE(n))) { \
    cucheck_integer cucheck_index_ = CUCHECK_INTEGER(i), cucheck_bound_ = CUCHECK_INTEGER(n); \
    cucheck_guard(site, 1, cucheck_index_, cucheck_bound_); \
  }

#ifdef __cplusplus
template <class Index, class Bound>
CUCHECK_ANYWHERE Index cucheck_index(const char *site, Index i, Bound n) {
  CUCHECK_TEST_INDEX(site, i, n)
  return i;
}
#else
#define cucheck_index(site, i, n) \
  __extension__({ \
    __auto_type cucheck_i_ = (i) + 0; \
    __auto_type cucheck_n_ = (n) + 0; \
    CUCHECK_TEST_INDEX(site, cucheck_i_, cucheck_n_) cucheck_i_; \
  })
#endif

#ifdef CUCHECK_NO_GUARDS
#define CUCHECK_ASSERT(...) CUCHECK_CAST(void, sizeof(!(__VA_ARGS__)))
#define CUCHECK_INDEX(i, n) (CUCHECK_CAST(void, sizeof(n)), (i))
#else
#define CUCHECK_ASSERT(...) \
  (CUCHECK_UNLIKELY(!(__VA_ARGS__)) \
       ? cucheck_assertion_failed(CUCHECK_SITE("CUCHECK_ASSERT", #__VA_ARGS__)) \
       : CUCHECK_CAST(void, 0))
#define CUCHECK_INDEX(i, n) cucheck_index(CUCHECK_SITE("CUCHECK_INDEX", #i ", " #n), i, n)
#endif
#ifdef __cplusplus
}
#endif
CUCHECK_END

#endif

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
