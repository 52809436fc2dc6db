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

static bool has_cause(const cucheck_report *report) {
  const cucheck_finding *first = report->findings;
  return report->finding_count && first->kind == CUCHECK_CAUSE &&
         strcmp(first->id, CUCHECK__ID(refused)) != 0;
}

// These are the header's attempts to find the guilty call, which the command knows.
static bool is_superseded(const char *id) {
  const char *const ids[] = {CUCHECK__ID(left_over),     CUCHECK__ID(driver_call),
                             CUCHECK__ID(driver_reason), CUCHECK__ID(refused_launch),
                             CUCHECK__ID(use_launch),    CUCHECK__ID(line)};
  for (int i = 0; i < CUCHECK__COUNT(ids); i++)
    if (!strcmp(id, ids[i])) return true;
  return false;
}

static void adopt_findings(cucheck_report *report, const check_facts *check) {
  for (int i = 0; i < MOST_CHECK_FINDINGS && *check->findings[i].id; i++)
    if (!is_superseded(check->findings[i].id))
      cucheck__say(report, (cucheck_kind)check->findings[i].kind, check->findings[i].id, "%s",
                   check->findings[i].text);
}

void explain_check(cucheck_report *report, incident_view *view) {
  const incident *posted = view->incident;
  const check_facts *check = &posted->check;
  if (!check->present) return;
  adopt_status(report, posted);
  if (posted->kind == FAILED_CALL && !check->of_echo && !has_cause(report))
    adopt_findings(report, check);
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
