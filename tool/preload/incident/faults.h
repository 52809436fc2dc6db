// Posts a kernel's fault, once for each process.
#pragma once
#include "tool/preload/real/call.h"

void report_fault(CUresult status);           // The call that this thread is in has noticed it.
void report_unnoticed_fault(CUresult status); // No call of the program's has.
bool has_faulted(void);
