#include "tool/preload/incident/queued_frees.h"
#include "tool/preload/guard/guards.h"
#include "tool/preload/incident/faults.h"
#include "tool/preload/incident/slack.h"
#include "tool/preload/records/contexts.h"

#include <stdlib.h>

typedef struct queued_free {
  struct queued_free *next;
  allocation freed;
  stack_id freed_at;
  CUevent reached;
} queued_free;

static _Atomic(queued_free *) waiting;

static void keep_waiting(queued_free *entry) {
  entry->next = waiting;
  while (!atomic_compare_exchange_weak(&waiting, &entry->next, entry)) {
  }
}

CUresult queue_guarded_free(const allocation *guarded, free_facts how) {
  queued_free *entry = malloc(sizeof *entry);
  if (!entry) return CUDA_ERROR_OUT_OF_MEMORY;
  *entry = (queued_free){.freed = *guarded, .freed_at = how.at};
  CUresult status = REAL(cuEventCreate)(&entry->reached, CU_EVENT_DISABLE_TIMING);
  if (!status) status = REAL(cuEventRecord)(entry->reached, how.stream);
  if (!status) status = REAL(cuMemFreeAsync)(guarded->guard.token, how.stream);
  if (!status) {
    keep_waiting(entry);
    return status;
  }
  if (entry->reached) REAL(cuEventDestroy)(entry->reached);
  free(entry);
  return status;
}

static void finish(queued_free *entry) {
  const guarded_range *range = &entry->freed.guard;
  bool pushed = !REAL(cuCtxPushCurrent)(entry->freed.context);
  report_slack(&entry->freed, inspect_slack(process_guards()->driver, range), entry->freed_at);
  discard_guarded(process_guards(), range);
  if (pushed) pop_context();
  REAL(cuEventDestroy)(entry->reached);
  free(entry);
}

void finish_queued_frees(void) {
  if (!waiting || has_faulted()) return;
  CUstreamCaptureMode mode = relax_capture();
  for (queued_free *entry = atomic_exchange(&waiting, NULL), *next; entry; entry = next) {
    next = entry->next;
    if (REAL(cuEventQuery)(entry->reached))
      keep_waiting(entry);
    else
      finish(entry);
  }
  restore_capture(mode);
}
