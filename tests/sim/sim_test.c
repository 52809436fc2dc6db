#include "tests/support/support.h"

#include <string.h>

static void expect_every_case_passes(const char *program) {
  outcome cases = run("$PROGRAMS/tests/sim/%s", program);
  cr_assert(*cases.out, "%s", cases.err);
  for (char *name = strtok(cases.out, "\n"); name; name = strtok(NULL, "\n")) {
    outcome result = run("$PROGRAMS/tests/sim/%s %s", program, name);
    cr_expect_eq(result.status, 0, "%s: exit %d\n%s%s", name, result.status, result.out,
                 result.err);
  }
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
