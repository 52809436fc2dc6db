// Turns a report into the ids of its findings, so that a test can state them all at once.
#pragma once
#include "cucheck.h"
#include "tests/support/support.h"

static cucheck_report report;

static inline const char *finding_ids(void) {
  static char ids[1024];
  ids[0] = 0;
  for (int i = 0; i < report.finding_count; i++) CUCHECK__APPEND(ids, "%s%s", i ? " " : "", report.findings[i].id);
  return ids;
}

static inline const char *text_of(const char *id) {
  for (int i = 0; i < report.finding_count; i++)
    if (!strcmp(report.findings[i].id, id)) return report.findings[i].text;
  return "";
}

#define expect_ids(ids) cr_expect_str_eq(finding_ids(), ids, "found \"%s\", not \"%s\"", finding_ids(), ids)
