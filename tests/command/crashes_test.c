// Host crashes that concern CUDA are explained, and the others are left alone.
#include "command.h"

#include <signal.h>

#define CRASHES "tests/command/crashes.cu"

// The shell's own word about the signal is left out.
static outcome run_scenario(const char *how, const char *scenario) {
  need_command();
  return run("exec 3>&2 2>/dev/null; $BUILD/cucheck %s --json $PROGRAMS/tests/command/crashes %s 2>&3; exit $?", how,
             scenario);
}

static outcome crash(const char *scenario) {
  outcome result = run_scenario("line", scenario);
  cr_expect_eq(result.status, 128 + SIGSEGV, "%s", scenario);
  cr_expect_eq(occurrences(result.err, "\n"), 1, "%s", result.err);
  return result;
}

TestOnGpuAndSim(crashes, host_code_touches_device_memory) {
  outcome result = crash("writes_device_memory");
  expect_headline(result, CRASHES, "poke");
  expect_mention(result, "device memory: byte 20 of an allocation of 4000 bytes[^\"]* made at ", CRASHES, "allocated");
  expect_finding(result.err, "callers");
  expect_no_finding(result.err, "tail_call");
  expect_headline(crash("copies_device_memory"), CRASHES, "memcpy");
  expect_finding(run_scenario("trace", "writes_device_memory").err, "host_touched_device");
}

Test(crashes, host_code_touches_a_device_variable) {
  need_gpu();
  expect_finding(crash("writes_device_variable").err, "host_touched_device");
}

TestOnGpuAndSim(crashes, host_code_touches_freed_memory) {
  expect_mention(crash("writes_freed_memory"), "freed at ", CRASHES, "freed");
}

TestOnGpuAndSim(crashes, a_host_array_is_shorter_than_the_copy) {
  outcome result = crash("short_source");
  expect_headline(result, CRASHES, "short_source");
  expect_match(result.err, "the source is a host array that is shorter than the copy.* needs 131072 bytes");
  expect_match(crash("short_destination").err, "the destination is a host array");
}

TestOnGpuAndSim(crashes, a_call_is_given_device_memory_for_a_host_pointer) {
  outcome result = crash("result_on_device");
  expect_headline(result, CRASHES, "result");
  expect_match(result.err, "device memory: byte 8 of .*argument 1");
  result = crash("argument_by_value");
  expect_headline(result, CRASHES, "by_value");
  expect_match(result.err, "entry 2 of the array");
}

TestOnGpuAndSim(crashes, other_crashes_are_left_alone) {
  static const char *const scenarios[] = {"unrelated", "calls_null", "overflows_stack", "raises"};
  for (size_t i = 0; i < sizeof scenarios / sizeof *scenarios; i++) {
    outcome result = run_scenario("line", scenarios[i]);
    cr_expect_eq(result.status, 128 + SIGSEGV, "%s", scenarios[i]);
    cr_expect_str_empty(result.err, "%s: %s", scenarios[i], result.err);
  }
}

TestOnGpuAndSim(crashes, the_programs_own_handler_is_left_alone) {
  static const char *const scenarios[] = {"handler_before", "handler_after"};
  for (size_t i = 0; i < sizeof scenarios / sizeof *scenarios; i++) {
    outcome result = run_scenario("line", scenarios[i]);
    cr_expect_eq(result.status, 7, "%s: %s", scenarios[i], result.out);
    cr_expect_str_empty(result.err, "%s: %s", scenarios[i], result.err);
  }
  expect_finding(crash("handler_removed").err, "host_touched_device");
}

Test(crashes, address_sanitizer_makes_its_own_report) {
  use_sim();
  need_command();
  outcome built =
      run("printf '#include <cuda_runtime_api.h>\\nint main(void) { void *p; cudaMalloc(&p, 4); *(int *)p = 1; }' |"
          "$CC -fsanitize=address -I$CUDA_INCLUDE -x c - -x none $SIM_LIBS -o $SCRATCH/a");
  if (built.status) cr_skip_test("no AddressSanitizer");
  outcome result = run("$BUILD/cucheck $SCRATCH/a");
  expect_match(result.err, "AddressSanitizer: SEGV");
  expect_no_match(result.err, "device memory");
}
