#include "tests/support/support.h"

// Each case is a process of its own, and a real context takes long to make.
static void expect_every_case_passes(const char *program) {
  outcome result = run("program=$PROGRAMS/tests/sim/%s; cases=$($program) && [[ $cases ]] && "
                       "xargs -n1 -P4 $program <<<$cases",
                       program);
  expect_quiet(result);
}

TestOnGpuAndSim(sim, agreement) { expect_every_case_passes("agreement"); }

Test(sim, agreement_with_per_thread_streams) {
  use_sim();
  expect_every_case_passes("agreement_per_thread");
}

Test(sim, controls) {
  use_sim();
  expect_every_case_passes("controls");
}
