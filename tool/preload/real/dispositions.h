// Catches a signal only while the program leaves it at its default, and hides that from the
// program.
#pragma once
#include <signal.h>
#include <stdbool.h>

typedef void signal_catcher(int number, siginfo_t *details, void *context);

void catch_while_default(int number, signal_catcher *catcher, int flags);
bool is_caught(int number); // It is false if the program handles or ignores the signal.

// These stand in for the C library's sigaction and signal. `real` is one of the forms of signal.
typedef sighandler_t signal_function(int number, sighandler_t handler);
int change_action(int number, const struct sigaction *action, struct sigaction *old);
sighandler_t change_handler(signal_function *real, int number, sighandler_t handler);

void restore_default(int number);
_Noreturn void die_of(int number);
