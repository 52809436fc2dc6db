// Ends the process, once, however many threads fail.
#pragma once
#include "src/check/deliver.h"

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
