// A pool keeps freed memory mapped, so a kernel that uses it does not fault.
#pragma once
#include "tool/preload/records/launches.h"

// Reports a launch that is given such a pointer, and returns whether it was.
bool check_pool_arguments(const launch *about_to_run);

// Call it when a stream is made to wait for the host, or for a value in memory.
void note_stream_gate(void);
