#include "tool/preload/records/allocations.h"
#include "tool/preload/records/launches.h"
#include "src/probe/pointer.h"

#include <search.h>

enum { MOST_LIVE = 1 << 20, FREES_KEPT = 1 << 16 };

static void *live; // a tree, by address
static size_t live_count, free_count;
static allocation frees[FREES_KEPT];

static CUdeviceptr start_of(const allocation *a) {
  return a->mapping ? a->mapping - a->page : a->base;
}
static CUdeviceptr end_of(const allocation *a) {
  return a->mapping ? a->mapping + a->mapped + a->page : a->base + a->size;
}

// Ranges that overlap are equal.
static int compare(const void *a, const void *b) {
  return end_of(a) <= start_of(b) ? -1 : end_of(b) <= start_of(a);
}

static allocation *overlapping(const allocation *range) {
  allocation **node = tfind(range, &live, compare);
  return node ? *node : NULL;
}

static void remove_live(allocation *gone) {
  tdelete(gone, &live, compare);
  free(gone);
  live_count--;
}

bool record_allocation(const allocation *made) {
  allocation *kept = malloc(sizeof *kept);
  if (!kept) return false;
  *kept = *made;
  lock_records();
  for (allocation *stale; (stale = overlapping(kept));)
    remove_live(stale); // freed in some way that is not hooked
  bool recorded = (live_count < MOST_LIVE || kept->mapping) && tsearch(kept, &live, compare);
  live_count += recorded;
  unlock_records();
  if (!recorded) free(kept);
  return recorded;
}

bool find_allocation(CUdeviceptr address, allocation *found) {
  lock_records();
  const allocation *kept = overlapping(&(allocation){.base = address, .size = 1});
  if (kept) *found = *kept;
  unlock_records();
  return kept;
}

bool take_allocation(CUdeviceptr base, allocation *taken) {
  lock_records();
  allocation *kept = overlapping(&(allocation){.base = base, .size = 1});
  bool found = kept && kept->base == base;
  if (found) {
    *taken = *kept;
    remove_live(kept);
  }
  unlock_records();
  return found;
}

static allocation *list_end;
static void append_node(const void *node, VISIT visit, int depth) {
  (void)depth;
  if (visit == postorder || visit == leaf) *list_end++ = **(allocation *const *)node;
}

allocation *list_allocations(size_t *count) {
  lock_records();
  allocation *list = list_end = malloc((live_count + 1) * sizeof *list);
  *count = list ? live_count : 0;
  if (list) twalk(live, append_node);
  unlock_records();
  return list;
}

void record_free(allocation freed, stack_id at) {
  freed.freed_at = at;
  freed.freed_after = launch_count();
  lock_records();
  frees[free_count++ % FREES_KEPT] = freed;
  unlock_records();
}

static bool find_free(CUdeviceptr address, allocation *found) {
  bool known = false;
  lock_records();
  for (size_t age = 1; age <= free_count && age <= FREES_KEPT && !known; age++) {
    const allocation *freed = &frees[(free_count - age) % FREES_KEPT];
    if ((known = is_inside(freed, address))) *found = *freed;
  }
  unlock_records();
  return known;
}

memory_facts describe_memory(incident *into, CUdeviceptr address, uint64_t as_of) {
  cucheck__pointer_query query = (cucheck__pointer_query)(void *)REAL(cuPointerGetAttributes);
  bool for_kernel = as_of != UINT64_MAX;
  int pageable = 0;
  if (for_kernel)
    REAL(cuDeviceGetAttribute)(&pageable, CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS, into->device);
  memory_facts facts = {
      .pointer = for_kernel ? cucheck__locate_argument(query, &(uintptr_t){address}, 1, 0, pageable)
                            : cucheck__locate(query, address)};
  allocation known;
  if (!address) return facts;
  if (find_allocation(address, &known)) {
    if (!is_inside(&known, address) && !(for_kernel && address == known.base + known.size)) {
      facts.pointer = (cucheck__pointer){.address = address, .place = CUCHECK__NOWHERE};
      return facts;
    }
    if (facts.pointer.place != CUCHECK__NO_ACCESS) facts.pointer.place = CUCHECK__REACHABLE;
  } else if (!facts.pointer.size && facts.pointer.place != CUCHECK__HOST &&
             find_free(address, &known)) {
    facts.freed = known.freed_after < as_of;
    facts.pointer.place = facts.freed ? CUCHECK__NOWHERE : CUCHECK__REACHABLE;
    if (facts.freed) facts.freed_at = export_stack(into, known.freed_at);
  } else {
    return facts;
  }
  facts.recorded = true;
  facts.kind = known.kind;
  facts.pointer.base = known.base;
  facts.pointer.size = known.size;
  facts.pointer.owner = known.device;
  facts.allocated_at = export_stack(into, known.allocated_at);
  return facts;
}
