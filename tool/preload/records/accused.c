#include "tool/preload/records/accused.h"

#include <stdatomic.h>

enum { OVERRUNS_KEPT = 64 };

THREAD_OWN bool inside_accused_call;
static atomic_uintptr_t overruns[OVERRUNS_KEPT];
static atomic_uint overrun_count;

void note_overrun(uintptr_t base) {
  if (!is_overrun_reported(base)) overruns[overrun_count++ % OVERRUNS_KEPT] = base;
}

bool is_overrun_reported(uintptr_t base) {
  for (int i = 0; i < OVERRUNS_KEPT; i++)
    if (overruns[i] == base) return true;
  return false;
}
