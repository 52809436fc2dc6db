#include "tests/memory/subjects.h"

// Without `trace` the allocations are guarded, and the same calls must fail in the same way.
static void expect_explanations(const char *mode) {
  static const char *const cases[][2] = {
      {"failures long_set", "\"overrun\".*3001 bytes.*1000 bytes.*4000 bytes"},
      {"failures long_set_of_rows", "CUDA_ERROR_INVALID_VALUE.*\"overrun\".*4400 bytes"},
      {"failures long_rows", "\"overrun\".*8000 bytes.*the source.*4000 bytes"},
      {"failures wrong_direction", "\"wrong_side\".*cudaMemcpyDeviceToHost"},
      {"failures copy_after_free", "\"freed_pointer\""},
      {"failures interior_free", "\"interior_free\".*8 bytes.*40 bytes"},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    expect_match(watch_with(mode, cases[i][0]).err, cases[i][1]);
  outcome twice = watch_with(mode, "failures double_free");
  expect_one_report_at(twice, FAILURES, "double_free");
  expect_mention(twice, "freed at ", FAILURES, "first_free");
}

TestOnGpuAndSim(failures, are_held_against_plain_allocations) { expect_explanations("trace"); }
TestOnGpuAndSim(failures, are_held_against_guarded_allocations) { expect_explanations("line"); }

TestOnGpuAndSim(failures, frees_of_host_memory_and_wrapped_sizes_are_explained) {
  expect_finding(watch("failures host_free").err, "host_free");
  expect_finding(watch("failures pinned_free").err, "wrong_free");
  expect_match(watch("failures negative_size").err, "\"negative_size\".* -5,");
}

TestOnGpuAndSim(failures, a_handled_shortage_is_no_failure) {
  expect_quiet(watch("failures handled_shortages"));
  outcome later = watch("failures handled_shortage_then_own_failure");
  cr_expect_eq(later.status, 3);
  cr_expect_str_empty(later.err);
}

TestOnGpuAndSim(failures, a_handled_shortage_hides_nothing) {
  expect_one_report_at(watch("failures handled_shortage_then_bad_free"), FAILURES, "after_handled");
  outcome null = watch("failures handled_shortage_then_null");
  expect_one_report_at(null, FAILURES, "other_null");
  expect_finding(null.err, "earlier_shortage");
}

TestOnGpuAndSim(failures, a_shortage_is_shown_if_the_program_then_fails) {
  outcome result = watch("failures shortage_then_exit");
  expect_one_report_at(result, FAILURES, "then_exit");
  expect_match(result.err, "\"shortage\".*\"perhaps_handled\"");
}

TestOnGpuAndSim(failures, a_shortage_is_shown_if_its_null_is_used) {
  outcome result = watch("failures null_is_copied");
  expect_one_report_at(result, FAILURES, "left_null");
  expect_mention(result, "used a NULL at ", FAILURES, "used_null");
  expect_match(result.err, "made 2 more calls fail");
}

TestOnGpuAndSim(failures, a_fault_at_null_recalls_the_shortage) {
  setenv("SIM_FAULT", "store", 1);
  outcome result = watch("failures null_is_launched");
  expect_errors(result, 1);
  expect_mention(result, "\\(4 TiB\\) at ", FAILURES, "launched_null");
}

TestOnGpuAndSim(failures, each_gets_a_report_and_repeats_are_counted) {
  outcome result = watch("failures three_failures_and_repeats");
  expect_errors(result, 3);
  expect_match(result.err, "interior_free.*overrun.*side_too_large.*2 more times.*999 more times");
}

TestOnGpuAndSim(failures, reports_are_limited_and_the_rest_counted) {
  outcome result = watch("failures many_failures");
  expect_errors(result, 10);
  expect_finding(result.err, "not_shown");
}

TestOnGpuAndSim(failures, echoes_stay_one_report) {
  outcome copies = watch("failures long_copy");
  expect_one_report_at(copies, FAILURES, "long_copy");
  expect_mention(copies, "allocated at ", FAILURES, "long_allocated");
  expect_one_report_at(watch("failures broken_capture"), FAILURES, "breaks_capture");
}

TestOnGpuAndSim(failures, a_report_does_not_wait_for_the_end_and_a_late_check_is_a_note) {
  need_command();
  outcome result = run("$BUILD/cucheck --log-file $SCRATCH/log $PROGRAMS/tests/memory/failures "
                       "server $SCRATCH/log; cat $SCRATCH/log");
  expect_match(result.out, "^still running\n.*error: .*note: .*then stopped the program");
  cr_expect_str_empty(result.err);
}

TestOnGpuAndSim(failures, a_driver_call_gets_the_drivers_names) {
  outcome result = watch("failures no_context");
  expect_one_report_at(result, FAILURES, "no_context");
  expect_match(result.err, "CUDA_ERROR_INVALID_CONTEXT.*\"no_context\"");
}

TestOnGpuAndSim(failures, allowed_ones_are_not_reported_however_slow_the_wrapper) {
  outcome result = watch("failures allowed");
  cr_expect_eq(result.status, 3);
  cr_expect_str_empty(result.err);
  expect_errors(watch("failures allowed_but_swallowed"), 1);
}

TestOnGpuAndSim(failures, a_check_joins_the_commands_report) {
  outcome at_once = watch("failures checked");
  expect_one_report_at(at_once, FAILURES, "checked");
  expect_no_finding(at_once.err, "noticed_by_check");
  outcome later = watch("failures checked_later");
  expect_one_report_at(later, FAILURES, "unchecked");
  expect_mention(later, "noticed at ", FAILURES, "noticed");
  expect_finding(watch("failures retried_but_not_cleared").err, "clear_error");
}

TestOnGpuAndSim(failures, a_check_does_not_join_an_old_failure_with_the_same_status) {
  outcome result = watch("failures same_status_much_later");
  expect_errors(result, 2);
  expect_no_finding(result.err, "noticed_by_check");
}

Test(failures, each_process_of_a_script_answers_for_its_own_shortage) {
  use_sim();
  need_command();
  const char *script = "$BUILD/cucheck sh -c \"$PROGRAMS/tests/memory/failures %s; %s\"";
  cr_expect_str_empty(run(script, "shortage_answered", "false").err);
  expect_match(run(script, "shortage_then_exit", "true").err, "error: cudaErrorMemoryAllocation");
}

Test(failures, too_many_open_shortages_are_said_to_be) {
  use_sim();
  need_command();
  const char *script = "n=%d; mkfifo $SCRATCH/$n; $BUILD/cucheck --json sh -c \"exec 3<&0; for i in \\$(seq $n); do "
                       "$PROGRAMS/tests/memory/failures shortage_kept_open <&3 & done; wait\" <$SCRATCH/$n |"
                       "{ exec 4>$SCRATCH/$n; head -n $n; }";
  cr_expect_str_empty(run(script, 4).err);
  expect_finding(run(script, 30).err, "forgotten");
}

TestOnGpuAndSim(failures, a_check_that_warns_of_a_shortage_still_only_warns) {
  outcome result = watch("failures warned");
  cr_expect_eq(result.status, 0);
  cr_expect_eq(occurrences(result.err, "\"severity\":\"warning\""), 1, "%s", result.err);
}

TestOnGpuAndSim(failures, the_header_keeps_the_reports_that_the_command_lacks) {
  outcome result = watch("failures handled_shortage_then_own_check");
  expect_errors(result, 1);
  expect_finding(result.err, "overrun");
}

Test(failures, a_caught_bad_alloc_is_no_failure) { expect_quiet(watch("gpu_only caught_bad_alloc")); }

Test(failures, pytorch_may_retry_in_silence) {
  need_gpu();
  need_command();
  if (run("python3 -c 'import importlib.util as u; exit(not u.find_spec(\"torch\"))'").status)
    cr_skip_test("no PyTorch");
  expect_quiet(run("$BUILD/cucheck python3 tests/memory/retry_after_shortage.py"));
}
