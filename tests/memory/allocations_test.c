// The record of allocations, against a model that keeps one entry for each byte.
#include "tests/support/support.h"
#include "tool/preload/records/allocations.h"

#include <stdlib.h>

enum { START = 0x10000, SPACE = 512 };

static allocation model[SPACE]; // Its size is 0 where nothing is recorded.

static void paint(allocation over, allocation with) {
  for (size_t i = 0; i < over.size; i++) model[over.base - START + i] = with;
}

static void allocate(allocation made) {
  cr_assert(record_allocation(&made));
  for (size_t i = 0; i < made.size; i++) paint(model[made.base - START + i], (allocation){0});
  paint(made, made);
}

static void release(CUdeviceptr base) {
  allocation was;
  allocation known = model[base - START];
  bool is_live = known.size && !known.freed && known.base == base;
  cr_assert_eq(record_free(base, (free_facts){0}, &was), is_live);
  known.freed = true;
  if (is_live) paint(known, known);
}

static void expect_model(void) {
  size_t live = 0;
  bool pool_memory_is_freed = false;
  for (CUdeviceptr address = START; address < START + SPACE; address++) {
    const allocation *known = &model[address - START];
    allocation found = {0};
    bool agrees = find_record(address, &found) == (known->size > 0) && found.freed == known->freed &&
                  found.allocated_at == known->allocated_at;
    if (!agrees) cr_assert_fail("they differ at %#llx", address);
    live += known->base == address && !known->freed;
    pool_memory_is_freed |= known->freed && known->kind == POOL_MEMORY;
  }
  size_t listed = 0;
  free(list_allocations(&listed));
  cr_assert_eq(listed, live);
  cr_assert_eq(any_pool_memory_is_freed(), pool_memory_is_freed);
}

Test(allocation_record, agrees_with_a_model_through_random_allocations_and_frees) {
  uint64_t seed = 12;
  for (stack_id step = 1; step < 3000; step++) {
    CUdeviceptr base = START + next_random(&seed) % (SPACE / 16 - 2) * 16;
    size_t size = 8 * (1 + next_random(&seed) % 5);
    memory_kind kind = next_random(&seed) % 8 ? DEVICE_MEMORY : POOL_MEMORY;
    if (next_random(&seed) % 2)
      release(base);
    else
      allocate((allocation){.base = base, .size = size, .kind = kind, .allocated_at = step});
    expect_model();
  }
}

Test(allocation_record, forgets_the_oldest_frees_and_keeps_what_is_live) {
  enum { FREES = 200000 };
  allocation found;
  record_allocation(&(allocation){.base = START - 1, .size = 1});
  for (CUdeviceptr base = START; base < START + FREES; base++) {
    record_allocation(&(allocation){.base = base, .size = 1});
    record_free(base, (free_facts){0}, &found);
  }
  cr_expect(find_allocation(START - 1, &found));
  cr_expect(!find_record(START, &found));
  cr_expect(find_record(START + FREES - 65536, &found) && found.freed);
}
