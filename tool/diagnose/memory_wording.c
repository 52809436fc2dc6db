#include "tool/diagnose/memory_wording.h"
#include "src/findings.h"

wording describe_allocation(incident_view *view, const memory_facts *memory) {
  wording words = {""};
  CUCHECK_APPEND(words.text, "%s allocation of %s",
                 memory->kind == PINNED_MEMORY ? "a pinned host" : "an",
                 cucheck_bytes(memory->pointer.size).text);
  if (memory->allocated_at)
    CUCHECK_APPEND(words.text, " made at %s", describe_place(view, memory->allocated_at).text);
  return words;
}

wording describe_pointer(incident_view *view, const memory_facts *memory, int device) {
  wording words = {""};
  if (memory->freed)
    CUCHECK_APPEND(words.text, "memory freed at %s, %s",
                   describe_place(view, memory->freed_at).text,
                   describe_allocation(view, memory).text);
  else
    CUCHECK_APPEND(words.text, "%s", cucheck_describe(&memory->pointer, device).text);
  if (!memory->freed && memory->allocated_at)
    CUCHECK_APPEND(words.text, ", allocated at %s",
                   describe_place(view, memory->allocated_at).text);
  return words;
}
