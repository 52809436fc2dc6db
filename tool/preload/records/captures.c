#include "tool/preload/records/captures.h"
#include "tool/preload/records/lock.h"

#include <string.h>
#include <unistd.h>

enum { CAPTURES_KEPT = 256 };

typedef struct {
  uint64_t number; // It counts from 1.
  bool under_way;
  CUstream stream;
  CUstreamCaptureMode mode;
  int thread;
  stack_id began_at;
} capture;

static capture captures[CAPTURES_KEPT];
static uint64_t capture_count;
static atomic_int count_under_way;

// The oldest of those that have ended, or NULL if all are under way.
static capture *find_free_record(void) {
  capture *oldest = NULL;
  for (capture *each = captures; each < captures + CAPTURES_KEPT; each++)
    if (!each->under_way && (!oldest || each->number < oldest->number)) oldest = each;
  return oldest;
}

void record_capture(CUstream stream, CUstreamCaptureMode mode, stack_id began_at) {
  capture begun = {
      .under_way = true, .stream = stream, .mode = mode, .thread = gettid(), .began_at = began_at};
  lock_records();
  capture *record = find_free_record();
  begun.number = ++capture_count;
  if (record) *record = begun;
  count_under_way += record != NULL;
  unlock_records();
}

// Each thread has a per-thread stream of its own, and they all have the same handle.
static bool is_on_stream(const capture *recorded, CUstream stream, int thread) {
  return recorded->stream == stream &&
         (stream != CU_STREAM_PER_THREAD || recorded->thread == thread);
}

void record_end_of_capture(CUstream stream) {
  int thread = gettid();
  lock_records();
  for (capture *each = captures; each < captures + CAPTURES_KEPT; each++) {
    if (!each->under_way || !is_on_stream(each, stream, thread)) continue;
    each->under_way = false;
    count_under_way--;
  }
  unlock_records();
}

bool is_any_capture_under_way(void) { return count_under_way > 0; }

bool concerns_capture(int status) {
  return status >= CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED &&
         status <= CUDA_ERROR_STREAM_CAPTURE_WRONG_THREAD;
}

static bool forbids_unsafe_calls(const capture *recorded, int thread) {
  return recorded->mode == CU_STREAM_CAPTURE_MODE_GLOBAL ||
         (recorded->mode == CU_STREAM_CAPTURE_MODE_THREAD_LOCAL && recorded->thread == thread);
}

// The driver is not asked, since even asking for a stream's flags breaks its capture. The capture's
// own thread may have ended it already, on finding it broken.
static int weigh_capture(const capture *recorded, CUstream stream, int thread) {
  return 8 * recorded->under_way + 4 * is_on_stream(recorded, stream, thread) +
         2 * forbids_unsafe_calls(recorded, thread) + (recorded->thread == thread);
}

void export_capture(incident *into, const driver_call *call) {
  bool begins_again =
      into->status == CUDA_ERROR_ILLEGAL_STATE && strstr(call->hook->name, "Capture");
  if (!concerns_capture(into->status) && !begins_again) return;
  // The functions whose names start so take their stream first.
  bool takes_stream = !strncmp(call->hook->name, "cuStream", strlen("cuStream"));
  CUstream stream = takes_stream ? stream_argument(call, ARGUMENT(call, 0, CUstream)) : NULL;
  int thread = gettid();
  capture best = {0};
  int best_weight = -1;
  lock_records();
  for (const capture *each = captures; each < captures + CAPTURES_KEPT; each++) {
    int weight = weigh_capture(each, stream, thread);
    if (!each->number || weight < best_weight) continue;
    if (weight == best_weight && each->number < best.number) continue;
    best = *each;
    best_weight = weight;
  }
  int others = count_under_way - best.under_way;
  unlock_records();
  bool on_its_stream = is_on_stream(&best, stream, thread);
  if (!best.number || (begins_again && !(on_its_stream && best.under_way))) return;
  into->capture = (capture_facts){.known = true,
                                  .began_at = export_stack(into, best.began_at),
                                  .mode = (int)best.mode,
                                  .thread = best.thread,
                                  .caller = thread,
                                  .on_its_stream = on_its_stream,
                                  .others = others};
}
