// The ids of findings about device code.
#pragma once
#include "src/model/finding_ids.h"

// clang-format off
#define DEVICE_FINDINGS(X) \
  X(illegal_address, "Device code used an address that is not mapped for it.") \
  X(out_of_range, "An address lay outside its memory, such as shared or local memory.") \
  X(misaligned, "An address was not a multiple of the size of the access.") \
  X(address_space, "An instruction was given a kind of memory that it cannot use.") \
  X(absent_block, "A block used another of its cluster that was not running.") \
  X(invalid_jump, "Device code jumped to an address that holds no code.") \
  X(illegal_instruction, "The GPU refused an instruction.") \
  X(stack_overflow, "A thread ran out of stack.") \
  X(stack_canary, "A thread's stack was overwritten.") \
  X(assert, "An assert failed in device code.") \
  X(trap, "Device code called __trap, or a guard did.") \
  X(exception, "The GPU raised an exception of another kind.") \
  X(null_address, "The faulting address was NULL, or a little past it.") \
  X(misaligned_address, "The address that was misaligned.") \
  X(shared_offset, "How far into shared memory the access was.") \
  X(inlined, "Where the faulting device function was inlined.") \
  X(called_from, "Where the faulting device function was called.") \
  X(library_line, "The line of device code, where none of it is your own.") \
  X(thread, "The block and the thread, or the warp, that faulted.") \
  X(device_launch, "The kernel was launched by another kernel, with this shape.") \
  X(device_heap, "The kernel allocates memory itself, and may have been given NULL.") \
  X(raise_stack, "Bound the recursion, or raise the stack's limit.") \
  X(no_line_information, "Compile with -lineinfo for the line of device code.") \
  X(no_disassembly, "nvdisasm is needed for the kind of access and its address.")
// clang-format on

enum { DEVICE_FINDINGS(CUCHECK__ID_ROW) };
