// The environment's say in a report. A value that is not understood gets a note.
#pragma once
#include "src/report/writer.h"

CUCHECK__COLD int cucheck__wants_json(cucheck_report *report) {
  const char *value = getenv("CUCHECK_FORMAT");
  if (!value || cucheck__setting_is(value, "") || cucheck__setting_is(value, "text")) return 0;
  if (cucheck__setting_is(value, "json")) return 1;
  CUCHECK__SAY(report, NOTE, bad_setting, "CUCHECK_FORMAT=%.40s was ignored: it takes json or text",
               value);
  return 0;
}

CUCHECK__COLD int cucheck__wants_abort(cucheck_report *report) {
  static const char *const yes[] = {"1", "true", "yes", "on"};
  static const char *const no[] = {"0", "false", "no", "off"};
  const char *value = getenv("CUCHECK_ABORT");
  if (!value || cucheck__setting_is(value, "")) return 0;
  for (int i = 0; i < CUCHECK__COUNT(yes); i++) {
    if (cucheck__setting_is(value, yes[i])) return 1;
    if (cucheck__setting_is(value, no[i])) return 0;
  }
  CUCHECK__SAY(report, NOTE, bad_setting, "CUCHECK_ABORT=%.40s was ignored: it takes 1 or 0",
               value);
  return 0;
}

CUCHECK__COLD cucheck__format cucheck__choose_format(cucheck_report *report, int is_terminal) {
  if (cucheck__wants_json(report)) return CUCHECK__JSON;
  const char *no_colour = getenv("NO_COLOR");
  const char *terminal = getenv("TERM");
  if (no_colour && *no_colour) return CUCHECK__PLAIN;
  if (terminal && strcmp(terminal, "dumb") == 0) return CUCHECK__PLAIN;
  return is_terminal ? CUCHECK__COLOUR : CUCHECK__PLAIN;
}
