#include "tool/preload/incident/uncleared.h"
#include "tool/preload/real/threads.h"

// Each thread has a slot of its own.
static THREAD_OWN struct {
  enum { NOTHING_PENDING, BEFORE_LAUNCH, AFTER_LAUNCH } stage;
  receipt failure;
} pending;

static void mark_failure(bool may_be_uncleared) {
  incident *waiting = reopen(pending.failure);
  if (waiting) waiting->delivery.may_be_uncleared = may_be_uncleared;
  post(waiting);
}

void note_tolerated_failure(receipt failure) {
  if (pending.stage == AFTER_LAUNCH) mark_failure(false);
  pending.stage = BEFORE_LAUNCH;
  pending.failure = failure;
}

void note_progress(failure_kind kind) {
  bool is_work = kind == FAILED_LAUNCH || kind == FAILED_COPY || kind == FAILED_ALLOCATION;
  if (pending.stage == BEFORE_LAUNCH && kind == FAILED_LAUNCH) {
    mark_failure(true);
    pending.stage = AFTER_LAUNCH;
  } else if (pending.stage == AFTER_LAUNCH && is_work) {
    mark_failure(false);
    pending.stage = NOTHING_PENDING;
  }
}
