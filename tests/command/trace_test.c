#include "command.h"

#include <signal.h>

TestOnGpuAndSim(trace, names_the_launch_of_a_program_that_checks_nothing) {
  sim_faults_in("scale");
  outcome result = under("trace", "faults null_argument");
  expect_headline(result, FAULTS, "null_argument");
  expect_finding(result.err, "faulting_launch");
  expect_match(result.err, "filters::scale<float><<<2, 64>>>\\(0x[0-9a-f]+, NULL, 64, 0.5\\)");
  expect_match(result.err, "argument 2 \\(float const\\*\\) is NULL");
  cr_expect_eq(occurrences(result.err, "\"version\""), 1);
}

TestOnGpuAndSim(trace, looks_through_the_header) {
  sim_faults_in("poke");
  outcome result = under("trace", "faults checked_launch");
  expect_headline(result, FAULTS, "checked_launch");
  expect_finding(result.err, "faulting_launch");
  expect_finding(result.err, "noticed_by_check");
  cr_expect_eq(occurrences(result.err, "\"version\""), 1, "%s", result.err);
}

TestOnGpuAndSim(trace, says_where_an_argument_was_freed) {
  outcome result = under("trace", "faults freed_argument");
  expect_headline(result, FAULTS, "freed_argument");
  expect_mention(result, "freed at ", FAULTS, "freed_freed");
  expect_mention(result, "made at ", FAULTS, "freed_allocated");
}

static outcome expect_stale_pointer(const char *subject) {
  outcome result = under("trace", subject);
  expect_mention(result, "\"stale_pointer\".* freed at ", FAULTS, "freed_for_the_host");
  return result;
}

TestOnGpuAndSim(trace, a_free_is_named_after_the_host_has_taken_the_address) {
  expect_stale_pointer("faults reused_argument 0");
  expect_stale_pointer("faults reused_argument 4112");
  expect_no_match(expect_stale_pointer("faults reused_then_freed 0").err, "host_free|double_free");
}

TestOnGpuAndSim(trace, no_direction_is_advised_for_a_pointer_that_may_be_stale) {
  expect_no_finding(expect_stale_pointer("faults reused_as_device_source 0").err, "direction");
}

TestOnGpuAndSim(trace, a_swapped_copy_is_given_its_direction_wherever_the_host_side_lies) {
  expect_match(under("trace", "faults reused_in_a_swapped_copy 0").err, "the direction is cudaMemcpyHostToDevice");
}

TestOnGpuAndSim(trace, a_copys_host_side_may_lie_where_memory_was_freed) {
  outcome result = under("trace", "faults reused_as_host_source 0");
  expect_finding(result.err, "overrun");
  expect_no_match(result.err, "freed_pointer|stale_pointer");
}

TestOnGpuAndSim(trace, a_crash_in_the_hosts_own_mapping_is_not_put_down_to_a_free) {
  outcome result = under("trace", "faults reused_and_written 0");
  cr_expect_eq(result.status, 128 + SIGSEGV);
  expect_no_finding(result.err, "host_touched_freed");
}

TestOnGpuAndSim(trace, looks_inside_structs) {
  sim_faults_in("clear");
  expect_match(under("trace", "faults host_in_struct").err, "byte 8 of argument 1 \\(view\\) is host memory");
  expect_no_finding(under("trace", "faults null_in_struct").err, "bad_argument");
}

TestOnGpuAndSim(trace, names_a_graph_launch_and_its_suspect) {
  sim_faults_in("poke");
  outcome result = under("trace", "faults graph");
  expect_headline(result, FAULTS, "graph");
  expect_match(result.err, "the fault is in a graph");
  expect_mention(result, "", FAULTS, "graph_captured");
}

TestOnGpuAndSim(trace, loses_no_fault_at_the_end) {
  sim_faults_in("poke");
  const char *subjects[] = {"faults in_child", "faults then_reset", "faults then_quick_exit"};
  for (int i = 0; i < 3; i++) {
    outcome result = under("trace", subjects[i]);
    cr_expect_eq(result.status, 1, "%s", subjects[i]);
    expect_finding(result.err, "faulting_launch");
  }
}

Test(trace, gives_function_and_offset_without_debug_information) {
  outcome result = under("trace", "faults-bare null_argument");
  expect_match(result.err, "run_null_argument \\(faults-bare\\+0x");
  expect_finding(result.err, "no_debug_information");
  expect_finding(result.err, "faulting_launch");
}

TestOnGpuAndSim(trace, a_possible_end_pointer_is_weak_evidence) {
  sim_faults_in("fill:2");
  outcome result = under("trace", "faults end_meets_freed");
  expect_match(result.err, "argument 3 [^\"]* is NULL");
  expect_no_finding(result.err, "freed_argument");
}

Test(trace, shows_a_failure_inside_a_library_if_the_program_fails) {
  outcome result = under("trace", "calls inside_library");
  expect_headline(result, CALLS, "inside_library");
  expect_match(result.err, "1099511627776 bytes");
}

TestOnGpuAndSim(trace, explains_refused_launches_and_devices) {
  outcome shape = under("trace", "calls bad_shape");
  expect_headline(shape, CALLS, "bad_shape");
  expect_finding(shape.err, "side_too_large");
  expect_finding(shape.err, "too_many_threads");
  expect_match(under("trace", "calls cooperative").err, "\"not_resident\".*100000");
  if (!on_sim()) expect_headline(under("trace", "calls bad_device"), CALLS, "bad_device");
}

TestOnGpuAndSim(trace, says_when_call_stacks_are_no_longer_kept) {
  outcome result = under("trace", "calls many_stacks");
  cr_expect_eq(result.status, 0, "%s", result.err);
  expect_finding(result.err, "too_many_stacks");
}

Test(trace, holds_memory_flat) {
  outcome result = under("trace", "correct long_run 30000");
  cr_assert_eq(result.status, 0, "%s%s", result.out, result.err);
  cr_expect_lt(strtol(result.out, NULL, 10), 16384, "it grew by %s KiB", result.out);
}
