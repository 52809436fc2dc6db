// The same functions for Windows.
#pragma once
#include "src/base/system_headers.h"
#include "src/base/text.h"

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
