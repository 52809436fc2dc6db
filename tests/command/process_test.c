// How the command treats the program as a process. The toolkit's link-time stub is driver enough for that.
#include "command.h"

static void use_stub_driver(void) {
  need_command();
  if (run("ln -s $(realpath -e $CUDA_LIB/stubs/libcuda.so) $SCRATCH/libcuda.so.1").status)
    cr_skip_test("no stub driver");
}
TestSuite(process, .init = use_stub_driver);

#define TRACE "LD_LIBRARY_PATH=$SCRATCH $BUILD/cucheck trace "

Test(process, streams_arguments_and_status_pass_through) {
  outcome result = run("echo in | " TRACE "-- sh -c 'cat; printf \"[%%s]\" \"$@\" >&2; exit 42' sh 'a b' '' --json");
  cr_expect_eq(result.status, 42);
  cr_expect_str_eq(result.out, "in\n");
  cr_expect_str_eq(result.err, "[a b][][--json]");
  expect_quiet(run(TRACE "true"));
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
  expect_quiet(run("mkdir $SCRATCH/tmp; export TMPDIR=$SCRATCH/tmp; " TRACE "true; { " TRACE "sh -c 'kill $$'; " TRACE
                   "nonexistent; } 2>/dev/null; ls $TMPDIR"));
}

static void expect_one_line(outcome result, int status, const char *pattern) {
  cr_expect_eq(result.status, status, "%s", result.err);
  cr_expect_eq(occurrences(result.err, "\n"), 1, "%s", result.err);
  expect_match(result.err, pattern);
}

Test(process, what_is_missing_gets_one_line) {
  expect_one_line(run(TRACE "-- ./nonexistent"), 127, "nonexistent");
  expect_one_line(run(TRACE "-- ./LICENSE"), 126, "LICENSE");
  expect_one_line(run("cp $BUILD/cucheck $SCRATCH; $SCRATCH/cucheck trace true"), 125, "lib/cucheck/libcuda.so.1");
  expect_one_line(run(TRACE "$BUILD/cucheck trace true"), 125, "already");
  expect_one_line(run("rm $SCRATCH/libcuda.so.1; echo >$SCRATCH/libcuda.so.1; " TRACE "true"), 125, "driver");
}

Test(process, bad_usage_gets_one_line) {
  expect_one_line(run(TRACE), 2, "PROGRAM");
  expect_one_line(run(TRACE "--bogus true"), 2, "--bogus");
  expect_one_line(run(TRACE "--json -xy true"), 2, "option: -x");
  expect_one_line(run(TRACE "--json=1 true"), 2, "--json=1");
  expect_one_line(run(TRACE "--log-file $SCRATCH true"), 2, "folder");
  expect_one_line(run(TRACE "--guard end true"), 2, "--guard.*line");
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
