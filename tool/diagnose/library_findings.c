// Misuses of NVIDIA's libraries.
#include "tool/diagnose/findings.h"

void explain_library_finding(cucheck_report *report, incident_view *view) {
  begin_at(report, view, view->incident->stack, view->incident->status);
}
