// The host call stacks of launches and allocations, each kept once.
#pragma once
#include "tool/preload/real/call.h"
#include "tool/preload/records/lock.h"

typedef uint32_t stack_id; // 0 if unknown

// `hint` tells apart callers at the same depth, which only makes it faster.
stack_id current_stack(uintptr_t hint);

// Whether the call was made by one of NVIDIA's libraries, other than the runtime, for its own ends.
bool made_by_library(stack_id id);

bool is_cuda_code(uintptr_t address); // It is in the driver, the runtime or a library of NVIDIA's.

stack_index export_stack(incident *into, stack_id id);

// The same for return addresses that were unwound elsewhere, innermost first.
stack_index export_frames(incident *into, const uintptr_t *returns, int depth);
