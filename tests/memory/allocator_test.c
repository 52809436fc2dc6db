#include "tests/memory/fake_driver.h"
#include "tests/support/support.h"
#include "tool/preload/guard/allocator.h"

#include <string.h>

static guard_allocator allocator;

static void set_up(void) {
  allocator.driver = &fake_driver;
  pthread_mutex_init(&allocator.quarantine_lock, NULL);
}

TestSuite(guard_allocator, .init = set_up);

static guard_outcome try_allocate(size_t size, uint32_t site, guarded_range *range) {
  return allocate_guarded(&allocator, (guard_request){size, 512, 0, site}, range);
}

// Each call is a new call stack.
static guarded_range allocate(size_t size, size_t alignment) {
  static atomic_uint sites;
  guarded_range range;
  guard_request request = {size, alignment, 0, sites++};
  cr_assert_eq(allocate_guarded(&allocator, request, &range), GUARDED);
  return range;
}

static slack_state release(const guarded_range *range) {
  slack_state slack;
  cr_assert_eq(free_guarded(&allocator, range, &slack), CUDA_SUCCESS);
  return slack;
}

static bool is_intact(slack_state slack) { return !slack.before.written && !slack.after.written; }

static void expect_nothing_held(void) {
  cr_expect_eq(fake.tokens, 0);
  cr_expect_eq(fake.handles, 0);
  cr_expect_eq(fake.mappings, 0);
  cr_expect_eq((size_t)fake.reservations, allocator.quarantined_count);
  cr_expect_eq(guard_padding(&allocator, 0), 0);
}

Test(guard_allocator, an_allocation_is_aligned_and_as_near_the_unmapped_page_as_that_allows) {
  uint64_t seed = 1;
  for (int round = 0; round < 500; round++) {
    size_t size = 1 + next_random(&seed) % (3 * FAKE_PAGE);
    size_t alignment = (size_t)1 << next_random(&seed) % 13;
    guarded_range range = allocate(size, alignment);
    CUdeviceptr end = range.mapping + range.mapped;
    cr_assert_eq(range.base % alignment, 0);
    cr_assert_geq(range.base, range.mapping);
    cr_assert_lt(end - (range.base + size), alignment);
    cr_assert(is_mapped(end - 1) && !is_mapped(end) && !is_mapped(range.mapping - 1));
    memset((void *)range.base, 0, size);
    cr_assert(is_intact(release(&range)));
  }
  expect_nothing_held();
}

Test(guard_allocator, the_start_can_be_guarded_instead) {
  allocator.at_start = true;
  guarded_range range = allocate(100, 512);
  cr_expect(is_mapped(range.base) && !is_mapped(range.base - 1));
}

Test(guard_allocator, writes_in_the_slack_are_found_with_their_offsets) {
  guarded_range range = allocate(1000, 512);
  memset((char *)range.base + 1003, 0, 5);
  ((unsigned char *)range.base)[-SLACK_WATCHED] = 255;
  slack_state slack = release(&range);
  cr_expect(slack.after.written && slack.after.first == 1003 && slack.after.last == 1007);
  cr_expect(slack.before.written && slack.before.last == -SLACK_WATCHED);
}

Test(guard_allocator, moving_or_adding_one_element_between_slacks_is_found) {
  enum { LENGTH = 100 };
  for (int round = 0; round < 400; round++) {
    guarded_range in = allocate(LENGTH * sizeof(float), 512);
    for (int between = 0; between < round % 7; between++) {
      guarded_range other = allocate(1, 512);
      release(&other);
    }
    guarded_range out = allocate(LENGTH * sizeof(float), 512);
    float *to = (float *)out.base + LENGTH;
    const float *from = (const float *)in.base + LENGTH;
    if (round % 4 == 0) *to = *from;
    if (round % 4 == 1) *to += *from;
    if (round % 4 == 2) *to = to[1];
    if (round % 4 == 3) ((char *)to)[round / 4 % 4] = ((const char *)from)[round / 4 % 4];
    cr_assert(release(&out).after.written, "round %d", round);
    cr_assert(is_intact(release(&in)));
  }
}

Test(guard_allocator, a_freed_range_stays_unmapped_and_is_given_back_oldest_first) {
  allocator.everything = true;
  guarded_range first = allocate(FAKE_PAGE, 512);
  release(&first);
  for (int i = 1; i < QUARANTINE_LENGTH; i++) {
    guarded_range later = allocate(FAKE_PAGE, 512);
    cr_assert_neq(later.mapping, first.mapping);
    release(&later);
  }
  cr_expect(!is_mapped(first.base));
  cr_expect_eq(allocator.oldest_quarantined, 0);
  guarded_range last = allocate(FAKE_PAGE, 512);
  release(&last);
  cr_expect_eq(allocator.oldest_quarantined, 1);
  cr_expect_eq(fake.reservations, QUARANTINE_LENGTH);
}

static int count_guarded(int rounds, size_t size, uint32_t site, bool keep) {
  int guarded = 0;
  for (int round = 0; round < rounds; round++) {
    guarded_range range;
    if (try_allocate(size, site, &range) != GUARDED) continue;
    guarded++;
    if (!keep) release(&range);
  }
  return guarded;
}

Test(guard_allocator, a_loop_is_guarded_at_first_and_then_once_a_doubling) {
  cr_expect_eq(count_guarded(ALWAYS_GUARDED, 100, 1, false), ALWAYS_GUARDED);
  for (int length = ALWAYS_GUARDED; length < 1 << 18; length *= 2)
    cr_expect_eq(count_guarded(length, 100, 1, false), 1);
  cr_expect_eq(count_guarded(ALWAYS_GUARDED, 100, 2, false), ALWAYS_GUARDED);
}

Test(guard_allocator, a_loops_last_chunk_is_guarded_but_ever_changing_sizes_are_sampled) {
  count_guarded(1000, 4096, 1, false);
  cr_expect_eq(count_guarded(1, 100, 1, false), 1);
  int guarded = 0;
  for (size_t round = 0; round < 20000; round++) guarded += count_guarded(1, 1 + round % 999, 2, false);
  cr_expect_lt(guarded, 2 * ALWAYS_GUARDED);
}

Test(guard_allocator, everything_can_be_guarded) {
  allocator.everything = true;
  fake.total = (size_t)1000 * FAKE_PAGE;
  cr_expect_eq(count_guarded(500, 100, 1, true), 500);
}

Test(guard_allocator, padding_stays_within_its_share_and_large_allocations_need_none) {
  fake.total = (size_t)10000 * FAKE_PAGE;
  for (uint32_t site = 0; site < 500; site++) count_guarded(1, 100, site, true);
  guarded_range range;
  cr_expect_lt(fake.mapped_bytes, fake.total / PADDING_SHARE);
  cr_expect_gt(fake.mapped_bytes, fake.total / PADDING_SHARE * 9 / 10);
  cr_expect_eq(try_allocate(100, 500, &range), NO_ROOM);
  cr_expect_eq(try_allocate(FAKE_PAGE, 500, &range), GUARDED);
}

Test(guard_allocator, samples_leave_room_for_new_call_stacks) {
  fake.total = (size_t)4000 * FAKE_PAGE;
  count_guarded(1 << 20, 100, 1, true);
  cr_expect_eq(count_guarded(ALWAYS_GUARDED, 100, 2, true), ALWAYS_GUARDED);
  cr_expect_leq(fake.mapped_bytes, fake.total / PADDING_SHARE / 2 + ALWAYS_GUARDED * FAKE_PAGE);
}

Test(guard_allocator, the_last_free_memory_is_never_padding) {
  guarded_range range;
  allocator.everything = true;
  fake.taken_by_others = fake.total - fake.total / RESERVE_SHARE;
  cr_expect_eq(try_allocate(100, 1, &range), NO_ROOM);
  cr_expect_eq(try_allocate(SIZE_MAX, 1, &range), NO_ROOM);
  expect_nothing_held();
}

static int calls_of_one_allocation(void) {
  int before = fake.calls;
  guarded_range range = allocate(100, 512);
  int calls = fake.calls - before;
  release(&range);
  return calls;
}

Test(guard_allocator, each_underlying_call_fails_in_turn_and_nothing_is_left_behind) {
  set_peer_access(&allocator, 0, 1, true);
  int calls = calls_of_one_allocation();
  cr_assert_geq(calls, 9);
  for (int failing = 1; failing <= calls; failing++) {
    guarded_range range;
    fake.failing_call = fake.calls + failing;
    cr_expect_eq(try_allocate(100, 1, &range), DRIVER_REFUSED, "call %d", failing);
    expect_nothing_held();
  }
}

Test(guard_allocator, only_a_shortage_is_called_lack_of_room) {
  guarded_range range;
  fake.failure = CUDA_ERROR_OUT_OF_MEMORY;
  fake.failing_call = 3;
  cr_expect_eq(try_allocate(100, 1, &range), NO_ROOM);
}

Test(guard_allocator, a_refused_free_leaves_the_allocation_and_unread_slack_is_no_overrun) {
  slack_state slack;
  guarded_range range = allocate(100, 512);
  fake.failing_call = fake.calls + 1;
  cr_expect_eq(free_guarded(&allocator, &range, &slack), fake.failure);
  cr_expect(is_mapped(range.base));
  fake.failing_call = fake.calls + 2;
  cr_expect(is_intact(release(&range)));
  expect_nothing_held();
}

Test(guard_allocator, a_range_is_open_to_its_own_device_and_to_peers) {
  set_peer_access(&allocator, 0, 2, true);
  set_peer_access(&allocator, 1, 3, true);
  guarded_range range = allocate(100, 512);
  cr_expect_eq(fake.readers, 1 | 1 << 2);
  set_peer_access(&allocator, 0, 2, false);
  update_access(&allocator, &range, 2);
  cr_expect_eq(fake.readers, 1);
}

static atomic_int contention_faults;

static void *contend(void *number) {
  for (uint32_t round = 0; round < 1500; round++) {
    guarded_range range;
    slack_state slack;
    if (try_allocate(100, round, &range) != GUARDED) continue;
    memset((void *)range.base, (int)(intptr_t)number, 100);
    sched_yield();
    contention_faults += guard_padding(&allocator, 0) > fake.total / PADDING_SHARE;
    contention_faults += *(char *)range.base != (intptr_t)number;
    contention_faults += free_guarded(&allocator, &range, &slack) || !is_intact(slack);
  }
  return NULL;
}

Test(guard_allocator, threads_share_one_budget_and_never_a_range) {
  enum { THREADS = 8 };
  pthread_t threads[THREADS];
  fake.total = (size_t)500 * FAKE_PAGE;
  for (intptr_t i = 0; i < THREADS; i++) cr_assert_eq(pthread_create(&threads[i], NULL, contend, (void *)i), 0);
  for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
  cr_expect_eq(contention_faults, 0);
  cr_expect_gt(allocator.quarantined_count, 100);
  expect_nothing_held();
}
