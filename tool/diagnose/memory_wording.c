#include "tool/diagnose/memory_wording.h"
#include "src/diagnose/pointer.h"
#include "tool/diagnose/memory_ids.h"

wording describe_calls(incident_view *view, stack_index stack) {
  const user_stack *calls = stack_of(view, stack);
  wording words = describe_place(view, stack);
  for (int i = 1; i < calls->count && calls->frames[i].line; i++)
    CUCHECK__APPEND(words.text, ", %s%s:%d", i == 1 ? "called from " : "",
                    basename(calls->frames[i].file), calls->frames[i].line);
  return words;
}

wording describe_allocation(incident_view *view, const memory_facts *memory) {
  wording words = {""};
  CUCHECK__APPEND(words.text, "%s allocation of %s",
                  memory->kind == PINNED_MEMORY ? "a pinned host" : "an",
                  cucheck__bytes(memory->pointer.size).text);
  if (memory->allocated_at)
    CUCHECK__APPEND(words.text, " made at %s", describe_calls(view, memory->allocated_at).text);
  return words;
}

wording describe_pointer(incident_view *view, const memory_facts *memory, int device) {
  wording words = {""};
  if (memory->freed) {
    CUCHECK__APPEND(words.text, "memory freed at %s; it was %s",
                    describe_calls(view, memory->freed_at).text,
                    describe_allocation(view, memory).text);
    return words;
  }
  CUCHECK__APPEND(words.text, "%s", cucheck__describe_pointer(&memory->pointer, device).text);
  if (memory->allocated_at)
    CUCHECK__APPEND(words.text, ", allocated at %s",
                    describe_calls(view, memory->allocated_at).text);
  return words;
}

static size_t scalar_size(const char *name, size_t length) {
  static const struct {
    const char *name;
    size_t size;
  } scalars[] = {{"bool", 1},          {"char", 1},   {"short", 2},    {"__half", 2},
                 {"__nv_bfloat16", 2}, {"int", 4},    {"float", 4},    {"long", 8},
                 {"long long", 8},     {"double", 8}, {"longlong", 8}, {"__int128", 16}};
  for (int i = 0; i < CUCHECK__COUNT(scalars); i++)
    if (strlen(scalars[i].name) == length && !strncmp(scalars[i].name, name, length))
      return scalars[i].size;
  return 0;
}

static bool skip_start(const char **text, const char *start) {
  bool found = cucheck__starts_with(*text, start);
  if (found) *text += strlen(start);
  return found;
}

static bool drop_end(const char *text, size_t *length, const char *end) {
  bool found = *length >= strlen(end) && !strncmp(text + *length - strlen(end), end, strlen(end));
  if (found) *length -= strlen(end);
  return found;
}

size_t pointee_size(const char *pointer_type) {
  const char *name = pointer_type;
  // CUDA's unsigned vectors have names such as uint2.
  if (!skip_start(&name, "unsigned ") && !skip_start(&name, "signed ")) skip_start(&name, "u");
  size_t length = strlen(name);
  if (!drop_end(name, &length, "*")) return 0;
  drop_end(name, &length, " volatile");
  drop_end(name, &length, " const");
  if (drop_end(name, &length, "*")) return sizeof(void *);
  size_t size = scalar_size(name, length);
  if (size || !length || !strchr("1234", name[length - 1])) return size;
  return scalar_size(name, length - 1) * (size_t)(name[length - 1] - '0');
}

wording describe_length(size_t bytes, const char *pointer_type) {
  wording words = {""};
  size_t element = pointee_size(pointer_type);
  if (element && bytes % element == 0)
    CUCHECK__APPEND(words.text, "%zu element%s", bytes / element, cucheck__plural(bytes / element));
  else
    CUCHECK__APPEND(words.text, "%s", cucheck__bytes(bytes).text);
  return words;
}

void explain_earlier_shortage(cucheck_report *report, incident_view *view) {
  const earlier_shortage *failed = &view->incident->shortage;
  if (!failed->bytes) return;
  CUCHECK__SAY(report, SUSPECT, earlier_shortage,
               "the allocation of %s at %s had failed%s, which leaves a NULL",
               cucheck__bytes(failed->bytes).text, describe_calls(view, failed->stack).text,
               is_negative_size(failed->bytes) ? "" : " for lack of memory");
}
