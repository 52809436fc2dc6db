// Totals of live memory by the call stack that made it: when memory runs out, and at exit.
#pragma once
#include "tool/preload/incident/incidents.h"

// Call it before each allocation on the current device.
void note_first_use(CUdevice device);

// Judges the status of an allocation, reports any failure, and returns that status.
CUresult conclude_allocation(const driver_call *call, CUresult status, stack_id stack, size_t size,
                             memory_kind kind);

// Memory that its context took with it was never freed by the program.
void note_leak(stack_id made_at, size_t bytes);
