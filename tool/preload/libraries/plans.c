#include "tool/preload/libraries/plans.h"
#include "tool/preload/records/lock.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

static void *plans; // It is a tree of plan_record.

static int compare(const void *first, const void *second) {
  const plan_record *a = first;
  const plan_record *b = second;
  if (a->handle != b->handle) return a->handle < b->handle ? -1 : 1;
  return strcmp(a->library, b->library);
}

plan_record find_plan(const char *library, int handle) {
  plan_record found = {.library = library, .handle = handle};
  lock_records();
  plan_record **node = tfind(&found, &plans, compare);
  if (node) found = **node;
  unlock_records();
  return found;
}

void record_plan(const plan_record *record) {
  plan_record *copy = malloc(sizeof *copy);
  if (copy) *copy = *record;
  lock_records();
  plan_record **node = copy ? tsearch(copy, &plans, compare) : tfind(record, &plans, compare);
  bool copy_is_kept = node && *node == copy;
  if (node) **node = *record;
  unlock_records();
  if (!copy_is_kept) free(copy);
}
