// The structured report that findings fill, writers render and a handler receives.
#pragma once
#include "status.h"
#include "text.h"

// In the order they are written: why, what state the program is in, what to do.
typedef enum {
  CUCHECK_CAUSE,
  CUCHECK_SUSPECT,
  CUCHECK_NOTE,
  CUCHECK_STATE,
  CUCHECK_NEXT
} cucheck_kind;

typedef enum { CUCHECK_UNKNOWN, CUCHECK_USABLE, CUCHECK_UNAVAILABLE, CUCHECK_LOST } cucheck_state;

typedef struct {
  cucheck_kind kind;
  const char *id; // stable, unlike the text
  char text[512];
} cucheck_finding;

typedef struct {
  char file[512];
  int line;
  char expression[384];
  int library, code; // a cucheck_library and its status
  const char *name, *message;
  int stops; // 0 if the program goes on after the report
  cucheck_state state;
  int device, rank; // -1 if unknown
  int process;
  char host[65];
  int finding_count, findings_omitted;
  cucheck_finding findings[24];
} cucheck_report;

typedef void (*cucheck_handler)(const cucheck_report *report, const char *text, void *user);

CUCHECK_COLD void cucheck_begin_report(cucheck_report *report, const char *file, int line,
                                       const char *expression, int library, int code) {
  memset(report, 0, sizeof *report);
  cucheck_copy(report->file, sizeof report->file, file, 1);
  cucheck_copy(report->expression, sizeof report->expression, expression, 0);
  report->line = line;
  report->library = library;
  report->code = code;
  report->name = cucheck_name(library, code);
  report->message = cucheck_text(library, code);
  report->stops = 1;
  report->device = report->rank = -1;
}

// Adds a finding after the others of its kind, unless the report already says it.
CUCHECK_COLD CUCHECK_PRINTF(4, 5) void cucheck_say(cucheck_report *report, cucheck_kind kind,
                                                   const char *id, const char *format, ...) {
  cucheck_finding finding = {kind, id, {0}}, *all = report->findings;
  va_list values;
  va_start(values, format);
  cucheck_vappend(finding.text, sizeof finding.text, format, values);
  va_end(values);
  for (int i = 0; i < report->finding_count; i++)
    if (!strcmp(all[i].text, finding.text)) return;
  if (report->finding_count == CUCHECK_COUNT(report->findings)) {
    report->findings_omitted++;
    return;
  }
  int at = report->finding_count++;
  for (; at && all[at - 1].kind > kind; at--)
    all[at] = all[at - 1];
  all[at] = finding;
}
