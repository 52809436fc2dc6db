#include "tool/preload/real/dispositions.h"
#include "tool/preload/real/loader.h"

#include <dlfcn.h>
#include <stdatomic.h>
#include <unistd.h>

static struct sigaction catchers[NSIG];

static int real_sigaction(int number, const struct sigaction *action, struct sigaction *old) {
  static _Atomic(__typeof__(&sigaction)) real;
  if (!real) real = (__typeof__(&sigaction))real_dlsym()(RTLD_NEXT, "sigaction");
  return real(number, action, old);
}

// The lookup is not safe in a signal handler, from where sigaction may first be called.
__attribute__((constructor)) static void find_sigaction(void) {
  real_sigaction(SIGINT, NULL, NULL);
}

static bool is_catcher(int number, sighandler_t handler) {
  return handler != SIG_DFL && handler == catchers[number].sa_handler;
}

static void catch_if_default(int number) {
  struct sigaction old;
  if (catchers[number].sa_handler == SIG_DFL) return;
  if (real_sigaction(number, NULL, &old) || old.sa_handler != SIG_DFL) return;
  real_sigaction(number, &catchers[number], &old);
  if (old.sa_handler != SIG_DFL) real_sigaction(number, &old, NULL); // Another thread was quicker.
}

void catch_while_default(int number, signal_catcher *catcher, int flags) {
  catchers[number] = (struct sigaction){.sa_sigaction = catcher, .sa_flags = SA_SIGINFO | flags};
  catch_if_default(number);
}

bool is_caught(int number) {
  struct sigaction current;
  return !real_sigaction(number, NULL, &current) && is_catcher(number, current.sa_handler);
}

int change_action(int number, const struct sigaction *action, struct sigaction *old) {
  if (real_sigaction(number, action, old)) return -1;
  if (old && is_catcher(number, old->sa_handler)) *old = (struct sigaction){.sa_handler = SIG_DFL};
  if (action) catch_if_default(number);
  return 0;
}

sighandler_t change_handler(signal_function *real, int number, sighandler_t handler) {
  sighandler_t old = real(number, handler);
  if (old == SIG_ERR) return old;
  catch_if_default(number);
  return is_catcher(number, old) ? SIG_DFL : old;
}

void restore_default(int number) {
  real_sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
}

void die_of(int number) {
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, number);
  restore_default(number);
  pthread_sigmask(SIG_UNBLOCK, &only, NULL);
  for (;;)
    raise(number);
}
