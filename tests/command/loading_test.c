// Which driver a program gets under the command, and whether its calls are seen there.
#include "stub_driver.h"

#define SOURCES "tests/command/loading/"
#define LIBRARY "$CC -shared -fPIC -Wl,-Bsymbolic "
#define SONAME "-Wl,-soname,libcuda.so.1 "

static void build_driver(const char *name, const char *flags) {
  expect_quiet(run("n=%s; mkdir $SCRATCH/$n; " LIBRARY SOURCES "driver.c -DNAME=\\\"$n\\\" %s"
                   " -o $SCRATCH/$n/libcuda.so.1",
                   name, flags));
}

static void build_program(const char *flags) {
  expect_quiet(run("$CC -g " SOURCES "program.c -ldl %s -o $SCRATCH/program", flags));
}

// The program behaves as it does alone, and a failed call of its own is reported.
static void expect_watched(const char *command, const char *output) {
  outcome healthy = run(CUCHECK "trace %s", command);
  cr_expect_eq(healthy.status, 0);
  cr_expect_str_eq(healthy.out, output);
  cr_expect_str_empty(healthy.err);
  expect_headline(run(CUCHECK "trace --json %s fail", command), SOURCES "program.c", "free");
}

TestSuite(loading, .init = use_stub_driver);

Test(loading, a_run_path_chooses_the_driver) {
  build_driver("compat", SONAME);
  build_program("-Wl,--disable-new-dtags,-rpath,$SCRATCH/compat");
  expect_watched("$SCRATCH/program libcuda.so.1", "compat\n");
}

Test(loading, a_wrapper_chooses_the_driver) {
  build_driver("compat", SONAME);
  build_program("");
  expect_watched("env LD_LIBRARY_PATH=$SCRATCH/compat $SCRATCH/program libcuda.so.1", "compat\n");
}

Test(loading, a_driver_is_opened_by_its_full_path) {
  build_driver("named", SONAME);
  build_driver("nameless", "");
  build_program("");
  expect_watched("$SCRATCH/program $SCRATCH/named/libcuda.so.1", "named\n");
  expect_watched("$SCRATCH/program $SCRATCH/nameless/libcuda.so.1", "nameless\n");
}

Test(loading, a_driver_forwards_to_another) {
  build_driver("behind", SONAME);
  build_program("");
  expect_quiet(run("rm $SCRATCH/libcuda.so.1; " LIBRARY SONAME SOURCES "forwarder.c -ldl"
                   " -DBEHIND=\\\"$SCRATCH/behind/libcuda.so.1\\\" -o $SCRATCH/libcuda.so.1"));
  expect_watched("$SCRATCH/program libcuda.so.1", "behind\n");
}

Test(loading, another_preloaded_library_still_finds_what_comes_after_it) {
  build_driver("plain", SONAME);
  build_program("");
  expect_quiet(run("$CC -shared -fPIC " SOURCES "interposer.c -ldl -o $SCRATCH/interposer.so"));
  outcome result =
      run("LD_PRELOAD=$SCRATCH/interposer.so " CUCHECK "trace $SCRATCH/program $SCRATCH/plain/libcuda.so.1");
  cr_expect_str_eq(result.out, "interposed\nplain\n");
}

Test(loading, a_driver_that_cannot_be_watched_is_said_to_be) {
  build_driver("odd", "-DANONYMOUS");
  build_driver("old", "-DOLD");
  build_program("");
  expect_one_line(run(CUCHECK "trace $SCRATCH/program $SCRATCH/odd/libcuda.so.1"), 0, "^cucheck: note: .*not checked");
  expect_one_line(run(CUCHECK "trace $SCRATCH/program $SCRATCH/old/libcuda.so.1"), 1, "error: old driver.*550");
}

Test(loading, a_run_without_cuda_says_that_nothing_was_checked) {
  expect_one_line(run(CUCHECK "true"), 0, NOTHING_SEEN);
  expect_finding(run(CUCHECK "--json true").err, "no_cuda_call");
  expect_one_line(run(CUCHECK "--log-file $SCRATCH/log true; cat $SCRATCH/log >&2"), 0, NOTHING_SEEN);
  outcome refused = run("echo 'int cuInit(int); int main(void) { cuInit(0); }' |"
                        "$CC -x c - -x none $SCRATCH/libcuda.so.1 -o $SCRATCH/a &&" CUCHECK "$SCRATCH/a");
  expect_one_line(refused, 0, "could not start .CUDA_ERROR_STUB_LIBRARY");
  expect_one_line(run("rm $SCRATCH/libcuda.so.1; echo >$SCRATCH/libcuda.so.1; " CUCHECK "true"), 125, "driver");
}

Test(loading, the_command_works_from_a_folder_with_a_space_in_its_name) {
  build_driver("plain", SONAME);
  build_program("");
  outcome result = run("to=\"$SCRATCH/a b:c\"; mkdir \"$to\"; cp -r $BUILD/cucheck $BUILD/lib \"$to\";"
                       "\"$to/cucheck\" trace --json $SCRATCH/program $SCRATCH/plain/libcuda.so.1 fail");
  expect_headline(result, SOURCES "program.c", "free");
}
