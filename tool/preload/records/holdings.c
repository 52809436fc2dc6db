#include "tool/preload/records/holdings.h"

#include <search.h>
#include <stdlib.h>

enum { MOST_HOLDINGS = 1 << 20 };

static void *tree; // by handle
static size_t holding_count;

static int compare(const void *first, const void *second) {
  uintptr_t left = ((const holding *)first)->handle;
  uintptr_t right = ((const holding *)second)->handle;
  return (left > right) - (left < right);
}

size_t drop_holding(uintptr_t handle) {
  lock_records();
  holding **node = tfind(&(holding){.handle = handle}, &tree, compare);
  holding *found = node ? *node : NULL;
  if (found) {
    tdelete(found, &tree, compare);
    holding_count--;
  }
  unlock_records();
  size_t size = found ? found->size : 0;
  free(found);
  return size;
}

void record_holding(holding made) {
  holding *added = malloc(sizeof *added);
  if (!added) return;
  *added = made;
  drop_holding(made.handle);
  lock_records();
  bool kept = holding_count < MOST_HOLDINGS && tsearch(added, &tree, compare);
  holding_count += kept;
  unlock_records();
  if (!kept) free(added);
}

static holding *next_listed; // twalk gives its visitor no argument of the caller's.

static void append_holding(const void *node, VISIT visit, int depth) {
  (void)depth;
  if (visit == postorder || visit == leaf) *next_listed++ = **(holding *const *)node;
}

holding *list_holdings(size_t *count) {
  lock_records();
  holding *list = calloc(holding_count + 1, sizeof *list);
  *count = list ? holding_count : 0;
  next_listed = list;
  if (list) twalk(tree, append_holding);
  unlock_records();
  return list;
}
