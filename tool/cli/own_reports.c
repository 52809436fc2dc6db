#include "tool/cli/own_reports.h"
#include "src/base/expression.h"
#include "tool/diagnose/messages.h"

static const struct {
  const char *message, *causes;
} kinds[] = {
    {HANG_MESSAGE, "a loop that never ends; a barrier that only some threads reach; a wait for a "
                   "block that has not started"},
    {OVERRUN_MESSAGE,
     "a kernel without a guard such as `if (i < n)`; a size in elements, not bytes"},
    {UNDERRUN_MESSAGE, "a negative index, as for the neighbour of the first element"},
    {FREED_ARGUMENT_MESSAGE, "cudaFreeAsync comes before the last launch that uses the buffer"},
    {LEAK_MESSAGE, "a path that skips the free; a pointer that is overwritten by a new allocation"},
    {HOST_TOUCHED_DEVICE_MESSAGE, "host code uses a pointer from cudaMalloc without a cudaMemcpy"},
    {HOST_TOUCHED_FREED_MESSAGE,
     "pinned or managed memory is used after its free, or after a reset"},
    {CRASH_IN_CALL_MESSAGE, "a host array that is shorter than the copy; a destroyed handle"}};

static void print_kind(const char *message, const char *causes) {
  printf("A finding of cucheck's own, not a status: %s\n  causes: %s\n", message, causes);
}

static bool names_misuse(const text_word *verb) {
  if (cucheck__is_one_of(verb->text, "reads writes")) return true;
  return !strcmp(verb->text, "is") && cucheck__is_one_of(verb[1].text, "given misused");
}

// As in "solver.c:11: error: cublasSgemm reads past the end of A".
static bool has_library_headline(const word_list *text) {
  for (int at = 0; at + 3 < text->count; at++) {
    const text_word *word = &text->words[at];
    bool is_function =
        cucheck__starts_with(word[1].text, "cublas") || cucheck__starts_with(word[1].text, "cufft");
    if (!strcmp(word->text, "error") && is_function && names_misuse(&word[2])) return true;
  }
  return false;
}

bool explain_own_reports(const word_list *text) {
  bool found = has_library_headline(text);
  if (found)
    print_kind("the library accepted a call whose arguments break one of its rules",
               "a buffer that is too small for the sizes; a pointer to the wrong kind of memory");
  for (int i = 0; i < CUCHECK__COUNT(kinds); i++) {
    if (!has_phrase(text, kinds[i].message)) continue;
    print_kind(kinds[i].message, kinds[i].causes);
    found = true;
  }
  return found;
}
