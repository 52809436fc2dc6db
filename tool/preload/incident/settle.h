// The last look at a context before it goes.
#pragma once
#include "tool/preload/records/contexts.h"

// Waits for the context's work, and reports a fault or writes beside its allocations.
void settle(context *ending);
