// Running the command on this folder's programs.
#pragma once
#include "tests/command/command.h"

#define FAILURES "tests/memory/failures.cu"
#define BUFFERS "tests/memory/buffers.cu"
#define GPU_ONLY "tests/memory/gpu_only.cu"

static inline outcome watch_with(const char *options, const char *subject) {
  need_gpu();
  need_command();
  return run("$BUILD/cucheck %s --json -- $PROGRAMS/tests/memory/%s", options, subject);
}

static inline outcome watch(const char *subject) { return watch_with("", subject); }

static inline void expect_errors(outcome result, int count) {
  cr_expect_eq(occurrences(result.err, "\"severity\":\"error\""), count, "%s%s", result.out, result.err);
}

static inline void expect_one_report_at(outcome result, const char *file, const char *mark) {
  expect_errors(result, 1);
  expect_headline(result, file, mark);
}
