// What went wrong with the watched process as a whole.
#include "tool/diagnose/findings.h"

void explain_process_finding(cucheck_report *report, incident_view *view) {
  begin_at(report, view, 0, 0);
  if (view->incident->of_process.kind == OLD_DRIVER) {
    report->name = "old driver";
    report->message = "the command needs driver 550 (CUDA 12.4) or later to check this run";
  } else if (view->incident->of_process.kind == DUMPS_UNAVAILABLE) {
    report->name = "no core dumps";
    report->message = "this GPU or driver will not write them, so device code is not being checked";
    cucheck__say(report, CUCHECK_NEXT, "trace", "`cucheck trace` works without them");
  } else {
    report->name = "unfinished work";
    report->message =
        "the GPU was still busy 10 seconds after the program ended, and that work was not checked";
    report->stops = false;
  }
}
