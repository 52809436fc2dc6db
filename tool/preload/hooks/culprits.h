// Which argument of a hooked call made the driver crash.
#pragma once
#include "tool/preload/real/call.h"

// Completes the facts from the call that this thread is in, if there is one.
void find_culprit(crash_facts *crash);
