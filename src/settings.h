// The environment's say in a report.
#pragma once
#include "system.h"
#include "writer.h"

// Whether the variable is one of the words in `yes`. One in neither list gets a note. Lists end
// with an empty word.
CUCHECK_COLD int cucheck_setting(cucheck_report *report, const char *name, const char *yes,
                                 const char *no) {
  const char *value = getenv(name);
  if (!value || cucheck_setting_is(value, "")) return 0;
  for (const char *word = yes; *word; word = cucheck_next_string(word))
    if (cucheck_setting_is(value, word)) return 1;
  for (const char *word = no; *word; word = cucheck_next_string(word))
    if (cucheck_setting_is(value, word)) return 0;
  cucheck_say(report, CUCHECK_NOTE, "bad_setting", "%s=%.40s was ignored: it takes %s or %s", name,
              value, yes, no);
  return 0;
}

CUCHECK_COLD cucheck_format cucheck_choose_format(cucheck_report *report, int terminal) {
  const char *no_colour = getenv("NO_COLOR"), *term = getenv("TERM");
  if (cucheck_setting(report, "CUCHECK_FORMAT", "json\0", "text\0")) return CUCHECK_JSON;
  return terminal && !(no_colour && *no_colour) && !(term && !strcmp(term, "dumb")) ? CUCHECK_COLOUR
                                                                                    : CUCHECK_PLAIN;
}
