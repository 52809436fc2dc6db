// Decides what the status of a call means: nothing, a fault, or a failure, and how certain a one.
#pragma once
#include "src/model/status.h"
#include "tool/preload/incident/held.h"

// Every handler passes its status through here. It returns an incident to complete and post, or
// NULL: after a success, a fault (which is reported here), a repeat or an echo. `stack` may be 0.
incident *judge(const driver_call *call, CUresult status, failure_kind kind, stack_id stack);

// The same for an allocation, and for a call that failed because of a range of memory.
incident *judge_allocation(const driver_call *call, CUresult status, stack_id stack,
                           memory_request request);
incident *judge_range(const driver_call *call, CUresult status, failure_kind kind, stack_id stack,
                      CUdeviceptr address, size_t bytes);

// Begins the incident of a mistake that the driver did not refuse, or returns NULL for a repeat.
// Its `stack` is set.
incident *begin_memory_finding(memory_finding_kind kind, stack_id stack);

// Handlers for calls of which any failure is the program's, and of which only a fault counts.
CUresult watch(driver_call *call);
CUresult watch_for_fault(driver_call *call);

void listen_to_driver_log(void); // Call it once the driver has started.
