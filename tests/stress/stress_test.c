#include "tests/support/support.h"
#include <stdlib.h>

// The sanitizers cannot start under the widest address randomisation of newer kernels, hence setarch.
#define SCENARIOS(build) "CUCHECK_FORMAT=json setarch -R $BUILD/tests/stress/scenarios-" build

// Runs a scenario under each sanitizer. Everything on stderr must be whole reports; returns the fewest of them.
static int strain(const char *scenario, int status, const char *out) {
  const char *builds[] = {"plain", "address", "thread"};
  int fewest = INT32_MAX;
  for (int i = 0; i < 3; i++) {
    outcome result = run(SCENARIOS("%s") " %s", builds[i], scenario);
    int reports = occurrences(result.err, "\n");
    cr_expect_eq(result.status, status, "%s: exit %d\n%s%s", builds[i], result.status, result.out, result.err);
    expect_match(result.out, out);
    cr_expect_eq(occurrences(result.err, "{\"version\":1,"), reports, "%s", result.err);
    cr_expect_eq(occurrences(result.err, ",\"findings_omitted\":0}\n"), reports, "%s", result.err);
    if (reports < fewest) fewest = reports;
  }
  return fewest;
}

Test(stress, threads_that_fail_together_exit_once) { cr_expect_geq(strain("threads_stop", 1, "^exit\n$"), 1); }
Test(stress, a_fault_that_many_threads_meet_is_reported_once) {
  cr_expect_eq(strain("threads_meet_fault", 1, "^$"), 1);
}
Test(stress, threads_write_whole_reports) { cr_expect_eq(strain("threads_warn", 0, "^$"), 64 * 5); }
Test(stress, handlers_may_throw_jump_or_fail) { cr_expect_eq(strain("handlers", 0, "^120\n$"), 40); }
Test(stress, a_handler_that_stops_runs_once) { cr_expect_eq(strain("handler_stops", 1, "^handler\n$"), 1); }
Test(stress, the_error_survives_failing_probes) { cr_expect_eq(strain("failing_probes", 0, "^[0-9]{3,}\n$"), 0); }

Test(stress, a_child_does_not_inherit_the_lock) {
  outcome result = run(SCENARIOS("plain") " fork_with_lock_held");
  cr_expect_eq(result.status, 0);
  expect_match(result.err, "cudaErrorMemoryAllocation");
}

Test(stress, awkward_text_stays_text) {
  cr_expect_eq(strain("awkward_text", 1, "^$"), 2);
  outcome text = run("setarch -R $BUILD/tests/stress/scenarios-address awkward_text");
  expect_match(text.err, "\n    CUCHECK_WARN.ignore[^\n]*\\.\\.\\.\n.*\n\\.\\.\\.[^\n]*%s%n\".x0a.x1b.2J.xc3:7: error");
  expect_no_match(text.err, "\x1b");
  need_program("jq");
  expect_match(run(SCENARIOS("address") " awkward_text 2>&1 | iconv -f UTF-8 | jq .line").out, "^[0-9]+\n7\n$");
}

Test(stress, a_useless_stderr_does_no_harm) {
  cr_expect_eq(run(SCENARIOS("address") " fail 2>&-").status, 1);
  cr_expect_eq(run(SCENARIOS("address") " fail 2>/dev/full").status, 1);
  cr_expect_eq(run("exec 3> >(true); wait $!; " SCENARIOS("address") " fail 2>&3").status, 1);
}

// STRESS_REPORTS=1000000 gives the full run.
Test(stress, memory_stays_flat) {
  outcome result = run(SCENARIOS("plain") " flat_memory ${STRESS_REPORTS:-5000}");
  cr_assert_eq(result.status, 0);
  cr_expect_lt(strtol(result.out, NULL, 10), 256, "grew by %s kB", result.out);
}
