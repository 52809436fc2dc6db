// The text that a user gives to `cucheck explain`.
#include "fuzz.h"
// NOLINTBEGIN(bugprone-suspicious-include): a target is one file
#include "tool/cli/readings.c"
#include "tool/cli/status_causes.c"
#include "tool/cli/status_clues.c"
#include "tool/cli/status_messages.c"
#include "tool/cli/status_names.c"
#include "tool/cli/status_search.c"
#include "tool/cli/words.c"
// NOLINTEND(bugprone-suspicious-include)

void give_up(int status, const char *format, ...) {
  (void)status;
  (void)format;
  abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  word_list text = split_into_words((const char *)data, size);
  readings found = find_statuses(&text);
  for (int i = 0; i < found.count; i++) assert(cucheck__find_status(found.all[i].library, found.all[i].code));
  char nearest[512] = "";
  list_nearest_names(&text, nearest, sizeof nearest);
  free_words(&text);
  return 0;
}
