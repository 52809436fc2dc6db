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
static void find_numbers(const word_list *text, library_set mentioned, readings *found) {
  for (int at = 0; at < text->count; at++) {
    long number = 0;
    if (!is_status_number(text, at, &number)) continue;
    bool is_known = offer_number(number, mentioned & ~(unsigned)RUNTIME, false, found) ||
                    offer_number(number, mentioned ? mentioned : ~0U, !mentioned, found);
    if (!is_known) found->unknown_number = number;
  }
}

readings find_statuses(const word_list *text) {
  readings found = {0};
  library_set mentioned = libraries_mentioned(text);
  find_names(text, &found);
  if (found.evidence == BY_NAME) return found;
  find_loose_names(text, mentioned, &found);
  find_messages(text, &found);
  find_numbers(text, mentioned, &found);
  return found;
}
