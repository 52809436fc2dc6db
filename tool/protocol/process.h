// What is known of the watched process as a whole.
#pragma once
#include <stdatomic.h>
#include <stdbool.h>

typedef enum { OLD_DRIVER, DUMPS_UNAVAILABLE, STILL_RUNNING } process_finding_kind;

// The facts of a PROCESS_FINDING.
typedef struct {
  process_finding_kind kind;
} process_finding;

// This subject's part of the mailbox.
typedef struct {
  bool dumps; // The driver writes a core dump when a kernel faults.

  atomic_bool started;         // Some process has started CUDA.
  atomic_int start_failure;    // The status with which a process failed to, or 0.
  atomic_bool launches_unseen; // A driver handed out functions that could not be recognised.
} process_mailbox;
