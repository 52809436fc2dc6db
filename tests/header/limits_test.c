#include "finding_ids.h"

static const cucheck__limits usual = {.grid = {INT32_MAX, 65535, 65535},
                                      .block = {1024, 1024, 64},
                                      .threads = 1024,
                                      .registers = 65536,
                                      .shared_opt_in = 101376,
                                      .kernel_threads = 1024,
                                      .kernel_registers = 32,
                                      .dynamic_shared = 49152};
static cucheck__limits limits;

static void reset_limits(void) { limits = usual; }
TestSuite(limits, .init = reset_limits);

static int judge(cucheck__shape shape) {
  cucheck__begin_report(&report, "a.cu", 1, "", CUCHECK_CUDA, 1);
  return cucheck__explain_shape(&report, &shape, &limits);
}
#define JUDGE(gx, gy, gz, bx, by, bz, shared) judge((cucheck__shape){{{gx, gy, gz}}, {{bx, by, bz}}, shared})

Test(limits, shapes_at_the_limits_pass) {
  cr_expect_eq(JUDGE(60, 30, 30, 8, 8, 8, 0), 0);
  cr_expect_eq(JUDGE(INT32_MAX, 65535, 65535, 16, 1, 64, 49152), 0);
  expect_ids("");
}

Test(limits, every_broken_rule_is_listed) {
  cr_expect_eq(JUDGE(0, 65536, -1, 16, 1, 128, 49153), 6);
  expect_ids("zero_side side_too_large negative_side side_too_large too_many_threads too_much_shared "
             "round_up shrink_side widen_count shrink_side shrink_block opt_in");
  expect_match(text_of("side_too_large"), "grid.y.*65536.*65535");
  expect_match(text_of("too_many_threads"), "2048.*1024");
}

Test(limits, a_wrapped_count_is_recognised) {
  JUDGE((1LL << 32) + 5, 1, 1, 1, 1, 1, 0);
  expect_match(text_of("wrapped_side"), "4294967301 to 5$");
  JUDGE(UINT32_MAX - 2, 1, 1, 1, 1, 1, 0);
  expect_match(text_of("wrapped_side"), " -3 ");
}

Test(limits, registers_are_told_from_launch_bounds) {
  limits.kernel_threads = 256;
  JUDGE(1, 1, 1, 257, 1, 1, 0);
  expect_ids("launch_bounds shrink_block");
  limits.kernel_threads = 896, limits.kernel_registers = 65;
  JUDGE(1, 1, 1, 1024, 1, 1, 0);
  expect_ids("too_many_registers shrink_block");
  expect_match(text_of("too_many_registers"), "1024.*65.*65536.*896");
}

Test(limits, the_opt_in_is_offered_only_where_it_would_do) {
  limits.static_shared = 4096, limits.dynamic_shared -= 4096;
  JUDGE(1, 1, 1, 1, 1, 1, 101376 - 4096);
  expect_ids("too_much_shared opt_in");
  JUDGE(1, 1, 1, 1, 1, 1, 101376 - 4095);
  expect_ids("too_much_shared shrink_shared");
  JUDGE(1, 1, 1, 1, 1, 1, -4);
  expect_ids("negative_shared");
}

Test(limits, a_swap_is_suspected_only_if_it_would_help) {
  JUDGE(109, 1, 1, 216, 116, 1, 0);
  expect_ids("too_many_threads swapped shrink_block");
  JUDGE(1, 1, 1, 2048, 1, 1, 0);
  expect_ids("side_too_large shrink_side");
  JUDGE(4096, 1, 1, 2048, 1, 1, 0);
  expect_ids("side_too_large shrink_side");
}

static int shared_mode;
static int of_device(int *value, int attribute, int device) {
  *value = attribute == cudaDevAttrMaxSharedMemoryPerBlockOptin ? 101376 : 49152;
  return device;
}
static int of_function(int *value, int attribute, void *function) {
  *value = 0;
  if (attribute == CUCHECK__FUNC_MAX_THREADS_PER_BLOCK) *value = 1024;
  if (attribute == CUCHECK__FUNC_MAX_DYNAMIC_SHARED_SIZE_BYTES) *value = 49152;
  if (attribute == CUCHECK__FUNC_SHARED_MEMORY_MODE) *value = shared_mode;
  return function != NULL;
}

Test(limits, a_shared_memory_mode_sets_the_limit) {
  cr_assert(cucheck__probe_limits(of_device, 0, of_function, NULL, 60000, &limits));
  cr_expect_eq(JUDGE(1, 1, 1, 1, 1, 1, 60000), 1);
  shared_mode = CUCHECK__NON_PORTABLE_SHARED;
  cr_assert(cucheck__probe_limits(of_device, 0, of_function, NULL, 60000, &limits));
  cr_expect_eq(JUDGE(1, 1, 1, 1, 1, 1, 60000), 0);
  JUDGE(1, 1, 1, 1, 1, 1, 101377);
  expect_ids("too_much_shared");
}

Test(limits, clusters_divide_the_grid) {
  limits.cluster[0] = 2;
  cr_expect_eq(JUDGE(4, 1, 1, 1, 1, 1, 0), 0);
  JUDGE(3, 1, 1, 1, 1, 1, 0);
  expect_ids("cluster");
}

Test(limits, a_grid_is_the_smallest_that_covers) {
  uint64_t seed = 1;
  for (int i = 0; i < 100000; i++) {
    size_t n = next_random(&seed) >> next_random(&seed) % 64;
    unsigned side = (unsigned)(next_random(&seed) % 1024) + 1;
    __int128 wanted = ((__int128)n + side - 1) / side;
    dim3 block = {side, side, side}, grid = cucheck_grid(7, n, n, block);
    unsigned expected = wanted > UINT32_MAX ? UINT32_MAX : (unsigned)wanted;
    if (cucheck_grid(n, side).x != expected || grid.y != expected || grid.z != expected)
      cr_assert_fail("%zu / %u", n, side);
  }
  cr_expect_eq(cucheck_grid(5, 0).x, 0);
  cr_expect_eq(cucheck_grid(5, 2).z, 1);
}
