#include "tests/support/support.h"

static outcome play(const char *environment, const char *scenario, int status, const char *out) {
  outcome result = run("CUCHECK_FORMAT=json %s $BUILD/tests/header/policy_program %s", environment, scenario);
  cr_expect_eq(result.status, status, "%s: exit %d\n%s", scenario, result.status, result.err);
  cr_expect_str_eq(result.out, out, "%s printed: %s", scenario, result.out);
  return result;
}

static int reports(outcome result) { return occurrences(result.err, "{\"version\""); }

Test(policy, a_failure_exits_through_the_exit_handlers) { cr_expect_eq(reports(play("", "plain", 1, "exit\n")), 1); }
Test(policy, a_returning_handler_still_stops) { cr_expect_eq(reports(play("", "handled", 1, "user 2 1\nexit\n")), 0); }

Test(policy, a_failure_during_exit_ends_with_status_1) {
  cr_expect_eq(reports(play("", "during_exit", 1, "bufferedexit\n")), 1);
  cr_expect_eq(reports(play("", "twice", 1, "buffered")), 2);
}

Test(policy, abort_is_a_setting) {
  cr_expect_eq(reports(play("CUCHECK_ABORT=1", "plain", 128 + 6, "")), 1);
  expect_no_finding(play("CUCHECK_ABORT=0", "plain", 1, "exit\n").err, "bad_setting");
  expect_finding(play("CUCHECK_ABORT=perhaps", "plain", 1, "exit\n").err, "bad_setting");
}

Test(policy, the_innermost_launcher_gives_the_rank) {
  expect_match(play("RANK=3 SLURM_PROCID=1", "plain", 1, "exit\n").err, "\"rank\":3,");
  expect_match(play("RANK=first OMPI_COMM_WORLD_RANK=0", "plain", 1, "exit\n").err, "\"rank\":0,");
  expect_quiet(run("PMI_RANK=5 $BUILD/tests/header/policy_program plain 2>&1 | "
                   "grep -q \"from: *rank 5, process [0-9]* on $(uname -n)$\""));
}

Test(policy, a_wrapper_forwards_its_place) {
  expect_match(play("", "forwarded", 1, "").err, "\"caller.c\",\"line\":77,");
}
Test(policy, reports_come_out_without_a_heap) { cr_expect_eq(reports(play("", "no_heap", 1, "")), 3); }
Test(policy, only_the_reported_error_is_consumed) { cr_expect_eq(reports(play("", "consuming", 1, "1 0 0 1 0")), 3); }

Test(policy, memory_of_a_second_gpu_is_named) {
  expect_match(play("", "second_gpu", 1, "").err, "memory of device 1.*enable_peer_access");
}

Test(policy, one_clean_gpu_says_nothing_of_another) {
  expect_no_finding(play("", "switching", 1, "").err, "this_work");
}
Test(policy, no_wait_is_called_clean_while_faults_come_late) {
  expect_finding(play("", "fault_after_wait", 1, "").err, "last_clean");
  expect_no_finding(play("CUDA_ENABLE_COREDUMP_ON_EXCEPTION=1", "fault_after_wait", 1, "").err, "last_clean");
}
Test(policy, a_call_behind_brackets_may_have_run_the_kernel) {
  const char *all = play("", "variable_or_call", 1, "").err;
  cr_expect_eq(occurrences(all, "\"earlier_kernel\""), 1, "%s", all);
  cr_expect_eq(occurrences(all, "\"earlier_or_own_kernel\""), 2, "%s", all);
}
Test(policy, a_compile_error_blames_no_kernel) { expect_match(play("", "compiler", 1, "").err, "\"findings\":\\[]"); }
Test(policy, a_shape_is_checked_from_c) {
  expect_match(play("", "config", 1, "").err, "negative_side.*too_many_threads");
}
Test(policy, a_guard_works_in_c) { expect_match(play("", "guard", 1, "").err, "index 5 .*0, 2"); }
Test(policy, a_guard_sees_every_bit) { expect_match(play("", "wide_guard", 1, "").err, "index more than 1844"); }
Test(policy, a_name_hides_no_error) { expect_match(play("", "wrapper_named_cublas", 1, "").err, "\"code\":9,"); }
Test(policy, an_older_error_is_reported_but_not_yielded) {
  expect_finding(play("", "older_error", 0, "0").err, "left_over");
}
Test(policy, only_clean_up_passes_after_unloading) {
  expect_finding(play("", "late", 1, "cleaned").err, "after_unload");
}
Test(policy, a_handler_that_jumped_is_called_from_deeper_down) {
  cr_expect_eq(reports(play("", "jumps", 0, "012")), 0);
}
Test(policy, a_late_wait_does_not_vouch_for_late_work) {
  expect_finding(play("", "late_work_then_wait", 1, "").err, "after_unload");
}
