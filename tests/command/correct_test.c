#include "command.h"

// A program that allocates often is told that its guards were sampled, and nothing else.
static void expect_quiet_but_for_sampling(outcome result) {
  if (matches(result.err, "^[^\n]*\"id\":\"unguarded\"[^\n]*\n$")) *result.err = 0;
  expect_quiet(result);
}

static void expect_unchanged(const char *subject) {
  expect_quiet(under("trace", subject));
  expect_quiet_but_for_sampling(under("line", subject));
}

Test(correct_programs, graphs) { expect_unchanged("correct graphs"); }
Test(correct_programs, libraries) { expect_unchanged("correct libraries"); }
Test(correct_programs, threads_and_forks) { expect_unchanged("correct threads_and_forks"); }
Test(correct_programs, resets) { expect_unchanged("correct resets"); }
Test(correct_programs, pointers) { expect_unchanged("correct pointers"); }
Test(correct_programs, ipc) { expect_unchanged("correct ipc"); }
Test(correct_programs, many_small_buffers) { expect_unchanged("correct many_small_buffers"); }

TestOnGpuAndSim(correct_programs, threads_start_together) { expect_unchanged("correct threads_start_together"); }
TestOnGpuAndSim(correct_programs, handled_failures) { expect_unchanged("correct handled_failures"); }
TestOnGpuAndSim(correct_programs, frees_wait) { expect_unchanged("correct frees_wait"); }

Test(correct_programs, pytorch) {
  need_gpu();
  need_command();
  if (run("python3 -c 'import importlib.util as u; exit(not u.find_spec(\"torch\"))'").status)
    cr_skip_test("no PyTorch");
  outcome result = run("for how in env \"$BUILD/cucheck trace\" \"$BUILD/cucheck line\"; do"
                       "  { $how python3 tests/command/torch_program.py || echo failed; } & "
                       "done | uniq -c");
  expect_match(result.out, "^ *3 [0-9a-f]{64}\n$");
  cr_expect_str_empty(result.err);
}
