// What cucheck asks of the operating system. Functions are declared here under private names,
// because unistd.h and windows.h would bring hundreds of names into the user's file.
#pragma once
#include "text.h"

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
