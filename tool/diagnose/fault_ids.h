// The ids of the findings about faulting launches, their arguments and host stacks.
#pragma once
#include "src/model/finding_ids.h"

// clang-format off
#define FAULT_FINDINGS(X) \
  X(faulting_launch, "The launch that faulted.") \
  X(several_launches, "Several streams were running, and the fault is in one of them.") \
  X(graph_kernel, "A kernel of the graph that faulted.") \
  X(graph_size, "How many kernels of that graph may be at fault.") \
  X(unseen_work, "The fault is in no launch that was running.") \
  X(not_followed, "Some launches could not be followed.") \
  X(too_many_stacks, "Some calls have no place, since the limit on call stacks was passed.") \
  X(no_dump, "Why the GPU's core dump could not be read.") \
  X(bad_argument, "An argument leads to memory that the kernel cannot reach.") \
  X(freed_argument, "An argument leads to memory that was freed before the launch.") \
  X(misaligned_argument, "An argument is not aligned for its type.") \
  X(outside_buffer, "The faulting address lies just outside a buffer.") \
  X(inside_freed, "The faulting address lies in freed memory.") \
  X(fault_address, "The faulting address, where it is near no buffer.") \
  X(thread_count, "How many threads the launch has.") \
  X(argument_allocation, "The length of an argument's buffer, and where it was allocated.") \
  X(launch_shared, "How much shared memory each block of the launch has.") \
  X(not_resident, "A cooperative grid has more blocks than the device holds at once.") \
  X(shrink_grid, "Launch fewer blocks.") \
  X(callers, "The calls that led to the line that heads the report.") \
  X(function, "The function and offset of a call that has no source line.") \
  X(no_debug_information, "Compile with -g.") \
  X(tail_call, "The compiler may have removed the innermost call from the stack.") \
  X(python_line, "How to get the line of a Python script.")
// clang-format on

enum { FAULT_FINDINGS(CUCHECK__ID_ROW) };
