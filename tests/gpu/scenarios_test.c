#include "tests/support/support.h"
#include <cuda_runtime_api.h>
#include <stdio.h>
#include <string.h>

TestSuite(gpu, .init = need_gpu);

static const char *source = "tests/gpu/scenarios.cu";

static outcome play(const char *environment, const char *scenario, int status) {
  outcome result = run("CUCHECK_FORMAT=json %s $BUILD/tests/gpu/scenarios %s", environment, scenario);
  cr_expect_eq(result.status, status, "%s: exit %d\n%s%s", scenario, result.status, result.out, result.err);
  return result;
}

static outcome fault(const char *scenario, int status) {
  source = "tests/gpu/faults.cu";
  return play("", scenario, status);
}

static const char *with_line(const char *format, const char *mark) {
  char *text = NULL;
  cr_assert(asprintf(&text, format, marked_line(source, mark)) > 0);
  return text;
}

// The report from the line with that mark.
static const char *at(outcome result, const char *mark) {
  const char *start = strstr(result.err, with_line("\"line\":%d,", mark));
  cr_assert(start, "no report from @%s in:\n%s", mark, result.err);
  return strndup(start, strcspn(start, "\n"));
}

static int device_attribute(enum cudaDeviceAttr attribute) {
  int value = 0;
  cr_assert(!cudaDeviceGetAttribute(&value, attribute, 0));
  return value;
}

static void need_driver_log(void) {
  if (CUDART_VERSION < 12090) cr_skip_test("this toolkit has no error log");
}

#define ID(id) "\"id\":\"" id "\",\"text\":\""
#define THEN "[^}]*"

Test(gpu, every_broken_limit_is_named) {
  outcome result = play("", "limits", 1);
  expect_match(at(result, "two_sides"), ID("side_too_large") "grid.y is 65536" THEN "65535.*block.z is 128" THEN "64");
  expect_finding(at(result, "zero"), "zero_side");
  expect_match(at(result, "product"), ID("too_many_threads") THEN "1536" THEN "1024");
  expect_match(at(result, "bounds"), ID("launch_bounds") THEN "256" THEN "128");
  expect_finding(at(result, "registers"), "too_many_registers");
  expect_no_finding(at(result, "registers"), "launch_bounds");
  expect_match(at(result, "static_shared"), ID("too_much_shared") "49152" THEN "4096.*" ID("opt_in"));
  expect_finding(at(result, "huge_shared"), "shrink_shared");
  expect_finding(at(result, "swapped"), "swapped");
  expect_match(at(result, "negative"), ID("negative_side") THEN "-5");
  expect_match(at(result, "wide"), ID("wrapped_side") THEN "4294967297 to 1");
  expect_match(at(result, "config"), "\"state\":\"usable\".*" ID("launch_bounds"));
  cr_expect_eq(occurrences(result.err, "\n"), 11);
}

Test(gpu, mistakes_leave_cuda_usable) {
  outcome result = play("", "mistakes", 1);
  expect_match(at(result, "too_much"), ID("memory") THEN "[0-9]+ bytes" THEN "[0-9]+ bytes");
  expect_match(at(result, "no_such_device"), ID("driver_reason") THEN "99|" ID("device_count"));
  expect_finding(at(result, "plain_registers"), "too_many_registers");
  expect_match(at(result, "plain_launch"), ID("side_too_large") THEN "65536" THEN "65535");
  expect_match(at(result, "plain_shared"), ID("too_much_shared") "49152");
  expect_finding(at(result, "idiom"), "left_over");
  expect_match(at(result, "left_over"), "cudaErrorMemoryAllocation.*" ID("left_over"));
  cr_expect_eq(occurrences(result.err, "\"state\":\"usable\""), 10, "%s", result.err);
  need_driver_log();
  expect_finding(at(result, "long_copy"), "driver_reason");
  expect_finding(at(result, "in_stream"), "driver_reason");
  expect_no_finding(at(result, "inner_free"), "driver_reason");
}

Test(gpu, the_driver_is_never_quoted_on_another_failure) {
  need_driver_log();
  outcome result = play("", "other_reasons", 0);
  const char *marks[] = {"after_unchecked", "free_after_unchecked", "after_reported", "after_allowed",
                         "after_other_thread"};
  for (int i = 0; i < 5; i++) expect_no_match(at(result, marks[i]), "memobj");
  expect_match(at(result, "after_flood"), ID("driver_reason") THEN "Memset");
  expect_quiet(play("", "threads_have_own_reasons", 0));
}

Test(gpu, legacy_cublas) {
  outcome result = play("", "legacy_cublas", 0);
  expect_match(at(result, "legacy_alloc"), "CUBLAS_STATUS_ALLOC_FAILED.*" ID("memory") ".*" ID("usable"));
  expect_match(at(result, "legacy_void"), "CUBLAS_STATUS_INVALID_VALUE");
  expect_no_finding(at(result, "legacy_wrapped"), "left_over");
  expect_finding(at(result, "legacy_left_over"), "left_over");
  cr_expect_eq(occurrences(result.err, "{\"version\""), 4, "%s", result.err);
}

Test(gpu, cufft) {
  outcome result = play("", "fft_without_context", 0);
  expect_match(at(result, "fft_size"), "CUFFT_INVALID_SIZE.*" ID("usable"));
  expect_finding(at(result, "fft_thread"), "no_context");
}

Test(gpu, hidden_devices) { expect_finding(play("CUDA_VISIBLE_DEVICES=", "first_call", 1).err, "hidden_devices"); }
Test(gpu, use_across_a_fork) { expect_finding(play("", "forked", 0).err, "fork"); }

Test(gpu, both_architectures_are_named) {
  outcome result = play("", "wrong_architecture", 1);
  cr_expect_eq(occurrences(result.err, "\"id\":\"architecture\""), 3, "%s", result.err);
  expect_match(result.err, ID("architecture") THEN "sm_[0-9]+" THEN "sm_(75|80)");
}

Test(gpu, bad_pointers) {
  outcome result = play("", "bad_pointers", 0);
  expect_match(at(result, "null"), ID("unreachable_pointer") "none is NULL");
  expect_match(at(result, "overrun"), ID("overrun") "3901" THEN "100 bytes" THEN "4000");
  expect_match(at(result, "into_neighbour"), ID("overrun") "4100" THEN "4096");
  expect_finding(at(result, "wrapping"), "overrun");
  expect_finding(at(result, "unmapped"), "unmapped_range");
  const char *overruns[] = {"pool_overrun", "managed_overrun", "pinned_overrun"};
  const char *freed[] = {"freed_small", "freed_large", "freed_pool"};
  for (int i = 0; i < 3; i++) {
    expect_match(at(result, overruns[i]), ID("overrun") "4001" THEN "4000");
    expect_match(at(result, freed[i]), ID("unreachable_pointer") THEN "freed");
  }
  if (!device_attribute(cudaDevAttrPageableMemoryAccess)) expect_finding(at(result, "host"), "copy_to_device");
}

#define QUIET(scenario) \
  Test(gpu, quiet_##scenario) { expect_quiet(play("", #scenario, 0)); }
QUIET(good_pointers)
QUIET(captures)
QUIET(per_thread_capture)
QUIET(graph_memory)
QUIET(static_destructor)
QUIET(arguments)
QUIET(reference_parameters)
QUIET(random_shapes)

Test(gpu, a_late_copy_is_not_swallowed) {
  expect_match(play("", "copy_in_static_destructor", 1).err, "cudaErrorCudartUnloading");
}

Test(gpu, reports_leave_a_capture_intact) { cr_expect_eq(occurrences(play("", "reports_in_capture", 0).err, "\n"), 5); }
Test(gpu, a_broken_capture_is_owned_up_to) { expect_finding(play("", "unseen_capture", 1).err, "broke_capture"); }

Test(gpu, an_innocent_call_names_the_guilty_launch) {
  const char *report = at(fault("innocent_malloc", 1), "innocent");
  expect_match(report, "cudaErrorIllegalAddress.*\"state\":\"lost\".*" ID("earlier_kernel"));
  expect_match(report,
               with_line(ID("suspicious_launch") THEN ":%d: sum<<<1, 1>>>, argument 4 .gain. is NULL\"", "guilty"));
  expect_match(report, with_line(ID("last_clean") THEN ":%d\"", "clean"));
}

Test(gpu, stronger_suspects_do_not_hide_the_latest_launch) {
  expect_match(fault("after_unused_nulls", 1).err, "optional.*" ID("launch") THEN "copy");
  expect_no_match(play("CUDA_LAUNCH_BLOCKING=1", "after_unused_nulls", 1).err, "optional");
}

Test(gpu, a_synchronised_check_owns_its_fault) {
  expect_finding(fault("own_fault", 1).err, "this_work");
  if (device_attribute(cudaDevAttrPageableMemoryAccess)) return;
  expect_match(fault("own_fault_in_stream", 1).err, ID("this_work") ".*argument 2 .host. is host memory");
}

Test(gpu, a_freed_argument_is_suspect) {
  expect_match(fault("freed_argument", 1).err, ID("suspicious_launch") THEN "argument 2 .freed. is" THEN "freed");
}

Test(gpu, a_freed_address_that_the_host_has_taken_may_be_either) {
  if (device_attribute(cudaDevAttrPageableMemoryAccess)) cr_skip_test("this device can reach the host's memory");
  outcome result = fault("freed_and_mapped_by_the_host", 1);
  expect_match(at(result, "reused_pointer"), "freed is host memory or freed memory");
  expect_match(result.err, "argument 1 .freed. is host memory or freed memory");
}

Test(gpu, a_fault_is_seen_behind_other_statuses) {
  outcome result = fault("fault_seen_elsewhere", 1);
  expect_match(at(result, "cufft"), ID("hidden_fault") THEN "cudaErrorIllegalAddress");
  expect_match(at(result, "cublas"), ID("hidden_fault") THEN "cudaErrorIllegalAddress");
  expect_match(at(result, "after_reset"), ID("hidden_fault") THEN "cudaErrorIllegalAddress");
  expect_finding(at(result, "next_launch"), "earlier_kernel");
  cr_expect_eq(occurrences(result.err, "\"state\":\"lost\""), 6, "%s", result.err);
}

Test(gpu, threads_that_fail_together_exit_cleanly) {
  outcome result = fault("threads_fail_together", 1);
  cr_expect_str_empty(result.out);
  cr_expect_eq(occurrences(result.err, "\n"), 1, "%s", result.err);
}

Test(gpu, a_blocking_launch_is_its_own_suspect) {
  expect_match(play("CUDA_LAUNCH_BLOCKING=1", "null_argument", 1).err,
               ID("suspicious_launch") THEN "argument 2" THEN "NULL");
}

Test(gpu, a_bad_argument_makes_no_context) {
  expect_match(play("", "no_context_is_made", 0).err, "cudaErrorInvalidDevice");
}

Test(gpu, other_faults) {
  expect_match(fault("misaligned", 1).err, "cudaErrorMisalignedAddress.*" ID("launch") THEN "copy");
  expect_match(fault("device_assert", 1).err, "cudaErrorAssert.*" ID("see_message"));
}

static void expect_guard(const char *scenario, const char *mark, const char *message) {
  outcome result = play("", scenario, 1);
  expect_match(result.out, with_line("^tests/gpu/[a-z_]+.cu:%d: error: ", mark));
  expect_match(result.out, message);
  cr_expect_eq(occurrences(result.out, "error"), 1, "%s", result.out);
  expect_finding(result.err, "see_message");
}

#define GUARD(scenario, file, mark, message) \
  Test(gpu, scenario) { \
    source = "tests/gpu/" file; \
    expect_guard(#scenario, mark, message); \
  }
GUARD(guard_signed, "faults.cu", "index", "index -3 .*0, 8.*block .0, 2, 0.*thread .37, 0, 0")
GUARD(guard_wide, "faults.cu", "index", "index 4294967297 .*0, 8")
GUARD(guard_everywhere, "faults.cu", "index", "index [0-9]+ .*0, 1")
GUARD(guard_assert, "faults.cu", "assert", "CUCHECK_ASSERT.p && threadIdx.x % 2 < 2")
GUARD(guard_in_second_file, "per_thread.cu", "second_file", "index 18446744073709551615 .*0, 1")

Test(gpu, guard_on_host) { expect_match(at(fault("guard_on_host", 1), "index"), ID("index") "index 8 .*0, 8"); }
Test(gpu, guard_stops_the_access) { expect_match(fault("guard_stops_the_access", 0).out, "index 8 "); }
