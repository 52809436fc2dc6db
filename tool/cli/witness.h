// A signal does not say whether it was sent to one process or to its whole group. The witness is an
// idle process in the group: what reached it as well has already reached the program.
#pragma once
#include <stdbool.h>

// The witness inherits the caller's blocked signals. `last_word` is the last of main's arguments.
void start_witness(char *last_word);
void stop_witness(void);

// Ask once for each signal that is received, since asking makes the witness forget it.
bool was_sent_to_group(int signal_number);
