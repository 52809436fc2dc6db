// Delivers a report, then stops or returns.
#pragma once
#include "settings.h"
#include "shared_state.h"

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
