// Times the launches that are running, and reports those that have run for too long. Only the
// thread that answers interruptions calls these.
#pragma once
#include <stdbool.h>

// Call it often, since a launch is timed from the first call that sees it. Returns whether one
// hangs.
bool time_launches(void);

void report_hang(void); // It leaves the context as it is.

// For a process that is dying. It calls `before_dump` if it goes on to a dump, which may be slow.
void report_fatal_hang(void (*before_dump)(void));
