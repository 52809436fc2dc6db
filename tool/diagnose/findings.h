// Derives a report from an incident. Nothing in this folder calls CUDA.
#pragma once
#include "tool/diagnose/device_findings.h"
#include "tool/diagnose/memory_wording.h"
#include "tool/diagnose/view.h"

void explain_incident(cucheck_report *report, incident_view *view);

// One for each kind of incident. Each begins the report.
void explain_fault(cucheck_report *report, incident_view *view);
void explain_failed_call(cucheck_report *report, incident_view *view);
void explain_memory_finding(cucheck_report *report, incident_view *view);
void explain_library_finding(cucheck_report *report, incident_view *view);
void explain_process_finding(cucheck_report *report, incident_view *view);

void explain_refused_launch(cucheck_report *report, incident_view *view);
void explain_capture(cucheck_report *report, incident_view *view);
void explain_texture(cucheck_report *report, incident_view *view);
