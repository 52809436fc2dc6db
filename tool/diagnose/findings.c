#include "tool/diagnose/findings.h"
#include "tool/diagnose/check_findings.h"

void explain_incident(cucheck_report *report, incident_view *view) {
  static void (*const explain[])(cucheck_report *,
                                 incident_view *) = {[KERNEL_FAULT] = explain_fault,
                                                     [FAILED_CALL] = explain_failed_call,
                                                     [MEMORY_FINDING] = explain_memory_finding,
                                                     [LIBRARY_FINDING] = explain_library_finding,
                                                     [PROCESS_FINDING] = explain_process_finding};
  explain[view->incident->kind](report, view);
  explain_check(report, view);
  report->process = view->incident->process;
  report->rank = view->incident->rank;
}
