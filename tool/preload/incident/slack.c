#include "tool/preload/incident/slack.h"
#include "tool/preload/guard/guards.h"
#include "tool/preload/incident/post.h"

void check_slack(const allocation *guarded, stack_id freed_at) {
  enum { MOST_REPORTS = 3 };
  static atomic_int reports;
  slack_write writes[2];
  int count = find_slack_writes(guarded, writes);
  for (int i = 0; i < count; i++) {
    if (reports++ >= MOST_REPORTS) {
      run_mailbox->dropped++;
      continue;
    }
    incident *found = begin_incident(MEMORY_FINDING, CUDA_SUCCESS);
    if (!found) continue;
    name_device(found);
    found->stack = export_stack(found, freed_at);
    found->memory.kind = SLACK_WRITTEN;
    found->memory.allocation.pointer.size = guarded->size;
    found->memory.allocation.allocated_at = export_stack(found, guarded->allocated_at);
    found->memory.first_changed = writes[i].first;
    found->memory.last_changed = writes[i].last;
    post(found);
  }
}

void check_slack_in(CUcontext owner) {
  size_t count = 0;
  allocation *list = run_mailbox->memory.guard ? list_allocations(&count) : NULL;
  for (size_t i = 0; i < count; i++)
    if (list[i].twin && list[i].context == owner) check_slack(&list[i], 0);
  free(list);
}
