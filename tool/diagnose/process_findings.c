// What went wrong with the watched process as a whole.
#include "tool/diagnose/process_findings.h"

static void explain_obstacle(cucheck_report *report, incident_view *view) {
  process_finding_kind kind = view->incident->of_process.kind;
  begin_at(report, view, 0, 0);
  if (kind == OLD_DRIVER) {
    report->name = "old driver";
    report->message = "the command needs driver 550 (CUDA 12.4) or later to check this run";
  } else if (kind == DUMPS_UNAVAILABLE) {
    report->name = "no core dumps";
    report->message = "this GPU or driver will not write them, so device code is not being checked";
    CUCHECK__SAY(report, NEXT, trace, "`cucheck trace` works without them");
  } else {
    report->name = "unfinished work";
    report->message =
        "the GPU was still busy 10 seconds after the program ended, and that work was not checked";
    report->stops = false;
  }
}

void explain_process_finding(cucheck_report *report, incident_view *view) {
  switch (view->incident->of_process.kind) {
  case HANG:
    explain_hang(report, view);
    break;
  case SLOW_DUMP:
    explain_slow_dump(report, view);
    break;
  case HOST_CRASH:
    explain_crash(report, view);
    break;
  default:
    explain_obstacle(report, view);
  }
}
