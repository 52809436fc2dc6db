// Picks the launches that may have caused a fault.
#pragma once
#include "tool/preload/real/call.h"

void report_fault(CUresult status); // once a process
bool has_faulted(void);
bool dump_begun(void);
