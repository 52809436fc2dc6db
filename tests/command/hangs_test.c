// Interrupting a program, with a launch that hangs and without one.
#include "command.h"
#include "tests/command/dumps/builder.h"

#include <signal.h>

#define HANGS "tests/command/hangs.cu"
#define SUBJECT "$PROGRAMS/tests/command/hangs "
#define LONG_ENOUGH "2.5"

// `stop` is a shell command, in which $! is the command's process and leads its group.
static outcome interrupt(const char *words, const char *seconds, const char *stop) {
  need_command();
  return run("set -m; mkfifo $SCRATCH/out; TMPDIR=$SCRATCH SIM_HANG=spin $BUILD/cucheck --json %s >$SCRATCH/out &"
             "set +m; exec <$SCRATCH/out; read; sleep %s; %s; cat; wait $! 2>/dev/null",
             words, seconds, stop);
}

#define CTRL_C "kill -INT -- -$!"

// The shell takes the driver's place: a request for a dump arrives on descriptor 3, and $pipe takes the dump.
#define AS_DRIVER \
  "pipe=$(echo $SCRATCH/cucheck-*/pipe.*); program=${pipe##*.}; trigger=${pipe/pipe./trigger.};" \
  "mkfifo $trigger; exec 3<>$trigger;"

// The tests share the GPU, and there the driver loses about one request for a dump in fifty.
static outcome interrupt_for_threads(const char *words, const char *stop) {
  outcome result = interrupt(words, LONG_ENOUGH, stop);
  bool was_lost = !on_sim() && matches(result.err, "the driver wrote no dump");
  return was_lost ? interrupt(words, LONG_ENOUGH, stop) : result;
}

static void expect_one_hang(outcome result) {
  cr_expect_eq(occurrences(result.err, "\"name\":\"hang\""), 1, "%s", result.err);
  cr_expect_eq(occurrences(result.err, "hanging_launch"), 1, "%s", result.err);
  expect_mention(result, "<<<1, 64>>>\\(0x[0-9a-f]+\\), launched at ", HANGS, "launch");
  expect_match(result.err, "still running after [2-9]\\.[0-9] s");
  expect_no_match(result.err, "cudaError|quick");
  expect_no_match(result.out, "went on");
}

TestOnGpuAndSim(hangs, ctrl_c_names_the_launch_and_its_threads) {
  outcome result = interrupt_for_threads(SUBJECT "waits_in_another_thread", CTRL_C);
  cr_expect_eq(result.status, 128 + SIGINT);
  expect_one_hang(result);
  expect_headline(result, HANGS, on_sim() ? "launch" : "spin");
  expect_match(result.err, on_sim() ? "no_threads" : "64 threads of spin");
}

Test(hangs, threads_at_several_lines_leave_the_launch_at_the_head) {
  need_gpu();
  outcome result = interrupt_for_threads(SUBJECT "waits_in_free", "kill $!");
  cr_expect_eq(result.status, 128 + SIGTERM);
  expect_one_hang(result);
  expect_headline(result, HANGS, "launch");
  expect_mention(result, "thread \\(0, 0, 0\\) of block \\(0, 0, 0\\) of split is at ", HANGS, "leader");
  expect_mention(result, "threads of split are at ", HANGS, "barrier");
  expect_no_match(result.err, "released\\[1]");
}

TestOnGpuAndSim(hangs, the_program_may_be_stuck_inside_a_launch) {
  expect_one_hang(interrupt(SUBJECT "waits_for_room_to_launch", LONG_ENOUGH, CTRL_C));
}

TestOnGpuAndSim(hangs, the_launch_itself_may_block) {
  expect_one_hang(interrupt("env CUDA_LAUNCH_BLOCKING=1 " SUBJECT "waits", LONG_ENOUGH, CTRL_C));
}

TestOnGpuAndSim(hangs, a_program_with_a_handler_is_left_unharmed) {
  outcome result = interrupt(SUBJECT "saves_a_checkpoint", LONG_ENOUGH, CTRL_C);
  cr_expect_eq(result.status, 0);
  cr_expect_str_eq(result.out, "saved\n");
  expect_one_hang(result);
  expect_finding(result.err, "left_running");
}

// Nothing answers the request for a dump, which this test intercepts.
Test(hangs, a_process_that_is_killed_during_its_dump_still_has_its_report) {
  use_sim();
  outcome result =
      interrupt(SUBJECT "waits", LONG_ENOUGH, AS_DRIVER "kill $program; read -n 1 <&3; sleep 1; kill -KILL $program");
  cr_expect_eq(result.status, 128 + SIGKILL);
  expect_one_hang(result);
  expect_match(result.err, "slow_dump.*killed before its dump was complete");
}

// If the wait went on for as long as a dump may take, the process would be killed first.
Test(hangs, a_request_that_the_driver_loses_is_given_up) {
  use_sim();
  outcome result =
      interrupt(SUBJECT "waits", LONG_ENOUGH,
                AS_DRIVER "kill $program; timeout 40 tail --pid=$program -f /dev/null || kill -KILL $program");
  cr_expect_eq(result.status, 128 + SIGTERM);
  expect_one_hang(result);
  expect_match(result.err, "the driver wrote no dump");
}

Test(hangs, trace_names_the_launch_alone) {
  use_sim();
  outcome result = interrupt("trace " SUBJECT "waits", LONG_ENOUGH, "kill $!");
  cr_expect_eq(result.status, 128 + SIGTERM);
  expect_one_hang(result);
  expect_finding(result.err, "line");
}

Test(hangs, each_rank_answers_even_if_its_launcher_dies_first) {
  use_sim();
  outcome result = interrupt(
      "sh -c 'for rank in 0 1; do RANK=$rank env --default-signal " SUBJECT "waits & done; wait'", "3", CTRL_C);
  cr_expect_eq(occurrences(result.err, "\"name\":\"hang\""), 2, "%s", result.err);
  expect_match(result.err, "\"rank\":0");
  expect_match(result.err, "\"rank\":1");
}

Test(hangs, a_timeout_reaches_a_program_behind_a_wrapper) {
  use_sim();
  need_command();
  outcome result = run("SIM_HANG=spin $BUILD/cucheck --json --timeout 4 sh -c '" SUBJECT "waits; echo went on' | cat;"
                       "exit ${PIPESTATUS[0]}");
  cr_expect_eq(result.status, 124);
  expect_one_hang(result);
}

// It sleeps through the 30 seconds that a handler gets.
Test(hangs, a_program_that_outlasts_the_timeout_is_killed) {
  use_sim();
  need_command();
  outcome result = run("SIM_HANG=spin $BUILD/cucheck --json --timeout 4 " SUBJECT "never_heeds");
  cr_expect_eq(result.status, 124);
  expect_match(result.err, "\"timeout\".*left_running.*\"killed\".*\"error\".*hanging_launch");
}

TestOnGpuAndSim(hangs, a_busy_program_is_interrupted_in_silence) {
  outcome result = interrupt(SUBJECT "keeps_busy", LONG_ENOUGH, CTRL_C);
  cr_expect_eq(result.status, 128 + SIGINT);
  cr_expect_str_empty(result.err);
}

Test(hangs, a_launch_that_has_just_begun_is_no_hang) {
  use_sim();
  outcome result = interrupt(SUBJECT "waits", "0.2", CTRL_C);
  cr_expect_eq(result.status, 128 + SIGINT);
  cr_expect_str_empty(result.err);
}

Test(hangs, a_run_whose_launches_could_not_be_followed_says_so) {
  use_sim();
  need_command();
  expect_quiet(run("$BUILD/cucheck --timeout 60 " SUBJECT "finishes"));
  outcome result = run("SIM_FAIL=cuMemHostRegister:1:801+ $BUILD/cucheck --json " SUBJECT "finishes");
  cr_expect_eq(result.status, 0);
  expect_finding(result.err, "not_followed");
}

Test(hangs, a_fault_that_nothing_has_noticed_is_no_hang) {
  need_gpu();
  outcome result = interrupt("trace " SUBJECT "faults_unnoticed", LONG_ENOUGH, CTRL_C);
  expect_match(result.err, "cudaErrorIllegalAddress.*stray");
  expect_no_finding(result.err, "hanging_launch");
}

// The driver may give up on a dump. Here it is never told to write one.
Test(hangs, a_fault_without_its_dump_is_no_hang) {
  need_gpu();
  outcome result =
      interrupt("bash -c 'unset ${!CUDA_ENABLE_@} ${!CUDA_COREDUMP_@}; exec $0 $1' " SUBJECT "faults_unnoticed",
                LONG_ENOUGH, CTRL_C);
  expect_match(result.err, "cudaErrorIllegalAddress.*stray");
  expect_no_finding(result.err, "hanging_launch");
}

// On a busy GPU the kernel may wait for its turn, so the interruption waits for the driver's line.
Test(hangs, a_large_fault_is_no_hang_to_a_program_with_a_handler) {
  need_gpu();
  outcome result = interrupt(SUBJECT "fills_the_gpu_with_faults 2> >(tee -i $SCRATCH/err >&2)", LONG_ENOUGH,
                             "until grep -q 'GPU coredump' $SCRATCH/err; do sleep 0.1; done;" CTRL_C);
  expect_match(result.err, "cudaErrorIllegalAddress.*stray<<<20000, 256>>>");
  expect_no_finding(result.err, "hanging_launch");
}

// The shell plays a driver that is still gathering a fault's dump when it is asked for one.
Test(hangs, a_fault_whose_dump_is_slow_is_no_hang) {
  static dump_builder dump;
  device_row device = {.major = 9};
  processor_row processor = {.exception = 14};
  use_sim();
  begin_dump(&dump);
  ADD_ROW(&dump, PROCESSOR_TABLE, ADD_ROW(&dump, DEVICE_TABLE, 0, 0, device), 0, processor);
  save_dump(&dump);
  outcome result = interrupt(SUBJECT "waits", LONG_ENOUGH,
                             AS_DRIVER "kill $!; read -t 10 -N 1 -u 3 && timeout 10 cp $SCRATCH/dump $pipe");
  expect_match(result.err, "cudaErrorIllegalAddress.*spin<<<1, 64>>>");
  expect_no_finding(result.err, "hanging_launch");
}
