#include "tool/preload/incident/slack.h"
#include "tool/preload/guard/guards.h"
#include "tool/preload/incident/incidents.h"
#include "tool/preload/incident/launch_facts.h"
#include "tool/preload/incident/queued_frees.h"
#include "tool/preload/records/accused.h"
#include "tool/preload/records/addresses.h"
#include "tool/preload/records/graphs.h"

#include <stdlib.h>

enum { MOST_RECIPIENTS = 4 };

// The launches that were given an allocation: of those from one call, the one with most threads.
typedef struct {
  const allocation *buffer;
  launch *launches[MOST_RECIPIENTS];
  int count, left_out;
} recipients;

static bool was_given(const launch *each, const allocation *buffer) {
  for (size_t i = 0; i < parameter_bytes(each->kernel) / sizeof *each->words; i++)
    if (is_inside(buffer, each->words[i])) return true;
  return false;
}

static double count_threads(const launch *each) {
  double threads = 1;
  for (int axis = 0; axis < 3; axis++)
    threads *= (double)each->grid[axis] * each->block[axis];
  return threads;
}

static bool are_from_one_call(const launch *first, const launch *second) {
  return first->stack == second->stack && first->kernel == second->kernel;
}

static void offer_launch(const launch *each, void *found_so_far) {
  recipients *found = found_so_far;
  if (!was_given(each, found->buffer)) return;
  int at = 0;
  while (at < found->count && !are_from_one_call(found->launches[at], each))
    at++;
  if (at == MOST_RECIPIENTS) {
    found->left_out++;
    return;
  }
  if (at == found->count) found->count++;
  launch **kept = &found->launches[at];
  if (*kept && count_threads(*kept) >= count_threads(each)) return;
  release_launch(*kept);
  *kept = hold_launch((launch *)each);
}

static void export_recipients(incident *into, const allocation *buffer) {
  recipients found = {.buffer = buffer};
  visit_recent_launches(offer_launch, &found);
  into->memory.launches_left_out = found.left_out;
  for (int i = 0; i < found.count; i++) {
    export_launch(into, found.launches[i], found.launches[i]->number);
    release_launch(found.launches[i]);
  }
}

void report_slack(const allocation *guarded, slack_state slack, stack_id freed_at) {
  slack_damage damage = slack.after.written ? slack.after : slack.before;
  if (!damage.written || is_overrun_reported(guarded->base)) return;
  incident *found = begin_memory_finding(SLACK_WRITTEN, guarded->allocated_at);
  if (!found) return;
  memory_finding *facts = &found->memory;
  facts->allocation = export_allocation(found, guarded, guarded->base);
  facts->allocation.freed_at = export_stack(found, freed_at);
  facts->first_changed = damage.first;
  facts->last_changed = damage.last;
  export_recipients(found, guarded);
  post(found);
}

void check_slack_in(CUcontext owner) {
  finish_queued_frees();
  size_t count = 0;
  allocation *list = run_mailbox->memory.guard ? list_allocations(&count) : NULL;
  for (const allocation *each = list; each && each < list + count; each++)
    if (is_own_guarded(each) && each->context == owner)
      report_slack(each, inspect_slack(process_guards()->driver, &each->guard), 0);
  free(list);
}
