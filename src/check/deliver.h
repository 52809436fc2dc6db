// Hands a report to the handler, or writes it to stderr.
#pragma once
#include "src/check/command.h"
#include "src/probe/shared_state.h"
#include "src/report/settings.h"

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
