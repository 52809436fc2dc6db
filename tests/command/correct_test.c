#include "command.h"

// A program that allocates often is told that its guards were sampled, and nothing else.
static void expect_quiet_but_for_sampling(outcome result) {
  if (matches(result.err, "^[^\n]*\"id\":\"unguarded\"[^\n]*\n$")) *result.err = 0;
  expect_quiet(result);
}

#define STAYS_QUIET(name) \
  Test(correct_programs, name) { \
    expect_quiet(under("trace", "correct " #name)); \
    expect_quiet_but_for_sampling(under("line", "correct " #name)); \
  }

STAYS_QUIET(graphs)
STAYS_QUIET(libraries)
STAYS_QUIET(threads_and_forks)
STAYS_QUIET(threads_start_together)
STAYS_QUIET(handled_failures)
STAYS_QUIET(frees_wait)
STAYS_QUIET(resets)
STAYS_QUIET(pointers)
STAYS_QUIET(ipc)
STAYS_QUIET(many_small_buffers)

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
