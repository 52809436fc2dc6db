#include "tool/diagnose/memory_wording.h"
#include "src/diagnose/pointer.h"
#include "tool/diagnose/memory_ids.h"
#include "tool/diagnose/types.h"

wording describe_if_known(incident_view *view, const char *introduction, stack_index stack) {
  wording words = {""};
  if (stack_of(view, stack)->count)
    CUCHECK__APPEND(words.text, "%s %s", introduction, describe_calls(view, stack).text);
  return words;
}

wording describe_allocation(incident_view *view, const memory_facts *memory) {
  wording words = {""};
  CUCHECK__APPEND(words.text, "%s allocation of %s%s",
                  memory->kind == PINNED_MEMORY ? "a pinned host" : "an",
                  cucheck__bytes(memory->pointer.size).text,
                  describe_if_known(view, " made at", memory->allocated_at).text);
  return words;
}

wording describe_pointer(incident_view *view, const memory_facts *memory, int device) {
  wording words = {""};
  if (memory->freed)
    CUCHECK__APPEND(words.text, "memory freed%s; it was %s",
                    describe_if_known(view, " at", memory->freed_at).text,
                    describe_allocation(view, memory).text);
  else
    CUCHECK__APPEND(words.text, "%s%s", cucheck__describe_pointer(&memory->pointer, device).text,
                    describe_if_known(view, ", allocated at", memory->allocated_at).text);
  return words;
}

wording describe_length(size_t bytes, const char *pointer_type) {
  wording words = {""};
  size_t element = element_of(pointer_type).size;
  if (element && bytes % element == 0)
    CUCHECK__APPEND(words.text, "%zu element%s", bytes / element, cucheck__plural(bytes / element));
  else
    CUCHECK__APPEND(words.text, "%s", cucheck__bytes(bytes).text);
  return words;
}

void explain_former_allocation(cucheck_report *report, incident_view *view, const char *name,
                               const memory_facts *memory) {
  if (!memory->former.existed) return;
  CUCHECK__SAY(
      report, SUSPECT, stale_pointer,
      "%s may be stale: its address was in an allocation that was freed%s%s", name,
      describe_if_known(view, " at", memory->former.freed_at).text,
      describe_if_known(view, "; that allocation was made at", memory->former.allocated_at).text);
}

void explain_earlier_shortage(cucheck_report *report, incident_view *view) {
  const earlier_shortage *failed = &view->incident->shortage;
  if (!failed->bytes) return;
  CUCHECK__SAY(report, SUSPECT, earlier_shortage,
               "the allocation of %s at %s had failed%s, which leaves a NULL",
               cucheck__bytes(failed->bytes).text, describe_calls(view, failed->stack).text,
               is_negative_size(failed->bytes) ? "" : " for lack of memory");
}
