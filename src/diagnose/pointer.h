// Says what is wrong with a pointer or a range.
#pragma once
#include "src/model/pointer.h"
#include "src/report/report.h"

// Completes "the argument is ...", for code that runs on `device`.
CUCHECK__COLD cucheck__phrase cucheck__describe_pointer(const cucheck__pointer *pointer,
                                                        int device) {
  // In the order of cucheck__place.
  static const char *const places[] = {"reachable",
                                       "in no live allocation (freed, or just past the end of one)",
                                       "in no live allocation (freed, or never allocated)",
                                       "host memory or freed memory",
                                       "NULL",
                                       "host memory, which this device cannot reach",
                                       "mapped without access for this device",
                                       "freed memory"};
  cucheck__phrase phrase = {{0}};
  if (pointer->place == CUCHECK__NO_ACCESS && pointer->owner != device)
    CUCHECK__APPEND(phrase.text, "memory of device %d, to which device %d has no peer access",
                    pointer->owner, device);
  else if (cucheck__may_be_stale(pointer))
    CUCHECK__APPEND(phrase.text, "%s", places[CUCHECK__HOST_OR_FREED]);
  else
    CUCHECK__APPEND(phrase.text, "%s", places[pointer->place]);
  return phrase;
}

CUCHECK__COLD void cucheck__explain_unreachable(cucheck_report *report, const char *name,
                                                const cucheck__pointer *pointer, int device) {
  cucheck__phrase place = cucheck__describe_pointer(pointer, device);
  CUCHECK__SAY(report, CAUSE, unreachable_pointer, "%s is %s", name, place.text);
  if (pointer->place == CUCHECK__HOST)
    CUCHECK__SAY(report, NEXT, copy_to_device,
                 "copy it into memory from cudaMalloc, or allocate it with cudaMallocManaged");
  if (pointer->place == CUCHECK__NO_ACCESS && pointer->owner != device)
    CUCHECK__SAY(report, NEXT, enable_peer_access,
                 "allocate it after cudaSetDevice(%d), or call cudaDeviceEnablePeerAccess(%d, 0)",
                 device, pointer->owner);
}

// For a range that is known to be bad.
CUCHECK__COLD void cucheck__explain_range(cucheck_report *report, const char *name,
                                          const cucheck__pointer *pointer, size_t bytes,
                                          int device) {
  size_t offset = pointer->address - pointer->base;
  cucheck__words needed = cucheck__bytes(bytes);
  cucheck__words skipped = cucheck__bytes(offset);
  cucheck__words held = cucheck__bytes(pointer->size);
  if (pointer->place != CUCHECK__REACHABLE)
    cucheck__explain_unreachable(report, name, pointer, device);
  else if (bytes <= pointer->size - offset)
    CUCHECK__SAY(report, CAUSE, unmapped_range,
                 "%s are needed at %s, and the last of them is not mapped", needed.text, name);
  else if (offset)
    CUCHECK__SAY(report, CAUSE, overrun,
                 "%s are needed at %s, which is %s into an allocation of %s", needed.text, name,
                 skipped.text, held.text);
  else
    CUCHECK__SAY(report, CAUSE, overrun, "%s are needed at %s, but its allocation holds %s",
                 needed.text, name, held.text);
}
