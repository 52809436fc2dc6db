// Totals of live memory by the call stack that made it: when memory runs out, and at exit.
#pragma once
#include "tool/preload/incident/incidents.h"

// Call it before each allocation on the current device.
void note_first_use(CUdevice device);

// Completes the incident of a failed allocation, and posts it. It accepts NULL.
void post_failed_allocation(incident *failed, memory_request request);

// Memory that its context took with it was never freed by the program.
void note_leak(stack_id made_at, size_t bytes);
