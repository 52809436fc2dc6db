// The command line, and how the command treats the program as a process.
#include "stub_driver.h"

TestSuite(process, .init = use_stub_driver);

#define TRACE CUCHECK "trace "

Test(process, streams_arguments_and_status_pass_through) {
  outcome result = run("echo in | " TRACE "-- sh -c 'cat; printf \"[%%s]\" \"$@\" >&2; exit 42' sh 'a b' '' --json");
  cr_expect_eq(result.status, 42);
  cr_expect_str_eq(result.out, "in\n");
  cr_expect_str_eq(result.err, "[a b][][--json]" NOTHING_SEEN);
}

Test(process, signals_pass_both_ways) {
  expect_match(run(TRACE "sh -c 'kill -SEGV $$'; echo").err, "Segmentation fault");
  const char *signals[] = {"TERM", "XCPU"};
  for (int i = 0; i < 2; i++) {
    outcome result = run("s=%s; mkfifo $SCRATCH/$s; " TRACE
                         "sh -c 'trap \"exit 7\" $0; echo >$SCRATCH/$0; while sleep 0.05; do :; done' $s &"
                         "read <$SCRATCH/$s; kill -$s $!; wait $!",
                         signals[i]);
    cr_expect_eq(result.status, 7, "%s", signals[i]);
  }
}

Test(process, leaves_nothing_behind) {
  expect_quiet(run("mkdir $SCRATCH/tmp; export TMPDIR=$SCRATCH/tmp; " TRACE "true 2>/dev/null; { " TRACE
                   "sh -c 'kill $$'; " TRACE "nonexistent; } 2>/dev/null; ls $TMPDIR"));
}

Test(process, a_program_needs_no_word_before_it) {
  static const char *const with_dumps[] = {"", "--", "line", "LINE --", "--json line --leaks", "--timeout ' 10M '"};
  for (size_t i = 0; i < sizeof with_dumps / sizeof *with_dumps; i++)
    cr_expect_str_eq(run(CUCHECK "%s printenv CUDA_ENABLE_COREDUMP_ON_EXCEPTION", with_dumps[i]).out, "1\n");
  cr_expect_str_empty(run(CUCHECK "--json trace printenv CUDA_ENABLE_COREDUMP_ON_EXCEPTION").out);
  cr_expect_str_eq(run("ln -s /bin/echo $SCRATCH/line; PATH=$SCRATCH " CUCHECK "-- line trace").out, "trace\n");
}

// The program counts the signals that it gets. `target` is the command's process, or its group.
static void expect_signal_once(const char *target) {
  outcome result =
      run("set -m; rm -f $SCRATCH/ready; mkfifo $SCRATCH/ready;" CUCHECK "$BUILD/tests/command/count_signals"
          " >$SCRATCH/ready & exec <$SCRATCH/ready; read; kill -RTMIN %s; cat",
          target);
  cr_expect_str_eq(result.out, "1\n", "%s: %s", target, result.out);
}

Test(process, a_signal_arrives_once_however_it_was_sent) {
  expect_signal_once("$!");
  expect_signal_once("-- -$!");
}

Test(process, a_timeout_ends_the_program) {
  outcome result = run(CUCHECK "--timeout 0.2 sleep 60");
  cr_expect_eq(result.status, 124);
  expect_match(result.err, "^cucheck: note: the timeout of 0.2 s has passed");
  result = run(CUCHECK "--timeout 1s sh -c 'trap \"sleep 0.3; echo saved; exit\" TERM; while sleep 0.05; do :; done'");
  cr_expect_eq(result.status, 124);
  cr_expect_str_eq(result.out, "saved\n");
  expect_one_line(run(CUCHECK "--timeout 1h false"), 1, NOTHING_SEEN);
}

Test(process, a_child_that_outlives_the_run_is_not_disturbed) {
  outcome result =
      run(CUCHECK "sh -c '{ while [ -d $CUCHECK_RUN_FOLDER ]; do sleep 0.05; done; /bin/echo late; } &' | cat");
  cr_expect_str_eq(result.out, "late\n");
  cr_expect_str_eq(result.err, NOTHING_SEEN);
}

Test(process, what_is_missing_gets_one_line) {
  expect_one_line(run(TRACE "-- ./nonexistent"), 127, "nonexistent");
  expect_one_line(run(TRACE "-- ./LICENSE"), 126, "LICENSE");
  expect_one_line(run("cp $BUILD/cucheck $SCRATCH; $SCRATCH/cucheck trace true"), 125, "lib/cucheck/lib");
  expect_one_line(run("cd $BUILD; PATH=/bin ./cucheck cucheck"), 127, "write ./cucheck");
  expect_one_line(run("CUCHECK_RUN_FOLDER=/tmp $BUILD/cucheck true"), 125, "already");
}

Test(process, bad_usage_gets_one_line) {
  expect_one_line(run(TRACE), 2, "PROGRAM");
  expect_one_line(run(TRACE "--bogus true"), 2, "--bogus");
  expect_one_line(run(TRACE "--json -xy true"), 2, "option: -x");
  expect_one_line(run(TRACE "--json=1 true"), 2, "--json=1");
  expect_one_line(run(TRACE "--log-file $SCRATCH true"), 2, "folder");
  expect_one_line(run(TRACE "--guard end true"), 2, "--guard.*trace");
  expect_one_line(run(CUCHECK "--guard-all trace true"), 2, "--guard-all.*trace");
  expect_one_line(run(CUCHECK "--guard-all --guard none true"), 2, "contradicts");
  expect_one_line(run(CUCHECK "--timeout 0 true"), 2, "--timeout.*'0'");
  expect_one_line(run(CUCHECK "--timeout nan true"), 2, "--timeout.*'nan'");
  expect_one_line(run(CUCHECK "--timeout ./program"), 2, "--timeout.*program");
  expect_one_line(run(TRACE "--log-file /nonexistent/log true"), 2, "/nonexistent/log");
  expect_one_line(run("$BUILD/cucheck line --align 3 true"), 2, "power of two");
  expect_one_line(run("$BUILD/cucheck --guard $'fr\\nob' true"), 2, "fr.x0aob");
  expect_match(run("$BUILD/cucheck --version; $BUILD/cucheck --help").out, "^cucheck [0-9.]+\nusage:");
}

// The stub refuses every call, which is a real failure to report.
Test(process, a_failed_call_is_logged_by_process_and_changes_a_zero_status) {
  outcome result = run("printf '#include <cuda.h>\\nint main(void) {\\n cuMemFree(8);\\n}' >$SCRATCH/a.c &&"
                       "$CC -g -I$CUDA_INCLUDE $SCRATCH/a.c $SCRATCH/libcuda.so.1 -o $SCRATCH/a &&" TRACE
                       "--json --log-file $SCRATCH/log.%%p.%%r -- env RANK=3 $SCRATCH/a");
  cr_expect_eq(result.status, 1);
  cr_expect_str_empty(result.err);
  expect_match(run("cat $SCRATCH/log.[0-9]*.3").out,
               "a\\.c\",\"line\":3,\"expression\":\"cuMemFree\\(8\\);\".*\"rank\":3");
}

Test(process, an_inline_function_and_an_optimised_main_keep_their_files) {
  expect_quiet(
      run("cd $SCRATCH; mkdir 'my dir'; printf '#include <cuda.h>\\nstruct owner {\\n~owner() { cuMemFree(8); }\\n};'"
          " >'my dir/a.h'; printf '#include \"my dir/a.h\"\\nint main() { owner o; }' >a.cpp;"
          "printf '#include <cuda.h>\\nint main() {\\n cuMemFree(8);\\n}' >b.cu;"
          "$CXX -g -I$CUDA_INCLUDE a.cpp libcuda.so.1 -o a &&"
          "$NVCC -g -O2 -Wno-deprecated-gpu-targets b.cu -Xlinker libcuda.so.1 -o b"));
  expect_match(run(TRACE "$SCRATCH/a").err, "/my dir/a\\.h:3: error.*~owner");
  expect_match(run(TRACE "$SCRATCH/b").err, "/b\\.cu:3: error");
}

Test(process, a_process_that_outlives_the_program_is_noted_and_prints_its_own_reports) {
  use_sim();
  expect_quiet(run("$CC -D_GNU_SOURCE -I. -I$CUDA_INCLUDE tests/command/survivor.c $SIM_LIBS -o $SCRATCH/survivor"));
  outcome result = run("$BUILD/cucheck sh -c '{ $SCRATCH/survivor & } | read ready' 2>&1 | cat");
  expect_match(result.out, "^cucheck: note: process [0-9]+ outlives the program.*survivor.c:[0-9]+: error");
}
