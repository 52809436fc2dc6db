// The findings about failed calls and about memory.
#pragma once
#include "src/model/finding_ids.h"

// clang-format off
#define MEMORY_FINDINGS(X) \
  X(refused, "The driver refused the call, with its reason if it gave one.") \
  X(set_context, "Make a context current on this thread.") \
  X(perhaps_handled, "The failure may have been handled, and is shown because the program failed.") \
  X(noticed_by_check, "The check that failed because of this.") \
  X(clear_error, "Clear a failure that was handled, with cudaGetLastError.") \
  X(negative_size, "A size is a negative number that has wrapped.") \
  X(absurd_size, "A size is larger than any address space.") \
  X(widen_size, "Compute sizes in size_t.") \
  X(shortage, "What was asked for, and what the device had free.") \
  X(pinned_shortage, "Host memory could not be pinned.") \
  X(null_used, "The call that was given the NULL from a failed allocation.") \
  X(earlier_shortage, "An allocation failed earlier, and may have left this NULL.") \
  X(live_total, "The live memory that one call stack made.") \
  X(other_totals, "The live memory of the remaining call stacks.") \
  X(other_processes, "Other processes hold much of the device's memory.") \
  X(unaccounted_memory, "Much of the device's memory is in none of this process's allocations.") \
  X(list_processes, "List the processes that use the device.") \
  X(guard_padding, "The request would have fitted without cucheck's guards.") \
  X(double_free, "The allocation had been freed already.") \
  X(interior_free, "The pointer is not the start of its allocation.") \
  X(wrong_free, "That kind of memory is freed by another function.") \
  X(host_free, "The pointer is host memory that CUDA did not allocate.") \
  X(unknown_free, "The pointer is in no allocation.") \
  X(wrong_side, "A copy's direction does not match one of its pointers.") \
  X(direction, "The direction that would match the pointers.") \
  X(freed_pointer, "A copy or a set was given freed memory.") \
  X(stale_pointer, "The address is now the host's, but it was in an allocation that was freed.") \
  X(allocated, "Where a buffer was allocated.") \
  X(slack_written, "Bytes just outside an allocation were written.") \
  X(given_to, "A kernel that was given the allocation, with its threads against the length.") \
  X(more_kernels, "How many other launches were given the allocation.") \
  X(found_at_free, "The free at which the write was found.") \
  X(guard_start, "Guard the start of each allocation, so that the write faults.") \
  X(tighten, "Use a smaller alignment, so that the write faults.") \
  X(freed_pool_memory, "A launch was given memory that had gone back to its pool.") \
  X(free_later, "Free the memory after its last use.") \
  X(kept_dump, "Where the core dump was kept.") \
  X(late_check, "A check stopped the program on a failure that was reported earlier.") \
  X(repeats, "How often a reported failure happened again.") \
  X(echoes, "How many later calls failed because of a reported failure.") \
  X(forgotten, "Too many failures that the program may handle were open at once.") \
  X(not_shown, "How many different failures were past the limit on reports.") \
  X(unguarded, "How many allocations had no guard, and why.") \
  X(no_leaks, "The process freed all that it allocated.")
// clang-format on

enum { MEMORY_FINDINGS(CUCHECK__ID_ROW) };
