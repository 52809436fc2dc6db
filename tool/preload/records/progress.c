#include "tool/preload/records/progress.h"
#include "src/model/status.h"

#include <stdlib.h>

// The legacy stream and the blocking streams of a context wait for each other's earlier work.
typedef enum { UNKNOWN_STREAM, LEGACY_STREAM, BLOCKING_STREAM, INDEPENDENT_STREAM } stream_kind;

// A stream's unfinished launches, oldest first. An idle queue may be given to another stream.
struct queue {
  const context *owner; // It is NULL once that context has been destroyed.
  unsigned long long stream_id;
  _Atomic(stream_kind) kind;
  int users;             // The threads that hold `order`, or wait for it.
  pthread_mutex_t order; // It keeps a launch and its mark together.
  volatile uint32_t *marks_passed;
  CUdeviceptr marks_passed_on_device;
  uint32_t marks_queued;
  unsigned transfers_marked;
  TAILQ_HEAD(, launch) launches;
};

static queue queues[MOST_STREAMS];
static int queue_count;
static atomic_bool incomplete;
static atomic_uint transfers;

void note_transfer(void) { transfers++; }

bool is_progress_incomplete(void) { return incomplete; }

// The counts wrap, so it is their difference that is compared. It is 0 while the launch runs.
static int32_t marks_since_start(const queue *holder, const launch *queued) {
  return (int32_t)(*holder->marks_passed - queued->marks_before);
}

static void drop_launch(queue *holder, launch *dropped) {
  TAILQ_REMOVE(&holder->launches, dropped, in_queue);
  release_launch(dropped);
}

static launch *oldest_unfinished(queue *holder) {
  launch *oldest = NULL;
  while ((oldest = TAILQ_FIRST(&holder->launches)) && marks_since_start(holder, oldest) > 0)
    drop_launch(holder, oldest);
  return oldest;
}

static bool is_free_for(const queue *candidate, const context *owner) {
  if (candidate->users) return false;
  if (!candidate->owner) return true;
  return candidate->owner == owner && *candidate->marks_passed == candidate->marks_queued;
}

static queue *claim_queue(const context *owner, unsigned long long stream_id) {
  int index = 0;
  while (index < queue_count && !is_free_for(&queues[index], owner))
    index++;
  if (index == MOST_STREAMS) return NULL;
  queue *claimed = &queues[index];
  if (index == queue_count) {
    pthread_mutex_init(&claimed->order, NULL);
    TAILQ_INIT(&claimed->launches);
    queue_count++;
  }
  claimed->owner = owner;
  claimed->stream_id = stream_id;
  claimed->kind = UNKNOWN_STREAM;
  claimed->marks_passed = &owner->marks[index];
  claimed->marks_passed_on_device = owner->marks_on_device + index * sizeof *owner->marks;
  claimed->marks_queued = *claimed->marks_passed;
  return claimed;
}

static queue *find_queue(const context *owner, unsigned long long stream_id) {
  for (queue *each = queues; each < queues + queue_count; each++)
    if (each->owner == owner && each->stream_id == stream_id) return each;
  return NULL;
}

static stream_kind kind_of(CUstream stream) {
  unsigned flags = 0;
  if (stream == CU_STREAM_LEGACY) return LEGACY_STREAM;
  if (REAL(cuStreamGetFlags)(stream, &flags) || flags & CU_STREAM_NON_BLOCKING)
    return INDEPENDENT_STREAM;
  return BLOCKING_STREAM;
}

// Unlike a handle, a stream's id is never reused, and each thread's default stream has its own.
static queue *enter_queue(const context *owner, CUstream stream) {
  unsigned long long stream_id = 0;
  if (!owner || !owner->marks_on_device || REAL(cuStreamGetId)(stream, &stream_id)) return NULL;
  lock_records();
  queue *entered = find_queue(owner, stream_id);
  if (!entered) entered = claim_queue(owner, stream_id);
  if (entered) entered->users++;
  unlock_records();
  if (!entered) return NULL;
  pthread_mutex_lock(&entered->order);
  if (entered->kind == UNKNOWN_STREAM) entered->kind = kind_of(stream);
  return entered;
}

static void leave_queue(queue *entered) {
  pthread_mutex_unlock(&entered->order);
  lock_records();
  entered->users--;
  unlock_records();
}

// Returns false if the stream goes on without the mark. After a fault, nothing goes on.
static bool queue_mark(queue *into, CUstream stream) {
  into->transfers_marked = transfers;
  CUresult status = REAL(cuStreamWriteValue32)(
      stream, into->marks_passed_on_device, into->marks_queued + 1, CU_STREAM_WRITE_VALUE_DEFAULT);
  if (!status) into->marks_queued++;
  return !status || cucheck__is_sticky((int)status);
}

// The launch is listed first, since another thread may notice its fault before the call returns.
queue *begin_queueing(launch *next) {
  queue *into = enter_queue(next->context, next->stream);
  if (!into) return NULL;
  if (into->transfers_marked != transfers) queue_mark(into, next->stream);
  next->marks_before = into->marks_queued;
  next->queued_by = UINT64_MAX;
  hold_launch(next);
  lock_records();
  oldest_unfinished(into);
  TAILQ_INSERT_TAIL(&into->launches, next, in_queue);
  unlock_records();
  return into;
}

void end_queueing(queue *into, launch *last, bool queued) {
  bool followed = into && queued && queue_mark(into, last->stream);
  if (queued && !followed) {
    incomplete = true;
    run_mailbox->process.launches_unfollowed = true;
  }
  if (!into) return;
  lock_records();
  last->queued_by = launch_count();
  if (!followed && into->owner) drop_launch(into, last);
  unlock_records();
  leave_queue(into);
}

// A wait stands in its queue as a launch without a number, since it holds back other streams too.
void mark_wait(context *owner, CUstream stream) {
  launch *wait = new_graph_launch(NULL);
  if (!wait) return;
  wait->context = owner;
  wait->stream = stream;
  queue *into = begin_queueing(wait);
  if (into) end_queueing(into, wait, true);
  release_launch(wait);
}

static bool waits_for_other_stream(const queue *holder, const launch *next) {
  if (holder->kind != LEGACY_STREAM && holder->kind != BLOCKING_STREAM) return false;
  stream_kind awaited = holder->kind == LEGACY_STREAM ? BLOCKING_STREAM : LEGACY_STREAM;
  for (queue *other = queues; other < queues + queue_count; other++) {
    if (other->owner != holder->owner || other->kind != awaited) continue;
    const launch *earlier = oldest_unfinished(other);
    if (earlier && earlier->queued_by < next->number) return true;
  }
  return false;
}

int hold_running_launches(launch *running[MOST_STREAMS]) {
  int count = 0;
  lock_records();
  for (queue *each = queues; each < queues + queue_count; each++) {
    launch *oldest = oldest_unfinished(each);
    if (oldest && oldest->number && marks_since_start(each, oldest) >= 0 &&
        !waits_for_other_stream(each, oldest))
      running[count++] = hold_launch(oldest);
  }
  unlock_records();
  return count;
}

bool have_all_launches_finished(void) {
  bool finished = !incomplete;
  lock_records();
  for (queue *each = queues; finished && each < queues + queue_count; each++)
    finished = !oldest_unfinished(each);
  unlock_records();
  return finished;
}

void forget_progress_of(const context *destroyed) {
  lock_records();
  for (queue *each = queues; each < queues + queue_count; each++) {
    if (each->owner != destroyed) continue;
    while (!TAILQ_EMPTY(&each->launches))
      drop_launch(each, TAILQ_FIRST(&each->launches));
    each->owner = NULL;
  }
  unlock_records();
}
