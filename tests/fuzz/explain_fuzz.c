// The status that a user gives to `cucheck explain`.
#include "fuzz.h"
// NOLINTBEGIN(bugprone-suspicious-include): a target is one file
#include "tool/cli/explain.c"
#include "tool/cli/status_lore.c"
// NOLINTEND(bugprone-suspicious-include)

#include <setjmp.h>

static jmp_buf refused;

void give_up(int code, const char *format, ...) {
  assert(code && *format);
  longjmp(refused, 1);
}

FUZZ_TEXT(text) {
  char *words[] = {"cufft", (char *)text};
  static FILE *discarded;
  if (!discarded) discarded = freopen("/dev/null", "w", stdout);
  if (!setjmp(refused)) assert(!explain(1, words + 1));
  if (!setjmp(refused)) assert(!explain(2, words));
}
