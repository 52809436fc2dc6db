// The preloaded library's records of stacks and of progress, with a driver of this file's own.
#include "tests/support/support.h"
#include "tool/preload/records/progress.h"

enum { STREAMS = 5, STEPS = 20000 };

// A stream is its own index, plus this. The GPU passes a mark only when the test says so.
enum { FIRST_STREAM = 100 };
static struct {
  volatile uint32_t *mark;
  uint32_t queued;
  uint64_t items[STEPS]; // A launch's number, or 0 for a wait.
  int done, count;
} streams[STREAMS];

static CUresult get_id(CUstream stream, unsigned long long *id) {
  *id = (uintptr_t)stream;
  return CUDA_SUCCESS;
}

static CUresult write_value(CUstream stream, CUdeviceptr address, uint32_t value, unsigned flags) {
  (void)flags;
  streams[(uintptr_t)stream - FIRST_STREAM].mark = (volatile uint32_t *)address;
  streams[(uintptr_t)stream - FIRST_STREAM].queued = value;
  return CUDA_SUCCESS;
}

static void *look_up(const char *name) {
  if (!strcmp(name, "cuStreamGetId")) return (void *)get_id;
  return strcmp(name, "cuStreamWriteValue32_v2") ? NULL : (void *)write_value;
}

static void queue_item(context *owner, int index, bool is_wait) {
  CUstream stream = (CUstream)(uintptr_t)(FIRST_STREAM + index);
  launch *next = new_graph_launch(NULL);
  next->context = owner;
  next->stream = stream;
  if (is_wait) {
    mark_wait(owner, stream);
  } else {
    record_launch(next);
    end_queueing(begin_queueing(next), next, true);
  }
  streams[index].items[streams[index].count++] = next->number;
  release_launch(next);
}

static void finish_item(int index) {
  if (streams[index].done == streams[index].count) return;
  streams[index].done++;
  *streams[index].mark = streams[index].queued - (streams[index].count - streams[index].done);
}

static uint64_t first_unfinished(int index) {
  return streams[index].done < streams[index].count ? streams[index].items[streams[index].done] : 0;
}

static void expect_running_launches_to_match(void) {
  static launch *running[MOST_STREAMS];
  int count = hold_running_launches(running), expected = 0;
  for (int i = 0; i < STREAMS; i++) expected += first_unfinished(i) != 0;
  if (count != expected) cr_assert_fail("%d launches are running, and not %d", count, expected);
  for (int i = 0; i < count; i++) {
    if (running[i]->number != first_unfinished((int)((uintptr_t)running[i]->stream - FIRST_STREAM)))
      cr_assert_fail("the wrong launch is running");
    release_launch(running[i]);
  }
}

// The counts start just short of wrapping, and idle streams hand their queues to one another.
Test(records, the_running_launches_match_a_model_of_the_streams) {
  static uint32_t marks[MOST_STREAMS];
  static context owner;
  uint64_t seed = 3;
  for (int i = 0; i < MOST_STREAMS; i++) marks[i] = UINT32_MAX - 50;
  owner.marks = marks;
  owner.marks_on_device = (uintptr_t)marks;
  set_real_driver(look_up);
  for (int step = 0; step < STEPS; step++) {
    int index = (int)(next_random(&seed) % STREAMS);
    if (next_random(&seed) % 9 < 4)
      queue_item(&owner, index, next_random(&seed) % 4 == 0);
    else
      finish_item(index);
    expect_running_launches_to_match();
  }
  cr_expect_not(is_progress_incomplete());
}

// The statement keeps the call from becoming a jump, and the functions from being merged.
#define WRAPPER(name, inner) \
  __attribute__((noinline)) static stack_id name(void) { \
    stack_id id = inner; \
    __asm__ volatile("# " #name); \
    return id; \
  }
WRAPPER(shared_wrapper, current_stack(0))
WRAPPER(first_caller, shared_wrapper())
WRAPPER(second_caller, shared_wrapper())

Test(records, callers_of_one_wrapper_at_one_depth_have_their_own_stacks) {
  stack_id (*volatile callers[])(void) = {first_caller, second_caller};
  stack_id ids[6];
  for (volatile int i = 0; i < 6; i++) ids[i] = callers[i % 2]();
  cr_expect(ids[0] && ids[1] && ids[0] != ids[1]);
  for (int i = 2; i < 6; i++) cr_expect_eq(ids[i], ids[i % 2]);
}
