#include "tool/diagnose/check_findings.h"
#include "tool/diagnose/memory_ids.h"

static bool is_at(const check_facts *check, const char *file, int line) {
  return line == check->line && !strcmp(basename(file), basename(check->file));
}

// The program heard the failure by the check's name, so the report uses that.
static void adopt_status(cucheck_report *report, const incident *posted) {
  const check_facts *check = &posted->check;
  if (check->of_echo || posted->kind == LIBRARY_FINDING) return;
  if (posted->kind == KERNEL_FAULT)
    cucheck__set_status(report, check->library, report->code);
  else if (check->library != report->library || check->status != report->code)
    cucheck__set_status(report, check->library, check->status);
}

void explain_check(cucheck_report *report, incident_view *view) {
  const incident *posted = view->incident;
  const check_facts *check = &posted->check;
  if (!check->present) return;
  adopt_status(report, posted);
  // A program that only warns of a shortage means to go on.
  if (posted->status == cudaErrorMemoryAllocation && posted->kind == FAILED_CALL)
    report->stops = check->stops || posted->call.null_used_at;

  if (is_at(check, report->file, report->line)) return;
  CUCHECK__SAY(report, NOTE, noticed_by_check, "noticed at %s:%d, by %s", check->file, check->line,
               check->expression);
  if (posted->delivery.was_passed_over && !posted->call.null_used_at)
    CUCHECK__SAY(report, NEXT, clear_error,
                 "the program went on from this failure but left it in the last-error slot; call "
                 "cudaGetLastError() where it is handled");
}
