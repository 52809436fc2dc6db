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

// Whether `now` is inside the call `earlier`, and fills in its outermost caller. A handler may
// leave by longjmp or an exception, so no flag can tell. The stack can.
CUCHECK__COLD int cucheck__is_inside(cucheck__handler_call *now,
                                     const cucheck__handler_call *earlier) {
  void *frames[256];
  int frame_count = cucheck__backtrace(frames, CUCHECK__COUNT(frames));
  int sightings = 0;
  for (int i = 0; i < frame_count; i++)
    sightings += frames[i] == earlier->caller;
  now->outermost_caller = frame_count > 2 ? frames[frame_count - 1] : NULL;
  now->is_deep = frame_count == CUCHECK__COUNT(frames);

  int own_sightings = now->caller == earlier->caller;
  if (now->frame >= earlier->frame) return 0;
  if (sightings > own_sightings) return 1;
  int ends_alike = now->outermost_caller && now->outermost_caller == earlier->outermost_caller;
  if (ends_alike || now->is_deep || earlier->is_deep) return 0;
  // The walk stopped short, in code without unwind tables. Then distance alone must tell: a call
  // inside the handler lies beneath a whole page of text.
  return earlier->frame - now->frame > sizeof(cucheck__page);
}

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

  cucheck__handler_call *running = &cucheck__this_thread()->handler_call;
  cucheck__handler_call call = {(uintptr_t)CUCHECK__FRAME_ADDRESS(), CUCHECK__RETURN_ADDRESS(),
                                NULL, 0};
  cucheck__page page;
  if (handler && !cucheck__is_inside(&call, running)) {
    cucheck__write(&page, report, cucheck__choose_format(report, 0));
    *running = call;
    handler(report, page.text, user);
    running->frame = 0;
  } else if (!command_reports) {
    cucheck__write(&page, report, cucheck__choose_format(report, cucheck__stderr_is_terminal()));
    cucheck__write_stderr(page.text);
  }
}
