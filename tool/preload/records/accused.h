// Calls to cuBLAS and cuFFT that have been reported as wrong before they ran. What follows from
// them needs no second report.
#pragma once
#include "tool/preload/real/threads.h"

#include <stdint.h>

// It is true while this thread is inside such a call, and may be read in a signal handler.
extern THREAD_OWN bool inside_accused_call;

// An allocation, by its base, past whose end such a call goes.
void note_overrun(uintptr_t base);
bool is_overrun_reported(uintptr_t base);
