// The C library's ways to set a signal's handler. Through them the program never sees the
// stand-in's.
#include "tool/preload/real/call.h"
#include "tool/preload/real/dispositions.h"
#include "tool/preload/real/loader.h"

#include <dlfcn.h>

EXPORTED int sigaction(int number, const struct sigaction *action, struct sigaction *old) {
  return change_action(number, action, old);
}

#define STAND_IN_FOR_SIGNAL(name) \
  static signal_function *real_##name; \
  __attribute__((constructor)) static void find_##name(void) { \
    real_##name = (signal_function *)real_dlsym()(RTLD_NEXT, #name); \
  } \
  EXPORTED sighandler_t name(int number, sighandler_t handler) { \
    if (!real_##name) find_##name(); /* Another library's constructor may run first. */ \
    return change_handler(real_##name, number, handler); \
  }

STAND_IN_FOR_SIGNAL(signal)
STAND_IN_FOR_SIGNAL(__sysv_signal) // It is what `signal` means in strict ISO C.
