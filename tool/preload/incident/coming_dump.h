// The driver takes seconds to gather the dump of a large fault, and meanwhile every call answers as
// if the kernel were still running. The only sign is that one of the driver's own threads is busy.
#pragma once
#include <stdbool.h>

// Whether a dump has begun, or may be on its way. The driver's threads run the program's host
// functions too, so they are believed only for a minute after `first_asked`.
bool is_dump_coming(double first_asked);

// Waits for a dump that is on its way, and returns whether one has begun.
bool await_coming_dump(void);
