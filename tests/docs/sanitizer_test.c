// The README's table says what compute-sanitizer finds.
#include "tests/support/support.h"

#include <stdio.h>
#include <string.h>

static const char *sanitize(const char *options, const char *mistake) {
  need_gpu();
  need_program("compute-sanitizer");
  outcome result = run("compute-sanitizer %s $BUILD/tests/docs/mistakes %s", options, mistake);
  if (strstr(result.out, "Device not supported")) cr_skip_test("compute-sanitizer does not support this device");
  return result.out;
}

static void expect_line_and_address(const char *mistake) {
  char pattern[128];
  snprintf(pattern, sizeof pattern, "Invalid __global__ write.*mistakes.cu:%d\n.*0x[0-9a-f]+ is ",
           marked_line("tests/docs/mistakes.cu", "store"));
  expect_match(sanitize("", mistake), pattern);
}

static void expect_report(const char *options, const char *mistake, const char *pattern) {
  expect_match(sanitize(options, mistake), pattern);
}

Test(compute_sanitizer, gives_the_status_of_a_refused_call) {
  expect_report("", "wide_block", "Program hit cudaErrorInvalid");
  expect_report("", "bad_free", "Program hit cudaErrorInvalidValue");
}

Test(compute_sanitizer, gives_the_line_and_the_address_of_a_bad_access) {
  expect_line_and_address("fault");
  expect_line_and_address("overrun");
  expect_line_and_address("use_after_free");
}

Test(compute_sanitizer, finds_a_bad_access_in_a_librarys_kernel) {
  expect_report("", "short_vector", "Invalid __global__ read");
}

Test(compute_sanitizer, finds_a_leak) { expect_report("--leak-check full", "leak", "Leaked 400 bytes"); }

Test(compute_sanitizer, finds_what_cucheck_does_not) {
  expect_report("--tool racecheck", "race", "Race reported[^\n]*mistakes.cu:");
  expect_report("--tool initcheck", "uninitialised_read", "Uninitialized __global__ memory read.*mistakes.cu:");
  expect_report("", "shared_overrun", "Invalid __shared__ write.*mistakes.cu:");
  expect_quiet(run("for mistake in race uninitialised_read shared_overrun; do "
                   "$BUILD/cucheck $BUILD/tests/docs/mistakes $mistake; done"));
}
