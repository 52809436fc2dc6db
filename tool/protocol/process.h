// What is known of the watched process as a whole.
#pragma once
#include <stdbool.h>

// The facts of a PROCESS_FINDING.
typedef struct {
  enum { DUMPS_UNAVAILABLE, STILL_RUNNING } kind;
} process_finding;

// This subject's part of the mailbox.
typedef struct {
  bool dumps; // The driver writes a core dump when a kernel faults.
} process_mailbox;
