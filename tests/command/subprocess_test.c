#include "tests/support/support.h"
#include "tool/symbols/subprocess.h"

#include <signal.h>
#include <stdlib.h>

Test(subprocesses, give_their_output_only_if_they_succeed) {
  char *text = output_of((const char *[]){"printf", "%s", "$HOME; two", NULL});
  cr_expect_str_eq(text, "$HOME; two");
  free(text);
  cr_expect_null(output_of((const char *[]){"sh", "-c", "echo half; exit 1", NULL}));
  cr_expect_null(output_of((const char *[]){"no-such-tool", NULL}));
}

Test(subprocesses, do_not_inherit_blocked_signals) {
  sigset_t blocked;
  sigemptyset(&blocked);
  sigaddset(&blocked, SIGINT);
  sigprocmask(SIG_BLOCK, &blocked, NULL);
  char *mask = output_of((const char *[]){"grep", "SigBlk", "/proc/self/status", NULL});
  expect_match(mask, "^SigBlk:\t0+\n$");
  free(mask);
}

Test(subprocesses, lead_their_own_group) {
  char *stat = output_of((const char *[]){"awk", "{ print $1 == $5 }", "/proc/self/stat", NULL});
  cr_expect_str_eq(stat, "1\n");
  free(stat);
}
