// The ids of findings and notes about hangs, host crashes and the run as a whole.
#pragma once
#include "src/model/finding_ids.h"

// clang-format off
#define PROCESS_FINDINGS(X) \
  X(hanging_launch, "A launch that had not finished when the program was interrupted.") \
  X(more_hanging, "How many other launches had not finished.") \
  X(threads_at, "A line of device code, and how many threads were there.") \
  X(more_places, "How many other lines had threads.") \
  X(no_threads, "Why the lines of a hanging kernel's threads are not known.") \
  X(left_running, "The program handles the signal, so its work was left alone.") \
  X(get_threads, "How to get the lines of a hanging kernel's threads.") \
  X(slow_dump, "A launch has not finished, and the dump of its threads is taking a while.") \
  X(host_touched_device, "Host code touched device memory.") \
  X(host_touched_freed, "Host code touched CUDA's memory after it was freed.") \
  X(copy_instead, "How the host can get at device memory.") \
  X(crashed_in_call, "The program crashed inside a CUDA call.") \
  X(short_host_array, "The host's side of a copy is shorter than the copy, or is not memory.") \
  X(bad_host_pointer, "An argument that must point to host memory does not.") \
  X(bad_kernel_argument, "An entry in a launch's array of arguments is not a host address.") \
  X(python_crash_line, "How to get the line of a Python script that crashed.") \
  X(trace, "Run the program under `cucheck trace`, which needs no core dumps.") \
  X(no_cuda_call, "No CUDA call was seen, so nothing was checked.") \
  X(cuda_did_not_start, "CUDA could not start, so nothing was checked.") \
  X(unknown_driver, "The driver's functions could not be recognised, so calls went unchecked.") \
  X(outlived, "A process that uses CUDA outlives the program, and is no longer checked.") \
  X(timeout, "The timeout has passed, and the program gets SIGTERM.") \
  X(killed, "The program outlasted the timeout's SIGTERM, and is killed.") \
  X(no_log_file, "The log file could not be written, so the report is on standard error.")
// clang-format on

enum { PROCESS_FINDINGS(CUCHECK__ID_ROW) };
