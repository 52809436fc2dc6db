// The life of a failure: it is reported, counted or held, and then the thread's checks may join it
// or allow it.
#pragma once
#include "tool/preload/incident/held.h"

// Returns an incident to complete and post, or NULL if the failure needs no report of its own.
// `request` is NULL unless it is an allocation.
incident *begin_failure(const failure_record *happened, showing when,
                        const memory_request *request);

// The same for a certain failure that no check can see.
incident *count_and_begin(const failure_record *happened);

// Call it for each call that succeeds. `stack` may be 0.
void note_success(failure_kind kind, stack_id stack);

// Returns whether the command's report covers this failing check, which then becomes part of it.
bool take_check(check_facts *check);

// CUCHECK_ALLOW announces a status before its expression, and status 0 after it.
void expect_failure(int library, int status);
void allow_latest_failure(void);
