#include "tool/preload/guard/sampling.h"

#include <stdbool.h>

// Past the first few, one turn is chosen between each power of two and the next. Its place there
// is scattered, so that a loop over several buffers does not have the same one chosen each time.
static bool is_chosen(uint64_t turn) {
  if (turn < ALWAYS_GUARDED) return true;
  unsigned doublings = 63 - (unsigned)__builtin_clzll(turn);
  uint64_t start = (uint64_t)1 << doublings;
  uint64_t scatter = doublings * 0x9e3779b97f4a7c15 >> 24;
  return turn == start + scatter % start;
}

sampling_choice sample_allocation(allocation_site *site, size_t size) {
  uint64_t turn = site->allocations++;
  // A loop's odd one out, such as its last chunk, is where overruns are, so changes of size are
  // sampled on a count of their own.
  bool changed = atomic_exchange(&site->latest_size, size) != size;
  bool change_chosen = changed && is_chosen(site->size_changes++);
  if (turn < ALWAYS_GUARDED) return AMONG_THE_FIRST;
  return change_chosen || is_chosen(turn) ? SAMPLED : NOT_SAMPLED;
}
