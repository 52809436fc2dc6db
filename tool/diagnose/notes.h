// A note is a report with one finding, about how far a run was checked. As text it is one line, and
// in JSON it is a warning named "note".
#pragma once
#include "src/report/report.h"

#include <stdbool.h>

static inline void make_note(cucheck_report *report) {
  report->name = "note";
  report->message = report->findings[0].text;
  report->stops = false;
}

static inline bool is_note(const cucheck_report *report) { return !strcmp(report->name, "note"); }
