// Running the command on the scenarios.
#pragma once
#include "tests/support/support.h"

#include <stdio.h>
#include <stdlib.h>

static inline void need_command(void) {
  if (run("test -x $BUILD/cucheck").status) cr_skip_test("the command is not built");
}

// `how` is trace or line, with any options; `subject` a program of this folder with its arguments.
static inline outcome under(const char *how, const char *subject) {
  need_gpu();
  need_command();
  return run("$BUILD/cucheck %s --json -- $PROGRAMS/tests/command/%s", how, subject);
}

static inline void expect_headline(outcome result, const char *file, const char *mark) {
  char pattern[128];
  snprintf(pattern, sizeof pattern, "%s\",\"line\":%d,", file, marked_line(file, mark));
  cr_expect_neq(result.status, 0);
  expect_match(result.err, pattern);
}

static inline void expect_mention(outcome result, const char *before, const char *file, const char *mark) {
  char pattern[256];
  snprintf(pattern, sizeof pattern, "%s[^ ]*%s:%d[^0-9]", before, file, marked_line(file, mark));
  expect_match(result.err, pattern);
}

// Which it is depends on whether the thread had exited, and on whether the host has taken the address.
#define USE_AFTER_FREE "\"(freed_argument|inside_freed|stale_pointer)\""

#define FAULTS "tests/command/faults.cu"
#define CALLS "tests/command/calls.cu"
