// Prints a line when it is ready, and then how often SIGRTMIN arrived. That signal is queued, so two
// are never taken for one.
#include <signal.h>
#include <stdio.h>

int main(void) {
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, SIGRTMIN);
  sigprocmask(SIG_BLOCK, &only, NULL);
  puts("ready");
  fflush(stdout);

  const struct timespec quiet = {.tv_nsec = 500L * 1000 * 1000};
  int count = sigwaitinfo(&only, NULL) > 0;
  while (sigtimedwait(&only, NULL, &quiet) > 0) count++;
  printf("%d\n", count);
}
