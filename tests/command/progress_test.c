// Which launch is blamed, and what the program is told. In progress.cu, the launch that faults has
// the tag 1, and the innocent ones have 2.
#include "command.h"

#define PROGRESS "tests/command/progress.cu"
#define TAGGED(tag) "store<<<1, 1>>>\\([^,]*, " #tag "\\)"
#define INNOCENT ">>>\\([^,]*, 2\\)"

static const char *const modes[] = {"trace", "line"};

// The simulated CUDA faults by itself on a freed pointer, but must be told of a NULL.
#define BY_ITSELF ""
#define AT_FIRST_STORE "SIM_FAULT=store"

static outcome run_scenario(const char *mode, const char *settings, const char *scenario) {
  need_command();
  return run("%s SIM_HANG=endless CUDA_MODULE_LOADING=EAGER "
             "$BUILD/cucheck %s --json -- $PROGRAMS/tests/command/progress %s",
             settings, mode, scenario);
}

static void expect_exact_launch(const char *settings, const char *scenario) {
  for (int i = 0; i < 2; i++) {
    outcome result = run_scenario(modes[i], settings, scenario);
    cr_expect_eq(result.status, 1, "%s", result.err);
    cr_expect_eq(occurrences(result.err, "\"severity\":\"error\""), 1, "%s", result.err);
    expect_match(result.err, "\"faulting_launch\",\"text\":\"[a-z ]*" TAGGED(1));
    expect_no_match(result.err, INNOCENT);
  }
}

TestOnGpuAndSim(progress, finds_one_launch_among_thousands) {
  for (int i = 0; i < 2; i++)
    expect_match(run_scenario(modes[i], BY_ITSELF, "among_many").err,
                 "\"faulting_launch\",\"text\":\"[a-z ]*" TAGGED(9000) ".*" USE_AFTER_FREE);
}

TestOnGpuAndSim(progress, acquits_a_launch_behind_an_event) { expect_exact_launch(AT_FIRST_STORE, "behind_an_event"); }

TestOnGpuAndSim(progress, acquits_a_launch_behind_the_legacy_stream) {
  expect_exact_launch(AT_FIRST_STORE, "behind_the_legacy_stream");
}

TestOnGpuAndSim(progress, acquits_a_legacy_launch_behind_a_blocking_stream) {
  expect_exact_launch(AT_FIRST_STORE, "before_the_legacy_stream");
}

TestOnGpuAndSim(progress, acquits_a_legacy_launch_behind_another_streams_wait) {
  expect_exact_launch(BY_ITSELF, "beside_a_launch_behind_a_gate");
}

Test(progress, a_reported_launch_does_not_hide_another_streams_fault) {
  use_sim();
  expect_match(run_scenario("trace", BY_ITSELF, "beside_a_launch_that_was_reported").err,
               "\"cudaErrorIllegalAddress\".*" TAGGED(1));
}

TestOnGpuAndSim(progress, acquits_a_finished_launch) { expect_exact_launch(BY_ITSELF, "beside_a_finished_stream"); }

TestOnGpuAndSim(progress, survives_deep_queues) { expect_exact_launch(BY_ITSELF, "ahead_of_deep_queues"); }

TestOnGpuAndSim(progress, is_exact_when_threads_share_a_stream) {
  expect_exact_launch(BY_ITSELF, "from_threads_that_share_a_stream");
}

TestOnGpuAndSim(progress, starts_again_after_a_reset) { expect_exact_launch(BY_ITSELF, "after_a_reset"); }

Test(progress, acquits_a_device_that_the_fault_has_spared) {
  use_sim();
  expect_exact_launch(BY_ITSELF, "on_the_second_device");
  expect_match(run_scenario("trace", BY_ITSELF, "on_the_second_device").err,
               "\"device\":1,.*memory of device 0, to which device 1 has no peer access");
}

TestOnGpuAndSim(progress, several_streams_are_headed_by_the_call_that_noticed) {
  outcome result = run_scenario("trace", BY_ITSELF, "beside_busy_streams 2");
  expect_headline(result, PROGRESS, "finish");
  expect_match(result.err, "\"3 streams were running.*" TAGGED(1) ".*" USE_AFTER_FREE ".*endless");
  expect_no_finding(result.err, "faulting_launch");
}

Test(progress, many_streams_are_counted) {
  use_sim();
  expect_match(run_scenario("trace", BY_ITSELF, "beside_busy_streams 40").err,
               "\"41 streams were running.*\"and [0-9]+ more\"");
}

Test(progress, a_dump_tells_busy_streams_apart) {
  need_gpu();
  outcome result = run_scenario("line", BY_ITSELF, "beside_busy_streams 2");
  expect_match(result.err, "\"faulting_launch\",\"text\":\"[a-z ]*" TAGGED(1));
  expect_no_match(result.err, "endless");
}

Test(progress, no_launch_is_blamed_where_marks_fail) {
  use_sim();
  outcome result = run_scenario("trace", "SIM_FAIL=cuMemHostRegister:1:801+", "beside_a_finished_stream");
  expect_headline(result, PROGRESS, "finish");
  expect_finding(result.err, "not_followed");
  expect_no_match(result.err, "store<<<");
}

// The report must come while the program is still asleep.
Test(progress, a_fault_that_no_call_notices_is_reported) {
  need_gpu();
  need_command();
  outcome result = run("$BUILD/cucheck --json --log-file $SCRATCH/log $BUILD/tests/command/progress "
                       "while_the_host_sleeps & "
                       "timeout 40 sh -c 'until test -s $SCRATCH/log; do sleep 0.1; done'; "
                       "cat $SCRATCH/log; kill $!");
  expect_match(result.out, "\"faulting_launch\",\"text\":\"[a-z ]*" TAGGED(1));
}

Test(progress, a_static_librarys_launch_is_headed_by_the_programs_call) {
  use_sim();
  outcome result = run_scenario("trace", AT_FIRST_STORE, "in_a_static_library");
  expect_headline(result, PROGRESS, "static_library");
  expect_match(result.err, "the fault is in a kernel of cuFFT");
  expect_no_match(result.err, "store<<<|NULL");
}

// The command is stopped meanwhile, so that it cannot take the finding before the damage is done.
Test(progress, a_finding_that_the_program_overwrote_is_not_believed) {
  use_sim();
  need_command();
  outcome result = run("$BUILD/cucheck trace -- sh -c 'kill -STOP $PPID; "
                       "$PROGRAMS/tests/command/progress then_damage_the_mailbox; kill -CONT $PPID'");
  cr_expect_eq(result.status, 1);
  expect_match(result.err, "error: damaged finding");
}

// It stands for a process that was killed while the driver wrote its dump.
Test(progress, an_unreadable_dump_that_no_process_claims_blames_no_work) {
  use_sim();
  need_command();
  outcome result = run("$BUILD/cucheck --json -- sh -c 'echo cut short > $CUCHECK_RUN_FOLDER/dump.77'");
  cr_expect_eq(result.status, 1, "%s", result.err);
  expect_match(result.err, "\"severity\":\"error\".*\"process\":77,");
  expect_finding(result.err, "not_followed");
  expect_no_finding(result.err, "unseen_work");
}

static void expect_failure(const char *settings, const char *way) {
  char scenario[64];
  snprintf(scenario, sizeof scenario, "then_wait %s", way);
  outcome result = run_scenario("line", settings, scenario);
  cr_expect_str_eq(result.out, "cudaErrorIllegalAddress\n", "%s gave %s", way, result.out);
  expect_match(result.err, "\"faulting_launch\",\"text\":\"[a-z ]*" TAGGED(1));
}

TestOnGpuAndSim(after_a_fault, every_wait_fails) {
  expect_failure(BY_ITSELF, "device");
  expect_failure(BY_ITSELF, "stream");
  expect_failure(BY_ITSELF, "event");
}

TestOnGpuAndSim(after_a_fault, every_query_fails) {
  expect_failure(BY_ITSELF, "stream_query");
  expect_failure(BY_ITSELF, "event_query");
}

TestOnGpuAndSim(after_a_fault, every_call_that_blocks_fails) {
  expect_failure(BY_ITSELF, "copy");
  expect_failure(BY_ITSELF, "free");
  expect_failure("CUDA_LAUNCH_BLOCKING=1", "launch");
}

TestOnGpuAndSim(after_a_fault, no_host_function_runs) { expect_failure(BY_ITSELF, "host"); }

static void expect_graph_kernel(const char *scenario, const char *mark) {
  outcome result = run_scenario("trace", AT_FIRST_STORE, scenario);
  expect_mention(result, "in that graph, " TAGGED(1) ", at ", PROGRESS, mark);
  expect_match(result.err, "argument 1 \\(int\\*\\) of store is NULL");
  expect_no_match(result.err, INNOCENT);
}

TestOnGpuAndSim(graphs, built_by_hand) { expect_graph_kernel("graph_by_hand", "by_hand"); }
TestOnGpuAndSim(graphs, cloned) { expect_graph_kernel("graph_cloned", "captured"); }
TestOnGpuAndSim(graphs, as_a_child) { expect_graph_kernel("graph_as_child", "captured"); }
TestOnGpuAndSim(graphs, updated) { expect_graph_kernel("graph_updated", "captured"); }

TestOnGpuAndSim(graphs, with_a_node_updated) { expect_graph_kernel("graph_node_updated", "node_updated"); }

TestOnGpuAndSim(graphs, updated_after_their_launch) { expect_graph_kernel("graph_updated_too_late", "captured"); }

TestOnGpuAndSim(graphs, of_thousands_of_kernels) {
  outcome result = run_scenario("trace", "SIM_FAULT=store:5000", "graph_of_thousands");
  expect_match(result.err, "\"graph_kernel\".*" TAGGED(4999) ".*any of 4999 other kernels");
  cr_expect_eq(occurrences(result.err, "\"graph_kernel\""), 1);
}
