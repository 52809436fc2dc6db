// The stories that need no library, end to end on two simulated devices. Kernels do not run there,
// so their results are not looked at.
#include "tests/command/command.h"

static outcome run_story(const char *command) {
  use_sim();
  return run("CUCHECK_FORMAT=json %s", command);
}

static const char *report_of(const char *command) {
  outcome result = run_story(command);
  cr_expect_eq(result.status, 1, "%s%s", result.out, result.err);
  cr_expect_eq(occurrences(result.err, "\n"), 1, "not one report:\n%s", result.err);
  return result.err;
}

static const char *output_of(const char *command) {
  outcome result = run_story(command);
  cr_expect(!result.status && !*result.err, "exit %d\n%s%s", result.status, result.out, result.err);
  return result.out;
}

static void expect_other_device_named(const char *report) {
  expect_finding(report, "unreachable_pointer");
  expect_match(report, "b is memory of device 0, to which device 1 has no peer access");
  expect_match(report, "cudaDeviceEnablePeerAccess[(]0, 0[)]");
}

Test(stories_on_sim, second_gpu_names_the_argument_and_its_device) {
  expect_other_device_named(report_of("$PROGRAMS/examples/second_gpu"));
  expect_match(output_of("$PROGRAMS/examples/second_gpu --fixed"), "^on device 1,");
}

Test(stories_on_sim, second_gpu_says_the_same_under_the_command) {
  need_command();
  expect_other_device_named(report_of("$BUILD/cucheck $PROGRAMS/examples/second_gpu"));
  expect_match(output_of("$BUILD/cucheck $PROGRAMS/examples/second_gpu --fixed"), "^on device 1,");
}

Test(stories_on_sim, second_gpu_makes_do_with_one_device) {
  expect_match(report_of("SIM_DEVICES=1 $PROGRAMS/examples/second_gpu"), "b is host memory");
  expect_finding(report_of("SIM_DEVICES=1 SIM_PAGEABLE=1 $PROGRAMS/examples/second_gpu"),
                 "unreachable_pointer");
}

Test(stories_on_sim, empty_kernel_names_the_broken_limit) {
  const char *report = report_of("$PROGRAMS/examples/empty_kernel");
  expect_match(report, "\"too_many_threads\"[^}]*54000[^}]*1024");
  expect_finding(report, "swapped");
  expect_match(output_of("$PROGRAMS/examples/empty_kernel --fixed"), "60x30x30 .* 8x8x8");
}

Test(stories_on_sim, stray_byte_names_its_kernel) {
  const char *report = report_of("SIM_FAULT=mark_rows:1:710 $PROGRAMS/examples/stray_byte");
  expect_match(report, "cudaErrorAssert");
  expect_match(report, "mark_rows");
  output_of("$PROGRAMS/examples/stray_byte --fixed");
}
