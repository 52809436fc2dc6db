// Says what a pointer is. Like all findings, it calls no CUDA function.
#pragma once
#include "facts.h"
#include "report.h"

typedef struct {
  char text[128];
} cucheck_phrase;

// Completes "the argument is ...".
CUCHECK_COLD cucheck_phrase cucheck_describe(const cucheck_pointer *pointer, int device) {
  cucheck_phrase phrase = {{0}};
  cucheck_place place = pointer->place;
  if (place == CUCHECK_NO_ACCESS && pointer->owner != device)
    CUCHECK_APPEND(phrase.text, "memory of device %d, to which device %d has no peer access",
                   pointer->owner, device);
  else
    CUCHECK_APPEND(phrase.text, "%s",
                   place == CUCHECK_NULL            ? "NULL"
                   : place == CUCHECK_HOST          ? "host memory, which this device cannot reach"
                   : place == CUCHECK_HOST_OR_FREED ? "host memory or freed memory"
                   : place == CUCHECK_NOWHERE ? "in no live allocation (freed, or never allocated)"
                   : place == CUCHECK_AT_END
                       ? "in no live allocation (freed, or just past the end of one)"
                   : place == CUCHECK_NO_ACCESS ? "mapped without access for this device"
                                                : "reachable");
  return phrase;
}

// For a range that is known to be bad.
CUCHECK_COLD void cucheck_explain_pointer(cucheck_report *report, const char *name,
                                          const cucheck_pointer *pointer, size_t bytes,
                                          int device) {
  cucheck_place place = pointer->place;
  size_t offset = pointer->address - pointer->base;
  if (place != CUCHECK_REACHABLE)
    cucheck_say(report, CUCHECK_CAUSE, "unreachable_pointer", "%s is %s", name,
                cucheck_describe(pointer, device).text);
  else if (bytes <= pointer->size - offset)
    cucheck_say(report, CUCHECK_CAUSE, "unmapped_range",
                "%s are needed at %s, and the last of them is not mapped",
                cucheck_bytes(bytes).text, name);
  else if (offset)
    cucheck_say(report, CUCHECK_CAUSE, "overrun",
                "%s are needed at %s, which is %s into an allocation of %s",
                cucheck_bytes(bytes).text, name, cucheck_bytes(offset).text,
                cucheck_bytes(pointer->size).text);
  else
    cucheck_say(report, CUCHECK_CAUSE, "overrun",
                "%s are needed at %s, but its allocation holds %s", cucheck_bytes(bytes).text, name,
                cucheck_bytes(pointer->size).text);
  if (place == CUCHECK_HOST)
    cucheck_say(report, CUCHECK_NEXT, "copy_to_device",
                "copy it into memory from cudaMalloc, or allocate it with cudaMallocManaged");
  if (place == CUCHECK_NO_ACCESS && pointer->owner != device)
    cucheck_say(report, CUCHECK_NEXT, "enable_peer_access",
                "allocate it after cudaSetDevice(%d), or call cudaDeviceEnablePeerAccess(%d, 0)",
                device, pointer->owner);
}

// The source text of an argument of a check that has `count` of them; empty if the text does not
// show it.
CUCHECK_COLD cucheck_words cucheck_argument_text(const char *check, int index, int count) {
  cucheck_words words = {{0}};
  if (cucheck_split(check, 0, index, &words) != count &&
      cucheck_split(check, 1, index, &words) != count)
    words.text[0] = 0;
  return words;
}

CUCHECK_COLD void cucheck_explain_suspect(cucheck_report *report, const cucheck_suspect *suspect) {
  const cucheck_launch *launch = &suspect->launch;
  enum { BEFORE_ARGUMENTS = 5 }; // kernel, grid, block, shared, stream
  int count = BEFORE_ARGUMENTS + launch->argument_count;
  cucheck_words kernel = cucheck_argument_text(launch->text, 0, count);
  char text[sizeof report->findings->text] = "";
  CUCHECK_APPEND(text, "%s:%d: %.200s", launch->file, launch->line,
                 launch->pointer_count && *kernel.text ? kernel.text : launch->text);
  for (int i = 0; i < launch->pointer_count; i++) {
    cucheck_place place = suspect->pointers[i].place;
    if (place == CUCHECK_REACHABLE || (place == CUCHECK_AT_END && suspect->weight > CUCHECK_AT_END))
      continue;
    cucheck_words name =
        cucheck_argument_text(launch->text, BEFORE_ARGUMENTS + launch->positions[i], count);
    CUCHECK_APPEND(text, ", argument %d", launch->positions[i] + 1);
    if (*name.text) CUCHECK_APPEND(text, " (%s)", name.text);
    CUCHECK_APPEND(text, " is %s%s", place <= CUCHECK_NOWHERE ? "now " : "",
                   cucheck_describe(&suspect->pointers[i], launch->device).text);
  }
  cucheck_say(report, CUCHECK_SUSPECT, suspect->weight ? "suspicious_launch" : "launch", "%s",
              text);
}
