#include "finding_ids.h"

static void explain(cucheck__pointer pointer, size_t bytes) {
  cucheck__begin_report(&report, "a.cu", 1, "", CUCHECK_CUDA, 1);
  cucheck__explain_range(&report, "p", &pointer, bytes, 0);
}

Test(pointers, memory_of_another_device_names_both) {
  explain((cucheck__pointer){.place = CUCHECK__NO_ACCESS, .owner = 1}, 4);
  expect_ids("unreachable_pointer enable_peer_access");
  expect_match(text_of("unreachable_pointer"), "device 1.*device 0");
  explain((cucheck__pointer){.place = CUCHECK__NO_ACCESS, .owner = 0}, 4);
  expect_ids("unreachable_pointer");
}

Test(pointers, an_overrun_gives_both_sizes) {
  explain((cucheck__pointer){.address = 1100, .base = 1000, .size = 400}, 301);
  expect_match(text_of("overrun"), "301 .*100 .*400 ");
  explain((cucheck__pointer){.address = 1000, .base = 1000, .size = 400, .in_pieces = 1}, 400);
  expect_ids("unmapped_range");
}

Test(pointers, host_memory_where_an_allocation_could_have_begun_may_be_freed_memory) {
  const uintptr_t page = 0x7f0000200000;
  explain((cucheck__pointer){.address = page, .place = CUCHECK__HOST}, 4);
  expect_match(text_of("unreachable_pointer"), "host memory or freed memory");
  explain((cucheck__pointer){.address = page + 16, .place = CUCHECK__HOST}, 4);
  expect_no_match(text_of("unreachable_pointer"), "freed");
  explain((cucheck__pointer){.address = page, .base = page, .size = 64, .place = CUCHECK__HOST}, 4);
  expect_no_match(text_of("unreachable_pointer"), "freed");
}

// One allocation, at 4096 to 8191.
static int query(unsigned count, int *attributes, void **results, unsigned long long at) {
  cr_assert(count == 8 && attributes[0] == 2 && attributes[1] == 3 && attributes[5] == 11 && attributes[6] == 12);
  if (at / 4096 != 1) return 0;
  *(unsigned *)results[0] = 2;
  *(unsigned long long *)results[1] = at;
  *(unsigned long long *)results[5] = *(size_t *)results[6] = 4096;
  return 0;
}

static cucheck__place place_of(uintptr_t address, uintptr_t other_argument, int device_reaches_host) {
  return cucheck__locate_argument(query, (uintptr_t[]){address, other_argument}, 2, 0, device_reaches_host).place;
}

Test(pointers, an_argument_is_located) {
  cr_expect_eq(place_of(0, 0, 1), CUCHECK__NULL);
  cr_expect_eq(place_of(5000, 0, 0), CUCHECK__REACHABLE);
  cr_expect_eq(place_of(8193, 0, 1), CUCHECK__NOWHERE);
  cr_expect_eq(place_of((uintptr_t)&report, 0, 0), CUCHECK__HOST);
  cr_expect_eq(place_of((uintptr_t)&report, 0, 1), CUCHECK__REACHABLE);
}

Test(pointers, an_end_pointer_is_suspect_only_without_its_beginning) {
  cr_expect_eq(place_of(8192, 0, 0), CUCHECK__AT_END);
  cr_expect_eq(place_of(8192, 5000, 0), CUCHECK__REACHABLE);
}
