#include "command.h"

Test(line, finds_the_line_after_the_thread_has_exited) {
  outcome result = under("line", "faults stray_store");
  expect_headline(result, FAULTS, "put_line");
  expect_match(result.err, "\"expression\":\"bytes\\[at\\] = 'x';");
  expect_match(result.err, "\"illegal_address\".*poke.*a write to global memory");
  expect_mention(result, "inlined at ", FAULTS, "poke_line");
}

Test(line, gives_the_block_and_thread_of_a_read_past_the_end) {
  outcome result = under("line", "faults read_past");
  expect_headline(result, FAULTS, "read_past_line");
  expect_match(result.err, "a read of global memory.*block \\(3, 0, 0\\), thread \\(5, 0, 0\\).*4096 bytes");
}

static void expect_kind(const char *subject, const char *mark, const char *pattern) {
  outcome result = under("line", subject);
  expect_headline(result, FAULTS, mark);
  expect_match(result.err, pattern);
}

Test(line, misaligned) { expect_kind("faults misaligned", "misaligned_line", "\"misaligned\""); }
Test(line, shared) { expect_kind("faults shared", "shared_line", "\"out_of_range\".*shared memory"); }
Test(line, local) { expect_kind("faults local", "local_line", "\"out_of_range\".*local memory"); }
Test(line, assertion) { expect_kind("faults assertion", "assert_line", "\"code\":710.*\"assert\""); }
Test(line, trap) { expect_kind("faults trap", "trap_line", "\"id\":\"trap\""); }
Test(line, in_a_graph) { expect_kind("faults graph", "put_line", "poke<<<1, 1>>>\\(NULL, 0\\)"); }
Test(line, freed_after_capture) { expect_kind("faults freed_after_capture", "put_line", USE_AFTER_FREE); }
Test(line, in_a_loop) { expect_kind("faults one_turn_of_a_loop", "put_line", "poke<<<1, 1>>>\\(NULL, 7\\), at"); }
Test(line, overrun) { expect_kind("faults write_at 1720", "put_line", "1000 bytes"); }
Test(line, use_after_free) { expect_kind("faults small_use_after_free", "put_line", USE_AFTER_FREE); }
Test(line, before_a_reset) { expect_kind("faults then_reset", "put_line", "\"illegal_address\""); }
Test(line, before_quick_exit) { expect_kind("faults then_quick_exit", "put_line", "\"illegal_address\""); }
Test(line, stack_overflow) { expect_finding(under("line", "faults stack").err, "stack_overflow"); }

Test(line, a_fault_that_a_librarys_rules_explain_is_not_reported_again) {
  outcome result = under("line", "faults cufft");
  expect_headline(result, FAULTS, "cufft");
  cr_expect_eq(occurrences(result.err, "\"severity\":\"error\""), 1, "%s", result.err);
}

Test(line, names_the_kernel_and_the_flag_without_line_information) {
  outcome result = under("line", "faults-bare stray_store");
  expect_match(result.err, "\"illegal_address\",\"text\":\"poke.*-lineinfo");
}

Test(line, finds_writes_in_the_slack_at_free_and_at_exit) {
  outcome at_free = under("line", "faults write_at 1003 free"), at_exit = under("line", "faults write_at -1");
  expect_headline(at_free, FAULTS, "write_allocated");
  expect_match(at_free.err, "\"slack_written\".*1000 bytes.*1003 to 1003.*\"found_at_free\"");
  expect_headline(at_exit, FAULTS, "write_allocated");
  expect_match(at_exit.err, "\"underrun\".*-1 to -1");
}

Test(line, options_turn_those_writes_into_faults) {
  expect_headline(under("line --align 8", "faults write_at 1000"), FAULTS, "put_line");
  expect_headline(under("line --guard start", "faults write_at -1"), FAULTS, "put_line");
}

Test(line, removes_its_dump_unless_asked_to_keep_it) {
  need_gpu();
  need_command();
  run("mkdir $SCRATCH/tmp $SCRATCH/kept; export TMPDIR=$SCRATCH/tmp;"
      "$BUILD/cucheck line --keep-dumps $SCRATCH/kept -- $BUILD/tests/command/faults stray_store");
  expect_match(run("cd $SCRATCH; find tmp kept -mindepth 1").out, "^kept/dump\\.[0-9]+\n$");
}

static void expect_no_dumps(const char *change) {
  need_command();
  outcome result = run("$BUILD/cucheck env %s $PROGRAMS/tests/command/progress without_a_fault", change);
  cr_expect_eq(result.status, 1);
  expect_match(result.err, "error: no core dumps");
}

TestOnGpuAndSim(line, fails_if_its_dumps_would_not_arrive) {
  expect_no_dumps("-u CUDA_ENABLE_COREDUMP_ON_EXCEPTION -u CUDA_COREDUMP_FILE");
  expect_no_dumps("CUDA_COREDUMP_FILE=$SCRATCH/elsewhere");
}
