// The larger kinds of PROCESS_FINDING. Each begins the report.
#pragma once
#include "tool/diagnose/findings.h"
#include "tool/diagnose/process_ids.h"

void explain_hang(cucheck_report *report, incident_view *view);
void explain_slow_dump(cucheck_report *report, incident_view *view);
void explain_crash(cucheck_report *report, incident_view *view);
