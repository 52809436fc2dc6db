// The rules as pure functions, against plain enumeration of the elements that they speak of.
#include "tests/support/support.h"
#include "tool/diagnose/blas_rules.h"
#include "tool/diagnose/fft_rules.h"

#include <cublas_v2.h>
#include <cufft.h>
#include <string.h>

static uint64_t seed = 13;

static int pick(int least, int most) { return least + (int)(next_random(&seed) % (uint64_t)(most - least + 1)); }

static blas_call blas_call_of(const char *name, const uint64_t *words) {
  blas_function function;
  blas_call call;
  cr_assert(find_blas_function(name, &function), "%s", name);
  read_blas_call(&function, words, &call);
  return call;
}

#define BLAS_CALL(name, ...) blas_call_of(name, (uint64_t[MOST_LIBRARY_ARGUMENTS]){__VA_ARGS__})

static library_operand first_operand(blas_call call) {
  operand_list operands;
  cr_assert_eq(find_blas_refusal(&call).rule, BLAS_ACCEPTED);
  list_blas_operands(&call, &operands);
  cr_assert_gt(operands.count, 0);
  return operands.all[0];
}

Test(blas_rules, each_row_is_complete) {
  for (const blas_routine *row = blas_routines; row->names; row++) {
    cr_expect_eq((size_t)occurrences(row->names, " ") + 1, strlen(row->precisions), "%s", row->names);
    for (const array_rule *array = row->arrays; array->pointer; array++) {
      blas_parameter used[] = {array->pointer, array->rows, array->columns, array->exchanged_by,
                               blas_parameters[array->pointer].step};
      for (size_t i = 0; i < sizeof used / sizeof *used; i++)
        cr_expect(!used[i] || takes_parameter(row, used[i]), "%s lacks %s", row->names, blas_parameters[used[i]].name);
    }
  }
}

Test(blas_rules, names_choose_the_interface) {
  cr_expect_eq(BLAS_CALL("cublasStrmm", 0).function.api, LEGACY_API);
  cr_expect_eq(BLAS_CALL("cublasSgeam_64", 0).function.api, EXTENSION_API);
  cr_expect_eq(BLAS_CALL("cublasDznrm2_v2_64", 0).function.precision, 'Z');
  cr_expect(BLAS_CALL("cublasGetMatrixAsync", 0).function.to_host);
  const char *strangers[] = {"", "cublas", "cublasSgem", "cublasSgemm_v3", "cublasSgeam_v2", "cublasLtMatmul"};
  for (size_t i = 0; i < sizeof strangers / sizeof *strangers; i++)
    cr_expect_not(find_blas_function(strangers[i], &(blas_function){0}), "%s", strangers[i]);
}

Test(blas_rules, bits_above_a_narrow_argument_are_ignored) {
  const uint64_t junk = 0xdead00000000;
  cr_expect_eq(first_operand(BLAS_CALL("cublasSscal_v2", 1, junk + 5, 1, 4096, junk + 2)).span, 9);
  cr_expect_eq(first_operand(BLAS_CALL("cublasSscal_v2_64", 1, junk, 1, 4096, 1)).span, junk);
  blas_call legacy = BLAS_CALL("cublasSgemv", 0xbeef00 + 't');
  cr_expect_eq(choice_of(&legacy, TRANS), CUBLAS_OP_T);
}

Test(blas_rules, span_that_overflows_is_capped) {
  library_operand huge =
      first_operand(BLAS_CALL("cublasZcopy_v2_64", 1, INT64_MAX, 4096, (uint64_t)INT64_MIN, 8192, 1));
  cr_expect_eq(operand_bytes(&huge), UINT64_MAX);
}

Test(blas_rules, band_ends_at_its_last_stored_element) {
  for (int round = 0; round < 2000; round++) {
    int m = pick(1, 9), n = pick(1, 9), kl = pick(0, 9), ku = pick(0, 9), lda = kl + ku + pick(1, 3);
    int last = 0;
    for (int column = 0; column < n; column++)
      for (int row = 0; row < m; row++)
        if (row - column <= kl && column - row <= ku) last = column * lda + ku + row - column;
    blas_call call = BLAS_CALL("cublasSgbmv_v2", 1, CUBLAS_OP_N, m, n, kl, ku, 1, 4096, lda, 1, 1, 1, 1, 1);
    cr_assert_eq(first_operand(call).span, (uint64_t)last + 1, "%d by %d, kl %d, ku %d", m, n, kl, ku);
  }
}

Test(blas_rules, factor_is_zero_only_if_all_its_parts_are) {
  number_format complex_float = {sizeof(float), 2};
  cr_expect_eq(value_of_factor(complex_float, (unsigned char *)(float[]){-0.0f, 0}), ZERO_FACTOR);
  cr_expect_eq(value_of_factor(complex_float, (unsigned char *)(float[]){0, 2}), NONZERO_FACTOR);
  blas_call herk = BLAS_CALL("cublasZherk_v2", 1);
  cr_expect_eq(format_of_factor(&herk, ALPHA).parts, 1);
}

Test(blas_rules, factor_on_the_device_may_excuse_an_operand) {
  operand_list operands;
  blas_call geam = BLAS_CALL("cublasSgeam", 1, CUBLAS_OP_N, CUBLAS_OP_N, 4, 4, 1, 4096, 4, 1, 8192, 4, 16384, 4);
  geam.scalars = (blas_scalars){.on_device = true, .alpha = UNKNOWN_FACTOR, .beta = UNKNOWN_FACTOR};
  list_blas_operands(&geam, &operands);
  cr_expect_str_eq(operands.all[0].name, "C");
}

enum { ARENA_BYTES = 1024 };

static library_operand pick_operand(bool *bytes) {
  column_part part = (column_part)pick(WHOLE_COLUMNS, BELOW_DIAGONAL);
  int rows = pick(1, 5), columns = part == WHOLE_COLUMNS ? pick(1, 5) : rows, pitch = rows + pick(0, 4);
  int size = 4 << pick(0, 1), start = 4 * pick(0, 20);
  for (int column = 0; column < columns; column++)
    for (int row = 0; row < rows; row++)
      if (part == WHOLE_COLUMNS || (part == ABOVE_DIAGONAL ? row < column : row > column))
        memset(&bytes[start + size * (column * pitch + row)], true, (size_t)size);
  return (library_operand){.address = (uintptr_t)start,
                           .element_size = (size_t)size,
                           .span = (uint64_t)(columns - 1) * pitch + rows,
                           .touched = {rows, columns, pitch, part}};
}

Test(operands, overlap_means_a_shared_byte) {
  int overlaps = 0;
  for (int round = 0; round < 20000; round++) {
    bool of_a[ARENA_BYTES] = {0}, of_b[ARENA_BYTES] = {0}, shared = false;
    library_operand a = pick_operand(of_a), b = pick_operand(of_b);
    for (int i = 0; i < ARENA_BYTES; i++) shared |= of_a[i] && of_b[i];
    cr_assert_eq(operands_overlap(&a, &b), shared, "round %d", round);
    overlaps += shared;
  }
  cr_expect(overlaps > 2000 && overlaps < 18000);
}

static fft_plan plan_of(const char *name, const uint64_t *words) {
  fft_plan plan = {0};
  read_fft_plan(find_fft_function(name), words, &plan);
  return plan;
}

#define FFT_PLAN(name, ...) plan_of(name, (uint64_t[MOST_LIBRARY_ARGUMENTS]){__VA_ARGS__})

static uint64_t output_span(fft_plan plan) {
  operand_list operands;
  list_fft_operands(&(fft_exec){.plan = &plan, .input = 8, .output = 16}, &operands);
  cr_assert_eq(operands.count, 2);
  return operands.all[1].span;
}

Test(fft_rules, each_way_to_plan_gives_the_same_layout) {
  int narrow[] = {3, 5, 8};
  long long wide[] = {3, 5, 8};
  fft_plan plans[] = {
      FFT_PLAN("cufftPlan3d", 1, 3, 5, 8, CUFFT_R2C),
      FFT_PLAN("cufftMakePlan2d", 1, 15, 8, CUFFT_R2C),
      FFT_PLAN("cufftMakePlan1d", 1, 8, CUFFT_R2C, 15),
      FFT_PLAN("cufftPlanMany", 1, 3, (uintptr_t)narrow, 0, 7, 7, 0, 7, 7, CUFFT_R2C, 1),
      FFT_PLAN("cufftMakePlanMany64", 1, 2, (uintptr_t)(wide + 1), 0, 0, 0, 0, 0, 0, CUFFT_R2C, 3),
      FFT_PLAN("cufftXtMakePlanMany", 1, 3, (uintptr_t)wide, 0, 1, 1, CUDA_R_32F, 0, 1, 1, CUDA_C_32F, 1)};
  for (size_t i = 0; i < sizeof plans / sizeof *plans; i++) {
    cr_expect_eq(output_span(plans[i]), 75, "plan %zu", i);
    cr_expect_eq(type_of_plan(&plans[i])->type, CUFFT_R2C);
  }
}

Test(fft_rules, span_follows_the_manuals_formula) {
  for (int round = 0; round < 2000; round++) {
    int n[] = {pick(1, 9), pick(1, 9), pick(1, 9)}, embed[] = {pick(0, 20), n[1] + pick(0, 3), n[2] + pick(0, 3)};
    int stride = pick(1, 4), distance = pick(1, 3000), batch = pick(1, 4);
    int last = (batch - 1) * distance + (((n[0] - 1) * embed[1] + n[1] - 1) * embed[2] + n[2] / 2) * stride;
    fft_plan plan = FFT_PLAN("cufftPlanMany", 1, 3, (uintptr_t)n, (uintptr_t)n, 1, 1, (uintptr_t)embed, stride,
                             distance, CUFFT_D2Z, batch);
    cr_assert_eq(output_span(plan), (uint64_t)last + 1);
  }
}

Test(fft_rules, callbacks_hide_the_layout) {
  operand_list operands;
  fft_plan plan = FFT_PLAN("cufftPlan1d", 1, 8, CUFFT_C2C, 1);
  plan.layout_hidden = true;
  list_fft_operands(&(fft_exec){.plan = &plan}, &operands);
  cr_expect_eq(operands.count, 0);
}

Test(fft_rules, arrays_are_not_read_for_a_bad_rank) {
  fft_plan plan = FFT_PLAN("cufftPlanMany", 1, 1000, 8, 8, 1, 1, 8, 1, 1, CUFFT_C2C, 1);
  cr_expect_eq(find_plan_refusal(&plan).rule, BAD_RANK);
}
