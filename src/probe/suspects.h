// After a fault, weighs the launches that may have been running and keeps the likeliest.
#pragma once
#include "src/probe/remember.h"

// Copies them out, since CUDA is not called with the lock held. Returns NULL without memory.
CUCHECK__COLD cucheck__suspect *cucheck__list_unfinished(const cucheck__history *history,
                                                         size_t *count) {
  size_t room = 1;
  const cucheck__record *record = NULL;
  for (record = history->unfinished; record; record = record->next_unfinished)
    room += CUCHECK__LAUNCHES_A_KERNEL;
  cucheck__suspect *list = (cucheck__suspect *)calloc(room, sizeof *list);
  for (record = history->unfinished; list && record; record = record->next_unfinished)
    for (int slot = 0; slot < CUCHECK__LAUNCHES_A_KERNEL; slot++)
      if (record->fingerprints[slot]) list[(*count)++].launch = record->launches[slot];
  return list;
}

CUCHECK__COLD void cucheck__weigh(cucheck__suspect *suspect, const cucheck__facts *facts) {
  const cucheck__launch *launch = &suspect->launch;
  int count = launch->kernel->pointer_count;
  int reaches_host = cucheck__reaches_host_memory(launch->device);
  // The driver tells what is in reach of the current context alone.
  int can_tell_reach = launch->device == facts->device && facts->has_context;
  for (int i = 0; i < count; i++) {
    cucheck__pointer *pointer = &suspect->pointers[i];
    *pointer = cucheck__locate_argument(cucheck__get_pointer_query(), launch->pointers, count, i,
                                        reaches_host);
    // A graph's own memory is in no allocation between its launches, and a node may be updated.
    int may_have_moved = launch->is_captured && cucheck__may_have_changed(pointer->place);
    int was_freed_later = (launch->freed_later >> i) & 1;
    if (may_have_moved || was_freed_later || (pointer->size && !can_tell_reach))
      pointer->place = CUCHECK__REACHABLE;
    if (pointer->place > suspect->evidence) suspect->evidence = pointer->place;
  }
}

// The strongest evidence comes first, and among equals the latest launch.
CUCHECK__COLD int cucheck__compare_suspects(const void *first, const void *second) {
  const cucheck__suspect *a = (const cucheck__suspect *)first;
  const cucheck__suspect *b = (const cucheck__suspect *)second;
  if (a->evidence != b->evidence) return a->evidence > b->evidence ? -1 : 1;
  return a->launch.number > b->launch.number ? -1 : 1;
}

CUCHECK__COLD int cucheck__is_same_call(const cucheck__launch *a, const cucheck__launch *b) {
  return a->kernel == b->kernel && a->site == b->site;
}

CUCHECK__COLD int cucheck__is_listed(const cucheck__facts *facts, const cucheck__launch *launch) {
  for (int i = 0; i < facts->suspect_count; i++)
    if (cucheck__is_same_call(&facts->suspects[i].launch, launch)) return 1;
  return 0;
}

// Keeps one launch of each call, and counts the rest. The latest launch always has a place, since
// evidence such as a NULL may be harmless. A captured kernel needs evidence, and a graph launch.
CUCHECK__COLD void cucheck__choose_suspects(cucheck__facts *facts, cucheck__suspect *all,
                                            size_t count) {
  const cucheck__suspect *latest = NULL;
  int graph_was_launched = 0;
  qsort(all, count, sizeof *all, cucheck__compare_suspects);
  for (const cucheck__suspect *suspect = all; suspect < all + count; suspect++) {
    if (suspect->launch.is_captured) continue;
    if (!latest || suspect->launch.number > latest->launch.number) latest = suspect;
    if (suspect->launch.is_graph) graph_was_launched = 1;
  }
  if (!latest) return;

  for (const cucheck__suspect *suspect = all; suspect < all + count; suspect++) {
    const cucheck__launch *launch = &suspect->launch;
    if (launch->is_captured && !(graph_was_launched && suspect->evidence)) continue;
    if (cucheck__is_listed(facts, launch)) continue;
    int latest_needs_room = !cucheck__is_listed(facts, &latest->launch) &&
                            !cucheck__is_same_call(launch, &latest->launch);
    if (facts->suspect_count + latest_needs_room < CUCHECK__MOST_SUSPECTS)
      facts->suspects[facts->suspect_count++] = *suspect;
    else
      facts->other_launches++;
  }
}

CUCHECK__COLD void cucheck__probe_suspects(cucheck__facts *facts) {
  cucheck__suspect *all = NULL;
  size_t count = 0;
  cucheck__remember_configured();
  const cucheck__process *process = cucheck__lock();
  if (process->last_clean_device == facts->device) facts->last_clean = process->last_clean;
  if (process->history) {
    all = cucheck__list_unfinished(process->history, &count);
    facts->history_is_full = process->history->is_full;
    for (const cucheck__record *each = process->history->unfinished; each;
         each = each->next_unfinished)
      facts->other_launches += each->pushed_out;
  }
  cucheck__unlock();
  if (!all) return;

  for (size_t i = 0; i < count; i++)
    cucheck__weigh(&all[i], facts);
  cucheck__choose_suspects(facts, all, count);
  free(all);
}
