#include "tool/diagnose/memory_wording.h"
#include "src/diagnose/pointer.h"

wording describe_allocation(incident_view *view, const memory_facts *memory) {
  wording words = {""};
  CUCHECK__APPEND(words.text, "%s allocation of %s",
                  memory->kind == PINNED_MEMORY ? "a pinned host" : "an",
                  cucheck__bytes(memory->pointer.size).text);
  if (memory->allocated_at)
    CUCHECK__APPEND(words.text, " made at %s", describe_place(view, memory->allocated_at).text);
  return words;
}

wording describe_pointer(incident_view *view, const memory_facts *memory, int device) {
  wording words = {""};
  if (memory->freed)
    CUCHECK__APPEND(words.text, "memory freed at %s, %s",
                    describe_place(view, memory->freed_at).text,
                    describe_allocation(view, memory).text);
  else
    CUCHECK__APPEND(words.text, "%s", cucheck__describe_pointer(&memory->pointer, device).text);
  if (!memory->freed && memory->allocated_at)
    CUCHECK__APPEND(words.text, ", allocated at %s",
                    describe_place(view, memory->allocated_at).text);
  return words;
}
