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

// Returns NULL if every launch was only captured.
CUCHECK__COLD const cucheck__launch *cucheck__latest_to_run(const cucheck__suspect *all,
                                                            size_t count) {
  const cucheck__launch *latest = NULL;
  for (size_t i = 0; i < count; i++) {
    const cucheck__launch *launch = &all[i].launch;
    if (!launch->is_captured && (!latest || launch->number > latest->number)) latest = launch;
  }
  return latest;
}

CUCHECK__COLD int cucheck__any_graph_ran(const cucheck__suspect *all, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (all[i].launch.is_graph && !all[i].launch.is_captured) return 1;
  return 0;
}

// A place is kept for the latest launch, since evidence such as a NULL may be harmless.
CUCHECK__COLD int cucheck__has_room_for(const cucheck__facts *facts, const cucheck__launch *launch,
                                        const cucheck__launch *latest) {
  int places = CUCHECK__MOST_SUSPECTS - facts->suspect_count;
  if (!cucheck__is_listed(facts, latest) && !cucheck__is_same_call(launch, latest)) places--;
  return places > 0;
}

// Keeps one launch of each call, and counts the rest. A captured kernel is a suspect only if there
// is evidence against it, and some graph may have been running.
CUCHECK__COLD void cucheck__choose_suspects(cucheck__facts *facts, cucheck__suspect *all,
                                            size_t count) {
  qsort(all, count, sizeof *all, cucheck__compare_suspects);
  const cucheck__launch *latest = cucheck__latest_to_run(all, count);
  if (!latest) return;
  int any_graph_ran = cucheck__any_graph_ran(all, count);

  for (const cucheck__suspect *suspect = all; suspect < all + count; suspect++) {
    const cucheck__launch *launch = &suspect->launch;
    if (launch->is_captured && !(any_graph_ran && suspect->evidence)) continue;
    if (cucheck__is_listed(facts, launch)) continue;
    if (cucheck__has_room_for(facts, launch, latest))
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
