// Where the memory has gone.
#pragma once
#include "tool/diagnose/view.h"

// Adds to the report of an allocation that failed for lack of memory.
void explain_shortage(cucheck_report *report, incident_view *view);

void explain_leaks(cucheck_report *report, incident_view *view); // It begins the report.
