// The path of a failure: probe, diagnose, publish.
#pragma once
#include "src/check/check.h"
#include "src/check/stop.h"
#include "src/diagnose/diagnose.h"
#include "src/probe/probe.h"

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
