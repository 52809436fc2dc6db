// The process's one guarding allocator, set up as the command line asked.
#pragma once
#include "tool/preload/guard/allocator.h"

guard_allocator *process_guards(void);
