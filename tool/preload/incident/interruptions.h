// Answers Ctrl-C, SIGTERM and the command's timeout with a report, if a launch hangs.
#pragma once
#include <stdbool.h>

void watch_for_interruptions(void);

// Whether an interruption has been answered, and the launch still hangs. Waiting for it is no use.
bool is_hang_reported(void);
