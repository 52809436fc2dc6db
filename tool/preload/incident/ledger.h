// The different failures of this process. It tells a new one from a repeat, and from an echo, which
// is a call that failed only because an earlier one had.
#pragma once
#include "tool/preload/incident/post.h"

typedef struct {
  incident_kind kind;
  int status;
  stack_id stack; // These three tell failures apart. The rest is evidence of an echo.

  const char *call; // The driver's function, or NULL.
  bool in_library;
  bool has_bad_range; // The range below is what was wrong with the call.
  CUdeviceptr address;
  size_t bytes;
  bool during_capture;
} failure_record;

// Counts one occurrence. It returns true if a report is needed, and `file_report` must follow.
// `cause`, unless it is NULL, is an earlier failure of which this one is known to be an echo.
bool count_failure(const failure_record *happened, const failure_record *cause);
void file_report(const failure_record *happened,
                 incident *begun); // `begun` is NULL if it was lost.

// Takes one occurrence back, and withdraws the report if that was the only one.
void uncount_failure(const failure_record *happened);

// Finds the report that stands for a counted failure, which is its cause's if it is an echo.
bool find_report(const failure_record *happened, receipt *report, bool *is_echo);
