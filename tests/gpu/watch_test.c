#include "tests/support/support.h"

#include <stdio.h>
#include <string.h>

static const char *reports_of(const char *scenario, int status) {
  outcome result = run("SIM_FAULT=culprit $PROGRAMS/tests/gpu/%s %s", on_sim() ? "watch" : "scenarios", scenario);
  cr_expect_eq(result.status, status, "%s: exit %d\n%s%s", scenario, result.status, result.out, result.err);
  return result.err;
}

// `pattern` has a %d for the line with that mark.
static void expect_at(const char *reports, const char *mark, const char *pattern) {
  char filled[512];
  snprintf(filled, sizeof filled, pattern, marked_line("tests/gpu/watch.cu", mark));
  expect_match(reports, filled);
}

#define REST_OF_REPORT "[^\n]*(\n [^\n]*)*"

TestOnGpuAndSim(watch, a_launch_is_placed_as_well_as_is_known) {
  const char *report = reports_of("places", 1);
  expect_at(report, "after_plain", "before tests/gpu/watch.cu:%d: culprit<<<1, 1>>>\n");
  expect_at(report, "wrapped",
            " tests/gpu/watch.cu:%d: optional<<<2, .4, 8, 1.>>>(, argument 2 .host. is host[^\n]*)?\n");
}

TestOnGpuAndSim(watch, a_loop_pushes_out_neither_another_kernel_nor_a_null) {
  expect_match(reports_of("null_in_a_long_loop", 1),
               "argument 2 .float const.. is NULL\n +culprit[^\n]*\n +484 more launches");
}

#define BLAMES_ONLY_THE_CULPRIT(scenario) \
  TestOnGpuAndSim(watch, scenario) { \
    const char *report = reports_of(#scenario, 1); \
    expect_match(report, "suspect: culprit<<<1, 1>>>\n"); \
    expect_no_match(report, "setup|more launch"); \
  }
BLAMES_ONLY_THE_CULPRIT(after_device_wait)
BLAMES_ONLY_THE_CULPRIT(after_stream_wait)
BLAMES_ONLY_THE_CULPRIT(after_copy)
BLAMES_ONLY_THE_CULPRIT(after_event)
BLAMES_ONLY_THE_CULPRIT(after_free)
BLAMES_ONLY_THE_CULPRIT(after_reset)
BLAMES_ONLY_THE_CULPRIT(other_waits_prove_nothing)
BLAMES_ONLY_THE_CULPRIT(many_threads_launch)

TestOnGpuAndSim(watch, a_later_free_is_not_held_against_a_launch) {
  expect_match(reports_of("freed_in_stream_order", 1), "culprit<<<1, 1>>>\n +optional<<<1, 1>>>\n");
}

TestOnGpuAndSim(watch, a_graph_launch_is_remembered) {
  const char *report = reports_of("in_a_graph", 1);
  expect_at(report, "graph_launch", "watch.cu:%d: CHECK.cudaGraphLaunch");
  expect_match(report, "culprit<<<1, 1>>>, as captured into some graph, argument 1 .float.. is NULL");
  expect_no_match(report, "setup");
}

Test(watch, a_graph_launch_that_returns_its_own_fault_is_a_suspect) {
  need_gpu();
  const char *report = reports_of("graph_returns_its_fault", 1);
  expect_at(report, "own_fault", "watch.cu:%d: CHECK.cudaGraphLaunch");
  expect_match(report, "culprit<<<1, 1>>>, as captured into some graph, argument 1 .float.. is NULL");
}

TestOnGpuAndSim(watch, a_graph_launch_that_meets_an_earlier_fault_is_no_suspect) {
  const char *report = reports_of("graph_returns_an_old_fault", 1);
  expect_match(report, "suspect: culprit<<<1, 1>>>\n  state");
}

TestOnGpuAndSim(watch, only_a_pointer_parameter_is_evidence) {
  const char *report = reports_of("kinds_of_kernel", 1);
  expect_match(report, "generic<[^\n]*>>>, argument 2 .int.. is NULL\n");
  expect_match(report, " c_kernel<<<1, 1>>>\n");
  cr_expect_eq(occurrences(report, "NULL"), 1, "%s", report);
}

TestOnGpuAndSim(watch, a_kernel_of_an_unwatched_file_is_known_by_its_shape) {
  expect_match(reports_of("kernel_of_another_file", 1), "suspect: a kernel<<<3, 5>>>, defined in a file that is not");
}

Test(watch, another_devices_memory_is_named_on_sim) {
  use_sim();
  expect_match(reports_of("on_second_device", 1),
               "argument 1 .float.. is memory of device 0, to which device 1 has no");
}

TestOnGpuAndSim(watch, a_refused_launch_is_explained_wherever_its_error_is_found) {
  const char *reports = reports_of("refusals", 0);
  expect_at(reports, "idiom",
            ":%d: " REST_OF_REPORT "bounded<<<8, .32, 16, 1.>>>" REST_OF_REPORT "512 [^\n]*bounds__ allow 256");
  expect_at(reports, "later_check", ":%d: " REST_OF_REPORT "bounded<<<1, 257>>>" REST_OF_REPORT "allow 256");
  expect_at(reports, "wrapper", ":%d: " REST_OF_REPORT "refused the launch bounded<<<1, 300>>>");
  expect_at(reports, "handled", ":%d: " REST_OF_REPORT "an earlier call failed");
  cr_expect_eq(occurrences(reports, "bounded<<<"), 3, "%s", reports);
}

TestOnGpuAndSim(watch, copies_that_the_runtime_refuses_get_a_cause) {
  const char *reports = reports_of("refused_copies", 0);
  expect_at(reports, "long_symbol", ":%d: " REST_OF_REPORT "800 bytes[^\n]* holds 400 bytes");
  expect_at(reports, "string_symbol", ":%d: " REST_OF_REPORT "a string");
  expect_at(reports, "narrow_pitch", ":%d: " REST_OF_REPORT "dpitch is 100 bytes[^\n]* 400 bytes");
}

TestOnGpuAndSim(watch, the_last_error_is_left_alone) { cr_expect_str_empty(reports_of("last_error_is_kept", 0)); }

Test(watch, thrust_and_relocatable_code) {
  need_gpu();
  const char *report = reports_of("thrust_is_undisturbed", 1);
  expect_match(report, "suspect: relocatable<<<1, 1>>>, argument 1 .int.. is NULL\n  state");
}

Test(watch, per_thread_streams) {
  need_gpu();
  expect_match(reports_of("per_thread_null", 1), "count<<<1, 1>>>, argument 1 .int.. is NULL");
}

Test(watch, a_file_can_turn_it_off) {
  use_sim();
  expect_quiet(run("$NVCC -I. -DCUCHECK_NO_WATCH --extended-lambda -Wno-deprecated-gpu-targets -cudart none "
                   "tests/gpu/watch.cu $BUILD/tests/gpu/{main,without_header}.o $SIM_LIBS -o $SCRATCH/unwatched"));
  const char *report = run("SIM_FAULT=culprit $SCRATCH/unwatched places").err;
  expect_at(report, "wrapped", "watch.cu:%d: CHECK.optional");
  expect_no_match(report, "culprit");
}
