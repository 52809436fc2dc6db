// What the command says of each scenario, on a GPU and, where fakes can stand in, on the simulator.
#include "tests/command/command.h"

#include <cublas_v2.h>
#include <cufft.h>
#include <string.h>

typedef struct {
  const char *program, *scenario;
  const char *finding, *says; // The latter is a pattern.
  const char *mentions;       // It is the mark of another line that the report must name.
  int status;                 // What the real library returns, and so what its fake is told to.
  bool with_dumps;
} mistake;

static outcome run_scenario(const char *mode, const char *program, const char *name, int status) {
  need_gpu();
  need_command();
  return run("%s FAKE_STATUS=%d $BUILD/cucheck %s --json -- $PROGRAMS/tests/libraries/%s %s",
             on_sim() ? "LD_LIBRARY_PATH=$BUILD/tests/libraries:$LD_LIBRARY_PATH" : "", status, mode, program, name);
}

static outcome expect_one_report_in(const char *mode, mistake expected) {
  char file[64];
  char id[64];
  snprintf(file, sizeof file, "tests/libraries/%s.cu", expected.program);
  snprintf(id, sizeof id, "\"id\":\"%s\"", expected.finding);
  outcome result = run_scenario(mode, expected.program, expected.scenario, expected.status);
  expect_headline(result, file, expected.scenario);
  expect_match(result.err, id);
  expect_match(result.err, expected.says);
  if (expected.mentions) expect_mention(result, " at ", file, expected.mentions);
  cr_expect_eq(occurrences(result.err, "\"severity\":\"error\""), 1, "%s", result.err);
  return result;
}

// A real GPU takes seconds over the dump of each fault, so there few scenarios run with dumps.
static outcome expect_one_report(mistake expected) {
  if (on_sim() || expected.with_dumps) expect_one_report_in("line", expected);
  return expect_one_report_in("trace", expected);
}

#define EXPECT_REPORT(...) expect_one_report((mistake){.program = __VA_ARGS__})

static void expect_correct(const char *program, const char *name) {
  expect_quiet(run_scenario("line", program, name, 0));
}

TestOnGpuAndSim(blas, refusal_is_reported_once_for_a_loop) {
  EXPECT_REPORT("blas_calls", "short_lda", "column_major", "lda = 4, but it must be at least m = 8",
                .status = CUBLAS_STATUS_INVALID_VALUE);
}

TestOnGpuAndSim(blas, refusal_and_its_check_are_one_report) {
  EXPECT_REPORT("blas_calls", "checked_refusal", "refused_parameter", "CUBLAS_STATUS_INVALID_VALUE.*n = -2",
                .status = CUBLAS_STATUS_INVALID_VALUE);
}

TestOnGpuAndSim(blas, refusal_can_be_allowed) {
  outcome result = run_scenario("line", "blas_calls", "allowed_refusal", CUBLAS_STATUS_INVALID_VALUE);
  cr_expect_eq(result.status, 0);
  cr_expect_str_empty(result.err); // cuBLAS prints a line of its own on stdout.
}

Test(blas, what_the_library_accepts_is_not_called_refused) {
  use_sim();
  expect_correct("blas_calls", "short_lda");
}

TestOnGpuAndSim(blas, overrun_and_its_fault_are_one_report) {
  EXPECT_REPORT("blas_calls", "transposed_lda", "fitting_value",
                "cublasSgemm reads past the end of A.*with transa = T, m = 2048, k = 32 and "
                "lda = 2048, A spans 16769152 bytes.*holds 262144 bytes.*lda = 32 would fit",
                "allocated");
}

TestOnGpuAndSim(blas, overrun_by_one_element) {
  EXPECT_REPORT("blas_calls", "one_too_many", "operand_span", "writes past the end of y.*404 bytes",
                .with_dumps = true);
}

Test(blas, allocation_without_sizeof) {
  use_sim();
  EXPECT_REPORT("blas_calls", "no_sizeof", "wrong_element", "multiply by their size, 4 bytes");
}

TestOnGpuAndSim(blas, batch_stride_in_bytes) {
  EXPECT_REPORT("blas_calls", "stride_in_bytes", "fitting_value", "strideA = 16 would fit");
}

TestOnGpuAndSim(blas, results_of_a_batch_overlap) {
  EXPECT_REPORT("blas_calls", "short_stride", "operands_overlap", "in C start 4 elements apart");
}

TestOnGpuAndSim(blas, null_from_a_failed_allocation_is_reported_there) {
  EXPECT_REPORT("blas_calls", "after_shortage", "null_used", "MemoryAllocation", "null_used");
}

Test(blas, older_failed_allocation_is_a_suspect_for_a_null) {
  use_sim();
  EXPECT_REPORT("blas_calls", "long_after_shortage", "earlier_shortage", "is given NULL for x", "shortage");
}

TestOnGpuAndSim(blas, host_operand) {
  EXPECT_REPORT("blas_calls", "host_operand", "copy_to_device", "is given host memory for x");
}

TestOnGpuAndSim(blas, freed_operand) {
  EXPECT_REPORT("blas_calls", "freed_operand", "unreachable_pointer", "freed memory for x", "freed");
  EXPECT_REPORT("blas_calls", "stale_operand", "stale_pointer", "host memory or freed memory for x",
                "freed_for_the_host");
  EXPECT_REPORT("blas_calls", "freed_from_pool", "unreachable_pointer", "freed memory for x");
}

Test(blas, operand_on_another_device) {
  use_sim();
  EXPECT_REPORT("blas_calls", "other_device", "unreachable_pointer", "x is memory of device 1");
}

Test(blas, handle_of_another_device) {
  use_sim();
  EXPECT_REPORT("blas_calls", "other_handle", "handle_device", "device 1 is current.*made on device 0");
}

TestOnGpuAndSim(blas, destroyed_handle) {
  EXPECT_REPORT("blas_calls", "destroyed_handle", "destroyed_handle", "is given a destroyed handle", "destroyed");
}

TestOnGpuAndSim(blas, unsupported_types_count_only_if_the_program_minds) {
  EXPECT_REPORT("blas_calls", "mixed_types", "unsupported_types", "Atype = CUDA_R_16F, Btype = CUDA_R_32F",
                .status = CUBLAS_STATUS_NOT_SUPPORTED);
  expect_quiet(run_scenario("line", "blas_calls", "types_are_probed", CUBLAS_STATUS_NOT_SUPPORTED));
}

TestOnGpuAndSim(blas, scalar_on_the_wrong_side) {
  EXPECT_REPORT("blas_calls", "device_alpha", "pointer_mode", "device memory for alpha");
  EXPECT_REPORT("blas_calls", "host_result", "pointer_mode", "host memory for result");
}

TestOnGpuAndSim(blas, pointer_array_on_the_host) {
  EXPECT_REPORT("blas_calls", "host_list", "pointer_array", "host memory for Aarray");
}

TestOnGpuAndSim(blas, output_over_an_input) {
  EXPECT_REPORT("blas_calls", "in_place_product", "operands_overlap", "writes C over A");
}

TestOnGpuAndSim(blas, copy_that_is_too_long) {
  EXPECT_REPORT("blas_calls", "long_copy", "operand_span", "cublasSetVector writes past.*800 bytes");
}

TestOnGpuAndSim(blas, correct_calls) {
  expect_correct("blas_calls", "correct");
  expect_quiet(run_scenario("trace", "blas_calls", "correct", 0));
}

Test(blas, device_variable_is_correct) { expect_correct("blas_calls", "correct_symbol"); }

TestOnGpuAndSim(legacy_blas, status_that_a_later_call_overwrites) {
  EXPECT_REPORT("legacy_calls", "overwritten_status", "legacy_status", "transb = 'x', but it must be 'N', 'T' or 'C'");
}

TestOnGpuAndSim(legacy_blas, only_a_zero_alpha_excuses_an_operand) {
  EXPECT_REPORT("legacy_calls", "imaginary_alpha", "operand_span", "reads past the end of x");
}

Test(legacy_blas, program_still_reads_its_status) {
  outcome result = EXPECT_REPORT("legacy_calls", "status_is_kept", "refused_parameter", "ldb = 3");
  expect_match(result.out, "status 7");
}

Test(legacy_blas, numbers_are_untouched) { expect_correct("legacy_calls", "numbers_are_untouched"); }

TestOnGpuAndSim(fft, exec_of_another_type) {
  EXPECT_REPORT("fft_calls", "wrong_exec", "wrong_exec", "call cufftExecR2C", "plan");
}

TestOnGpuAndSim(fft, size_of_the_whole_batch) {
  outcome result = EXPECT_REPORT("fft_calls", "whole_batch", "length_of_one_signal",
                                 "idata spans 65536 bytes.*odata spans 65568 bytes.*1024 would fit", "plan");
  expect_no_finding(result.err, "wrong_element");
}

TestOnGpuAndSim(fft, in_place_without_padding) {
  EXPECT_REPORT("fft_calls", "no_padding", "pad_real_data", "50 real values to 52", "plan");
}

TestOnGpuAndSim(fft, host_data_and_its_fault_are_one_report) {
  EXPECT_REPORT("fft_calls", "host_data", "unreachable_pointer", "host memory for idata", .with_dumps = true);
}

TestOnGpuAndSim(fft, refused_exec) {
  EXPECT_REPORT("fft_calls", "misaligned", "misaligned_operand", "idata must be aligned to 8 bytes",
                .status = CUFFT_INVALID_VALUE);
  EXPECT_REPORT("fft_calls", "no_direction", "refused_parameter", "direction = 0", .status = CUFFT_INVALID_VALUE);
}

TestOnGpuAndSim(fft, destroyed_plan) {
  EXPECT_REPORT("fft_calls", "destroyed_plan", "no_plan", "CUFFT_INVALID_PLAN", "destroyed", CUFFT_INVALID_PLAN);
}

TestOnGpuAndSim(fft, handle_that_was_never_created) {
  EXPECT_REPORT("fft_calls", "no_handle", "no_plan", "plan = 0, and no call of cufftCreate");
}

Test(fft, plan_of_another_device) {
  use_sim();
  EXPECT_REPORT("fft_calls", "other_device", "handle_device", "made on device 0, but device 1", "plan");
}

TestOnGpuAndSim(fft, work_area) {
  EXPECT_REPORT("fft_calls", "no_work_area", "no_work_area", "needs a work area of [0-9]+ bytes",
                .status = CUFFT_NO_WORKSPACE);
  EXPECT_REPORT("fft_calls", "small_work_area", "operand_span", "past the end of the work area");
}

TestOnGpuAndSim(fft, bad_layout) {
  EXPECT_REPORT("fft_calls", "zero_stride", "refused_parameter", "ostride = 0", .status = CUFFT_INVALID_VALUE);
  EXPECT_REPORT("fft_calls", "short_distance", "refused_parameter", "odist = 32.*at least 33");
}

TestOnGpuAndSim(fft, correct_calls) { expect_correct("fft_calls", "correct"); }

Test(textures, refusals) {
  EXPECT_REPORT("texture_calls", "packed_rows", "texture_pitch", "2600.*multiple of 32.*2624");
  EXPECT_REPORT("texture_calls", "offset_image", "texture_address", "12 bytes into an allocation");
  EXPECT_REPORT("texture_calls", "tall_image", "texture_size", "the height is 1048576");
}

Test(textures, padded_rows_are_correct) { expect_correct("texture_calls", "correct_texture"); }

TestOnGpuAndSim(captures, broken_by_another_thread) {
  EXPECT_REPORT("runtime_calls", "other_thread_waits", "breaks_capture",
                "whole device.*on another thread.*thread-local mode", "began");
}

TestOnGpuAndSim(captures, broken_by_its_own_thread) {
  EXPECT_REPORT("runtime_calls", "default_stream", "capture", "default stream.*this thread", "began");
  EXPECT_REPORT("runtime_calls", "queried_stream", "capture", "or queried.*relaxed mode", "began");
  EXPECT_REPORT("runtime_calls", "allocates", "capture", "must not allocate.*global mode", "began");
}

Test(captures, broken_inside_a_library) {
  EXPECT_REPORT("runtime_calls", "library_allocates", "breaks_capture", "this thread", "began");
}

TestOnGpuAndSim(captures, harmless_calls) { expect_correct("runtime_calls", "correct_capture"); }

TestOnGpuAndSim(uncleared, report_is_at_the_call_that_left_the_error) {
  EXPECT_REPORT("runtime_calls", "tolerated", "clear_error", "AlreadyRegistered.*cudaGetLastError");
  EXPECT_REPORT("runtime_calls", "retried", "clear_error", "MemoryAllocation.*cudaGetLastError");
}

TestOnGpuAndSim(uncleared, failure_straight_after_the_next_launch_gets_a_note) {
  outcome result = run_scenario("line", "runtime_calls", "own_check", 0);
  expect_finding(result.err, "uncleared_error");
  expect_mention(result, "AlreadyRegistered at ", "tests/libraries/runtime_calls.cu", "tolerated");
  cr_expect_str_empty(run_scenario("line", "runtime_calls", "fails_much_later", 0).err);
}

TestOnGpuAndSim(uncleared, cleared_error_is_correct) { expect_correct("runtime_calls", "cleared"); }

Test(agreement, with_cublas) {
  need_gpu();
  outcome result = run("$BUILD/tests/libraries/blas_agreement 1 40");
  cr_expect_eq(result.status, 0, "%s", result.err);
  expect_match(result.out, "[0-9]{3} calls refused, [0-9]{4} operands measured");
}

Test(agreement, with_cufft) {
  need_gpu();
  outcome result = run("$BUILD/tests/libraries/fft_agreement 1 150");
  cr_expect_eq(result.status, 0, "%s", result.err);
  expect_match(result.out, "[0-9]{2} plans refused, [0-9]{3} operands measured");
}
