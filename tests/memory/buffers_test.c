#include "tests/memory/subjects.h"

TestOnGpuAndSim(buffers, a_copy_from_slack_to_slack_is_found_with_its_kernel) {
  outcome result = watch("buffers copy 1024");
  expect_one_report_at(result, BUFFERS, "copy_allocated");
  expect_mention(result, "\"suspect\",\"id\":\"given_to\",\"text\":\"", BUFFERS, "copy_launch");
  expect_match(result.err, "4000 to 4095.*copy_kernel.*1024 threads for 1000 elements");
  expect_quiet(watch("buffers copy 1000"));
}

TestOnGpuAndSim(buffers, sampling_is_said_once_and_an_option_guards_everything) {
  outcome sampled = watch("buffers one_bad_turn");
  cr_expect_eq(sampled.status, 0);
  cr_expect_eq(occurrences(sampled.err, "\"id\":\"unguarded\""), 1, "%s", sampled.err);
  outcome all = watch_with("--guard-all", "buffers one_bad_turn");
  expect_finding(all.err, "slack_written");
  expect_no_finding(all.err, "unguarded");
}

Test(buffers, guards_leave_a_nearly_full_device_its_memory) {
  use_sim();
  outcome result = watch("buffers small_buffers_then_the_rest");
  cr_expect_eq(result.status, 0, "%s%s", result.out, result.err);
}

Test(buffers, a_failed_fill_is_no_overrun_and_is_not_blamed_on_room) {
  use_sim();
  setenv("SIM_FAIL", "cuMemcpyHtoDAsync:1:999", 1);
  outcome result = watch("buffers copy 1000");
  cr_expect_eq(result.status, 0, "%s", result.err);
  expect_match(result.err, "1 of 2 allocations.*could not be mapped");
}

TestOnGpuAndSim(buffers, a_shortage_gives_totals_with_the_leak_first) {
  outcome result = watch("buffers leak_until_full");
  expect_errors(result, 1);
  expect_mention(result, "100 live allocations, made at ", BUFFERS, "leaked");
  expect_match(result.err, "\\(200 MiB\\) in 100 .*\\(64 MiB\\) in 1 ");
}

TestOnGpuAndSim(buffers, leaks_are_listed_at_exit_only_on_request) {
  outcome result = watch_with("--leaks", "buffers leak_then_reset");
  cr_expect_eq(result.status, 0);
  expect_mention(result, "\\(10 MiB\\) in 5 allocations, made at ", BUFFERS, "leaked");
  expect_finding(watch_with("--leaks", "buffers no_leak").err, "no_leaks");
  expect_quiet(watch("buffers leak_then_reset"));
}

Test(buffers, handles_plans_and_arrays_count_at_the_lines_that_made_them) {
  outcome result = watch_with("--leaks", "gpu_only leaked_handles");
  expect_mention(result, "made by cublasCreate[_v2]* at ", GPU_ONLY, "handle");
  expect_mention(result, "made by cufftPlan1d at ", GPU_ONLY, "plan");
  expect_mention(result, "\\(8 MiB\\) in 2 allocations, made at ", GPU_ONLY, "array");
}

TestOnGpuAndSim(buffers, freed_pool_memory_is_reported_once) {
  outcome result = watch("buffers launch_after_pool_free");
  expect_one_report_at(result, BUFFERS, "pool_launch");
  expect_mention(result, "freed at ", BUFFERS, "pool_freed");
  expect_errors(watch("buffers launch_long_after_pool_free"), 1);
  expect_mention(watch("buffers copy_after_pool_free"), "freed at ", BUFFERS, "pool_freed");
}

TestOnGpuAndSim(buffers, a_graph_is_held_against_the_frees_before_each_launch) {
  outcome result = watch("buffers graph_with_pool_memory 1");
  expect_one_report_at(result, BUFFERS, "pool_graph");
  expect_mention(result, "put into the graph at ", BUFFERS, "pool_captured");
  expect_quiet(watch("buffers graph_with_pool_memory 0"));
}

TestOnGpuAndSim(buffers, a_guarded_allocation_breaks_a_capture_as_the_drivers_does) {
  expect_match(watch("buffers allocation_in_capture").out, "^cudaErrorStreamCaptureUnsupported\n");
}

TestOnGpuAndSim(buffers, a_guarded_buffer_that_is_freed_in_a_stream_is_examined_later) {
  expect_match(watch("buffers overrun_then_free_in_stream").err, "slack_written.*found_at_free");
}

Test(buffers, a_free_in_a_stream_does_not_wait_for_it) {
  use_sim();
  expect_quiet(watch("buffers free_behind_a_gate"));
}

TestOnGpuAndSim(buffers, an_end_pointer_and_a_reused_address_are_not_freed_memory) {
  expect_quiet(watch("buffers pool_used_well"));
}

Test(buffers, guarded_memory_is_copied_between_devices_without_peer_access) {
  use_sim();
  expect_quiet(run("$PROGRAMS/tests/memory/buffers copies_between_devices"));
  expect_quiet(watch("buffers copies_between_devices"));
}

Test(buffers, kernels_reach_guarded_memory_only_with_peer_access) {
  use_sim();
  expect_quiet(watch("buffers kernel_on_peer 1"));
  expect_match(watch("buffers kernel_on_peer 0").err, "no peer access");
}

Test(buffers, peer_and_batch_copies_keep_to_guarded_bounds) {
  expect_quiet(watch("gpu_only peer_box 4000"));
  expect_finding(watch("gpu_only peer_box 4001").err, "overrun");
  outcome batch = watch("gpu_only batch 4000");
  if (matches(batch.out, "no such scenario")) cr_skip_test("batches need CUDA 13");
  expect_quiet(batch);
  expect_match(watch("gpu_only batch 4001").err, "\"overrun\".*4001 bytes");
}

Test(buffers, a_handle_that_is_opened_twice_behaves_as_the_drivers_does) {
  expect_quiet(watch("gpu_only ipc_opened_twice"));
  expect_quiet(run("$BUILD/tests/memory/gpu_only ipc_opened_twice"));
}
