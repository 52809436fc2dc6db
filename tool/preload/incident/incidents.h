// Decides which failed calls deserve an incident.
#pragma once
#include "tool/preload/incident/post.h"
#include "src/model/status.h"

// Every handler passes its status through here. Returns an incident to complete and post, or NULL:
// after a success, a fault (which is reported here), an expected status, or any failure but the
// first. `stack` may be 0.
incident *judge(const driver_call *call, CUresult status, failure_kind kind, stack_id stack);
void post_failed_call(incident *complete); // It accepts NULL.

// Handlers for calls of which any failure is the program's, and of which only a fault counts.
CUresult watch(driver_call *call);
CUresult watch_for_fault(driver_call *call);

void listen_to_driver_log(void); // Call it once the driver has started.

typedef struct {
  size_t size;
  memory_kind kind;
  const void *result; // where the caller wants the address
} memory_request;

// A program that ran out of memory, tried again and got it, has handled the failure. Call it after
// `judge`.
void note_request(memory_request made, stack_id stack, CUresult status);
