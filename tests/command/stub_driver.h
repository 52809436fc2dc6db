// Running the command with the toolkit's link-time stub as the driver. It refuses every call.
#pragma once
#include "command.h"

static inline void use_stub_driver(void) {
  need_command();
  if (run("ln -s $(realpath -e $CUDA_LIB/stubs/libcuda.so) $SCRATCH/libcuda.so.1").status)
    cr_skip_test("no stub driver");
}

#define CUCHECK "LD_LIBRARY_PATH=$SCRATCH${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} $BUILD/cucheck "
#define NOTHING_SEEN "cucheck: note: no CUDA call was seen, so nothing was checked\n"

static inline void expect_one_line(outcome result, int status, const char *pattern) {
  cr_expect_eq(result.status, status, "%s", result.err);
  cr_expect_eq(occurrences(result.err, "\n"), 1, "%s", result.err);
  expect_match(result.err, pattern);
}
