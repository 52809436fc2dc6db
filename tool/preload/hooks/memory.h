#pragma once
#include "tool/preload/records/stacks.h"

// Records the frees that the end of a context implies.
void free_allocations_of(CUcontext destroyed, stack_id at);
