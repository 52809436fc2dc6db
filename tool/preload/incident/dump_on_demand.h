// A dump of where a running kernel's threads are. It ends the context, so only a process that is
// about to die may ask for one.
#pragma once
#include <stdbool.h>

bool request_dump(void);            // Returns false if the driver does not listen.
bool wait_for_dump(double seconds); // Returns true once the dump is complete.
