#include "tool/cli/readings.h"

#include <string.h>

bool next_status(status_cursor *at) {
  if (at->row == cucheck__describe_library(at->library)->status_count) {
    at->row = 0;
    if (++at->library == CUCHECK__LIBRARY_COUNT) return false;
  }
  at->status = &cucheck__describe_library(at->library)->statuses[at->row++];
  return true;
}

// Elsewhere the name decides, since cuDNN 9 gave new numbers to the old names.
static bool is_same_status(reading a, reading b) {
  if (cucheck__is_cuda(a.library) && cucheck__is_cuda(b.library)) return a.code == b.code;
  return !strcmp(cucheck__status_name(a.library, a.code), cucheck__status_name(b.library, b.code));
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
