#include "tool/cli/status_search.h"
#include "tool/cli/status_causes.h"
#include "tool/cli/status_messages.h"
#include "tool/cli/status_names.h"

// Returns whether any of those libraries has the number.
static bool offer_number(long number, library_set libraries, bool is_bare, readings *found) {
  bool is_known = false;
  for (status_cursor at = {0}; next_status(&at);) {
    if (at.status->code != number || !(libraries >> at.library & 1)) continue;
    bool is_aside = is_bare && at.library >= CUCHECK_DRIVER;
    offer(found, BY_NUMBER, (reading){at.library, at.status->code, 0, is_aside});
    is_known = true;
  }
  int today = libraries & RUNTIME ? renumbered(number) : 0;
  if (today) offer(found, BY_NUMBER, (reading){CUCHECK_CUDA, today, number, false});
  return is_known || today;
}

// Checks say "CUDA error" for any library's status, so another library that is named comes first.
static bool offer_number_at(const word_list *text, int at, long number, library_set mentioned,
                            readings *found) {
  library_set on_line = libraries_on_line(text, at);
  library_set near = on_line ? on_line : mentioned;
  bool is_anothers = offer_number(number, near & ~(unsigned)RUNTIME, false, found);
  if (!is_anothers) return offer_number(number, near ? near : ~0U, !near, found);
  if (is_called_cudas(text, at)) offer_number(number, RUNTIME, false, found);
  return true;
}

static void find_numbers(const word_list *text, library_set mentioned, readings *found) {
  for (int at = 0; at < text->count; at++) {
    long number = 0;
    if (is_status_number(text, at, &number) && !offer_number_at(text, at, number, mentioned, found))
      found->unknown_number = number;
  }
}

// Another library's status is often only the effect of a fault or a shortage in CUDA.
static void add_hidden_failures(const word_list *text, library_set mentioned, readings *found) {
  for (int i = 0; i < found->count; i++)
    if (cucheck__is_cuda(found->all[i].library)) return;
  readings worded = {0};
  find_messages(text, mentioned, &worded);
  for (int i = 0; worded.evidence == BY_MESSAGE && i < worded.count; i++) {
    reading hidden = worded.all[i];
    bool spreads = cucheck__is_sticky(hidden.code) || hidden.code == cudaErrorMemoryAllocation;
    if (hidden.library == CUCHECK_CUDA && spreads) offer(found, BY_NAME, hidden);
  }
}

readings find_statuses(const word_list *text) {
  readings found = {0};
  library_set mentioned = libraries_mentioned(text);
  find_names(text, &found);
  if (found.evidence == BY_NAME) {
    add_hidden_failures(text, mentioned, &found);
    return found;
  }
  find_messages(text, mentioned, &found);
  find_loose_names(text, mentioned, &found);
  find_numbers(text, mentioned, &found);
  return found;
}
