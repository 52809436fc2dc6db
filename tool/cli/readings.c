#include "tool/cli/readings.h"
#include "tool/cli/status_clues.h"

bool next_status(status_cursor *at) {
  if (at->row == cucheck__describe_library(at->library)->status_count) {
    at->row = 0;
    if (++at->library == CUCHECK__LIBRARY_COUNT) return false;
  }
  at->status = &cucheck__describe_library(at->library)->statuses[at->row++];
  return true;
}

// The driver's statuses have the runtime's numbers, so one of the two is enough.
static bool is_same_status(reading a, reading b) {
  bool both_are_cuda = (1U << a.library | 1U << b.library) == (RUNTIME | DRIVER);
  return a.code == b.code && (a.library == b.library || both_are_cuda);
}

void offer(readings *found, evidence strength, reading offered) {
  if (!offered.code) strength = BY_SUCCESS;
  if (strength < found->evidence) return;
  if (strength > found->evidence) *found = (readings){.evidence = strength};
  for (int i = 0; i < found->count; i++)
    if (is_same_status(found->all[i], offered)) return;
  if (found->count == MOST_READINGS)
    found->has_more = true;
  else
    found->all[found->count++] = offered;
}
