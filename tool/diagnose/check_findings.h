// What a failing check of the header's adds to the command's report.
#pragma once
#include "tool/diagnose/view.h"

void explain_check(cucheck_report *report, incident_view *view);
