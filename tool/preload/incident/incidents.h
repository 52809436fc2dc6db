// Posts incidents to the command, and decides which failed calls deserve one.
#pragma once
#include "tool/preload/records/stacks.h"
#include "src/status.h"

incident *begin_incident(incident_kind kind, CUresult status); // NULL if the mailbox is full
void post(incident *complete);                                 // takes NULL
void name_device(incident *into);

// Every handler passes its status through here. Returns an incident to complete and post, or NULL:
// after a success, a fault (which is reported here), an expected status, or any failure but the
// first. `stack` may be 0.
incident *judge(const driver_call *made, CUresult status, incident_kind kind, stack_id stack);

typedef struct {
  size_t size;
  memory_kind kind;
  const void *result; // where the caller wants the address
} memory_request;

// A program that ran out of memory, tried again and got it, has handled the failure. Call it after
// `judge`.
void note_request(memory_request made, stack_id stack, CUresult status);
