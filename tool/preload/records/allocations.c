#include "tool/preload/records/allocations.h"

#include <limits.h>
#include <search.h>
#include <stdlib.h>

enum { MOST_LIVE = 1 << 20, FREES_KEPT = 1 << 16 };

typedef struct {
  allocation allocation;
  uint64_t free_number; // The oldest frees are forgotten first.
} entry;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static void *tree; // by address
static size_t live_count, freed_count;
static atomic_size_t freed_pool_count;
static _Atomic CUdeviceptr freed_pool_start = ULLONG_MAX, freed_pool_end; // They only widen.
static uint64_t frees_so_far;

static void lock(void) { pthread_mutex_lock(&mutex); }
static void unlock(void) { pthread_mutex_unlock(&mutex); }

// A child must not inherit the lock from a thread that it does not have.
__attribute__((constructor)) static void hold_across_fork(void) {
  pthread_atfork(lock, unlock, unlock);
}

static CUdeviceptr start_of(const allocation *recorded) {
  const guarded_range *guard = &recorded->guard;
  return is_guarded(recorded) ? guard->mapping - guard->page : recorded->base;
}

static CUdeviceptr end_of(const allocation *recorded) {
  const guarded_range *guard = &recorded->guard;
  if (is_guarded(recorded)) return guard->mapping + guard->mapped + guard->page;
  return recorded->base + recorded->size;
}

// Ranges that overlap are equal.
static int compare(const void *first, const void *second) {
  if (end_of(first) <= start_of(second)) return -1;
  return end_of(second) <= start_of(first);
}

static entry *overlapping(const allocation *range) {
  entry **node = tfind(range, &tree, compare);
  return node ? *node : NULL;
}

static entry *holding(CUdeviceptr address) {
  return overlapping(&(allocation){.base = address, .size = 1});
}

static void count(const entry *counted, int change) {
  const allocation *recorded = &counted->allocation;
  *(recorded->freed ? &freed_count : &live_count) += (size_t)change;
  if (recorded->freed && recorded->kind == POOL_MEMORY) freed_pool_count += (size_t)change;
}

static void remove_entry(entry *gone) {
  count(gone, -1);
  tdelete(gone, &tree, compare);
  free(gone);
}

static bool add_entry(const allocation *made) {
  if (live_count >= MOST_LIVE && !is_guarded(made)) return false;
  entry *added = malloc(sizeof *added);
  if (!added) return false;
  added->allocation = *made;
  if (!tsearch(added, &tree, compare)) {
    free(added);
    return false;
  }
  count(added, 1);
  return true;
}

static bool replace_overlapping(const allocation *made) {
  for (entry *old; (old = overlapping(made)); remove_entry(old)) {
    // A loop is given the same range each time, and its entry can stay where it is.
    if (start_of(&old->allocation) != start_of(made) || end_of(&old->allocation) != end_of(made))
      continue;
    count(old, -1);
    old->allocation = *made;
    count(old, 1);
    return true;
  }
  return add_entry(made);
}

bool record_allocation(const allocation *made) {
  lock();
  bool recorded = replace_overlapping(made);
  unlock();
  return recorded;
}

static entry **next_listed; // twalk gives its visitor no argument of the caller's.

static void append_entry(const void *node, VISIT visit, int depth) {
  (void)depth;
  if (visit == postorder || visit == leaf) *next_listed++ = *(entry *const *)node;
}

// The caller frees the list, which ends with NULL.
static entry **list_entries(void) {
  entry **list = calloc(live_count + freed_count + 1, sizeof(entry *));
  next_listed = list;
  if (list) twalk(tree, append_entry);
  return list;
}

static void forget_frees(bool (*is_unwanted)(const entry *freed)) {
  entry **list = list_entries();
  for (entry **each = list; each && *each; each++)
    if ((*each)->allocation.freed && is_unwanted(*each)) remove_entry(*each);
  free(list);
}

static bool is_old(const entry *freed) { return freed->free_number + FREES_KEPT <= frees_so_far; }

static bool is_pool_memory(const entry *freed) { return freed->allocation.kind == POOL_MEMORY; }

void forget_freed_pool_memory(void) {
  lock();
  if (freed_pool_count) forget_frees(is_pool_memory);
  unlock();
}

bool any_pool_memory_is_freed(void) { return freed_pool_count; }

bool is_near_freed_pool_memory(CUdeviceptr address) {
  return address >= freed_pool_start && address < freed_pool_end;
}

static void widen_freed_pool(const allocation *freed) {
  if (start_of(freed) < freed_pool_start) freed_pool_start = start_of(freed);
  if (end_of(freed) > freed_pool_end) freed_pool_end = end_of(freed);
}

bool record_free(CUdeviceptr base, free_facts how, allocation *was) {
  lock();
  entry *found = holding(base);
  bool is_live = found && !found->allocation.freed && found->allocation.base == base;
  if (is_live) {
    *was = found->allocation;
    count(found, -1);
    found->allocation.freed = true;
    found->allocation.free = how;
    found->free_number = ++frees_so_far;
    if (is_pool_memory(found)) widen_freed_pool(was);
    count(found, 1);
  }
  if (freed_count >= 2 * (size_t)FREES_KEPT) forget_frees(is_old);
  unlock();
  return is_live;
}

bool find_record(CUdeviceptr address, allocation *found) {
  lock();
  const entry *known = holding(address);
  if (known) *found = known->allocation;
  unlock();
  return known;
}

bool find_allocation(CUdeviceptr address, allocation *found) {
  return find_record(address, found) && !found->freed;
}

allocation *list_allocations(size_t *count_listed) {
  lock();
  entry **entries = list_entries();
  allocation *list = entries ? calloc(live_count + 1, sizeof *list) : NULL;
  *count_listed = 0;
  for (entry **each = entries; list && *each; each++)
    if (!(*each)->allocation.freed) list[(*count_listed)++] = (*each)->allocation;
  unlock();
  free(entries);
  return list;
}
