// Builds a report, finding by finding.
#pragma once
#include "src/base/text.h"
#include "src/model/finding_ids.h"
#include "src/model/status.h"

CUCHECK__COLD void cucheck__set_place(cucheck_report *report, const char *file, int line,
                                      const char *expression) {
  cucheck__copy_path(report->file, sizeof report->file, file);
  report->line = line;
  cucheck__copy(report->expression, sizeof report->expression, expression);
}

CUCHECK__COLD void cucheck__set_status(cucheck_report *report, int library, int code) {
  report->library = library;
  report->code = code;
  report->name = cucheck__status_name(library, code);
  report->message = cucheck__status_text(library, code);
}

CUCHECK__COLD void cucheck__begin_report(cucheck_report *report, const char *file, int line,
                                         const char *expression, int library, int code) {
  memset(report, 0, sizeof *report);
  cucheck__set_place(report, file, line, expression);
  cucheck__set_status(report, library, code);
  report->stops = 1;
  report->device = -1;
  report->rank = -1;
}

// The report's status in the runtime's numbers, or 0 if it is another library's own.
CUCHECK__COLD int cucheck__runtime_code(const cucheck_report *report) {
  return cucheck__is_cuda(report->library) ? report->code : 0;
}

// Adds a finding after the others of its kind, unless the report already says it.
CUCHECK__COLD CUCHECK__PRINTF(4, 5) void cucheck__say(cucheck_report *report, cucheck_kind kind,
                                                      const char *id, const char *format, ...) {
  cucheck_finding finding = {kind, id, {0}};
  va_list values;
  va_start(values, format);
  cucheck__vappend(finding.text, sizeof finding.text, format, values);
  va_end(values);

  cucheck_finding *findings = report->findings;
  for (int i = 0; i < report->finding_count; i++)
    if (strcmp(findings[i].text, finding.text) == 0) return;
  if (report->finding_count == CUCHECK__COUNT(report->findings)) {
    report->findings_omitted++;
    return;
  }
  int at = report->finding_count++;
  for (; at > 0 && findings[at - 1].kind > kind; at--)
    findings[at] = findings[at - 1];
  findings[at] = finding;
}

// As in CUCHECK__SAY(report, CAUSE, zero_side, "%s.x is 0", what).
#define CUCHECK__SAY(report, KIND, id, ...) \
  cucheck__say(report, CUCHECK_##KIND, ((void)cucheck__id_##id, #id), __VA_ARGS__)
