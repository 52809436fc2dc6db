#include "tool/preload/libraries/handles.h"
#include "tool/preload/real/driver.h"
#include "tool/preload/records/lock.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

static void *handles; // It is a tree of handle_record.

static int compare(const void *first, const void *second) {
  const handle_record *a = first;
  const handle_record *b = second;
  if (a->value != b->value) return a->value < b->value ? -1 : 1;
  return strcmp(a->library, b->library);
}

handle_record find_handle(const char *library, uintptr_t value) {
  handle_record found = {.library = library, .value = value};
  lock_records();
  handle_record **node = tfind(&found, &handles, compare);
  if (node) found = **node;
  unlock_records();
  return found;
}

void record_handle(const handle_record *record) {
  handle_record *copy = malloc(sizeof *copy);
  if (!copy) abort(); // A record that is out of date would accuse a correct call.
  *copy = *record;
  lock_records();
  handle_record **node = tsearch(copy, &handles, compare);
  handle_record *unused = node && *node != copy ? *node : NULL;
  if (unused) *node = copy;
  unlock_records();
  free(node ? unused : copy);
}

int current_device(void) {
  CUdevice device;
  return REAL(cuCtxGetDevice)(&device) ? -1 : device;
}

void note_creation(handle_record *record, handle_state state) {
  record->handle = (handle_facts){state, current_device()};
  record->created_at = current_stack(0);
}

void record_destruction(handle_record record) {
  if (record.handle.state == UNKNOWN_HANDLE || record.handle.state == DESTROYED_HANDLE) return;
  record.handle.state = DESTROYED_HANDLE;
  record.destroyed_at = current_stack(0);
  record_handle(&record);
}
