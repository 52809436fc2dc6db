// Where a pointer leads, and how much that counts against the launch that was given it.
#pragma once
#include "src/base/compiler.h"

enum { CUCHECK__DEVICE_PAGE = 2 << 20 }; // A large allocation begins on one.

// The one ranking of evidence, from none to the strongest.
typedef enum {
  CUCHECK__REACHABLE,
  CUCHECK__AT_END,        // just past an allocation, where a freed one may have begun
  CUCHECK__NOWHERE,       // in no allocation now; it may have been freed after the launch
  CUCHECK__HOST_OR_FREED, // where the two cannot be told apart
  CUCHECK__NULL,          // an optional pointer may rightly be NULL
  CUCHECK__HOST,
  CUCHECK__NO_ACCESS, // another device's, or mapped without access
  CUCHECK__FREED      // before the launch, which only a record of frees can tell
} cucheck__place;

typedef struct {
  uintptr_t address;
  uintptr_t base; // of its allocation, or 0
  size_t size;    // of its allocation, or 0
  cucheck__place place;
  int owner;     // the device that holds it
  int in_pieces; // the range may be mapped in pieces, or go on in a neighbour
} cucheck__pointer;

// Whether the pointer may have been good at the launch, and freed since.
CUCHECK__COLD int cucheck__may_have_changed(cucheck__place place) {
  return place == CUCHECK__AT_END || place == CUCHECK__NOWHERE || place == CUCHECK__HOST_OR_FREED;
}

// The host may take the addresses of a large allocation once it is freed. Such an allocation began
// on a device page, where the host's own pointers seldom lie.
CUCHECK__COLD int cucheck__may_be_stale(const cucheck__pointer *pointer) {
  return pointer->place == CUCHECK__HOST && !pointer->size &&
         pointer->address % CUCHECK__DEVICE_PAGE == 0;
}

// Ranks an argument that lies just past the allocation at `base`. A true end pointer comes with
// another argument inside that allocation. But so may the start of a large freed neighbour, which
// lies on a page boundary.
CUCHECK__COLD cucheck__place cucheck__rank_end_pointer(uintptr_t address, uintptr_t base,
                                                       const uintptr_t *arguments, int count) {
  if (address % CUCHECK__DEVICE_PAGE == 0) return CUCHECK__AT_END;
  for (int i = 0; i < count; i++)
    if (arguments[i] >= base && arguments[i] < address) return CUCHECK__REACHABLE;
  return CUCHECK__AT_END;
}
