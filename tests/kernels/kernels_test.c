#include "tests/support/support.h"

#include <stdlib.h>
#include <string.h>

#define REFERENCE "$BUILD/tests/kernels/reference_program"
#define ARGUMENTS "$PROGRAMS/tests/kernels/arguments_program"

#define expect_accepted(out, name) expect_match(out, "(^|\n)" name ": -> 0\n")
#define expect_refused(out, name, report) expect_match(out, "(^|\n)" name ":[^\n]*" report "[^\n]* -> 1\n")

Test(kernels, match_the_reference_on_awkward_sizes_in_place_and_in_graphs) {
  need_gpu();
  expect_quiet(run(REFERENCE " sizes"));
}

Test(kernels, match_the_reference_past_2_to_the_32_elements) {
  need_gpu();
  expect_quiet(run(REFERENCE " huge"));
}

Test(kernels, are_clean_under_compute_sanitizer) {
  need_gpu();
  need_program("compute-sanitizer");
  outcome result = run("compute-sanitizer --padding 256 --error-exitcode 1 " REFERENCE " tight");
  if (strstr(result.out, "Device not supported")) cr_skip_test("compute-sanitizer does not support this device");
  cr_expect_eq(result.status, 0, "%s%s", result.out, result.err);
  expect_match(result.out, "ERROR SUMMARY: 0 errors");
}

static void expect_sizes_checked(const char *update) {
  outcome result = run(ARGUMENTS " %s sizes", update);
  cr_expect_eq(result.status, 0);
  expect_accepted(result.out, "no elements");
  expect_accepted(result.out, "no x");
  expect_accepted(result.out, "no y");
  expect_accepted(result.out, "no z");
  expect_refused(result.out, "count wraps", "size_fits");
  expect_refused(result.out, "plane wraps", "size_fits");
  expect_refused(result.out, "bytes wrap", "size_fits");
}

Test(kernels, accept_an_empty_extent_and_refuse_a_size_that_wraps) {
  expect_sizes_checked("plain");
  expect_sizes_checked("tuned");
}

static void expect_pointers_checked(const char *update) {
  outcome result = run(ARGUMENTS " %s", update);
  const char *out = result.out;
  cr_expect_eq(result.status, 0, "%s", out);
  expect_refused(out, "null out", "[(]out, bytes[)] unreachable_pointer");
  expect_refused(out, "null a", "[(]a, bytes[)] unreachable_pointer");
  expect_refused(out, "null next", "[(]next, bytes[)] unreachable_pointer");
  expect_refused(out, "short b", "[(]b, bytes[)] overrun");
  expect_refused(out, "short current", "[(]current, bytes[)] overrun");
  if (strstr(out, "reaches host: 1")) {
    expect_accepted(out, "host b");
    expect_accepted(out, "host current");
  } else {
    expect_refused(out, "host b", "[(]b, bytes[)] unreachable_pointer");
    expect_refused(out, "host current", "[(]current, bytes[)] unreachable_pointer");
  }
  expect_refused(out, "odd out", "is_aligned[(]out[)]");
  expect_refused(out, "odd a", "is_aligned[(]a[)]");
  expect_refused(out, "odd b", "is_aligned[(]b[)]");
  expect_refused(out, "odd next", "is_aligned[(]next[)]");
  expect_refused(out, "odd current", "is_aligned[(]current[)]");
  expect_refused(out, "out ends in a", "overlap[(]out, a");
  expect_refused(out, "out starts in b", "overlap[(]out, b");
  expect_refused(out, "same field", "overlap[(]next, current");
  expect_refused(out, "fields overlap", "overlap[(]next, current");
  expect_accepted(out, "adjacent volumes");
  expect_accepted(out, "adjacent fields");
  expect_accepted(out, "inputs overlap");
  expect_accepted(out, "long y");
  expect_accepted(out, "long z");
  expect_refused(out, "captured null", "unreachable_pointer");
  expect_refused(out, "captured overlap", "overlap[(]next, current");
  expect_accepted(out, "memory of the graph");
  expect_match(out, "nodes: 3\n"); // an allocation, one kernel and a free
}

TestOnGpuAndSim(kernels, name_a_bad_pointer_and_leave_cuda_and_a_capture_usable) {
  expect_pointers_checked("plain");
  expect_pointers_checked("tuned");
}

Test(kernels, accept_host_memory_where_the_device_reaches_it) {
  use_sim();
  setenv("SIM_PAGEABLE", "1", 1);
  expect_pointers_checked("plain");
}
