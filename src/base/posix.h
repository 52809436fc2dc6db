// What cucheck asks of a POSIX system.
#pragma once
#include "src/base/system_headers.h"
#include "src/base/text.h"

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
