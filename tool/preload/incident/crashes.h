// Reports a segmentation fault that concerns CUDA, and then lets the process die of it.
#pragma once
#include "tool/protocol/process.h"

// It runs on the thread that crashed, and adds what is known of the CUDA call that it was in.
typedef void call_examiner(crash_facts *crash);

void watch_for_crashes(call_examiner *examine);
