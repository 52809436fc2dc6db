// Allocations that lie against an unmapped page, so that a kernel which leaves them faults.
#pragma once
#include "tool/preload/records/allocations.h"
#include "tool/preload/records/contexts.h"

// False if the allocation is better left to the driver: small ones may pad out a sixteenth of the
// device at most.
bool guard(allocation *wanted, const context *owner, size_t alignment);
CUresult free_guarded(const allocation *freed, stack_id at);

// Maps physical memory between two guard pages; `into` gives its size, page size and device.
CUresult map_guarded(allocation *into, CUmemGenericAllocationHandle memory);
void unmap_guarded(const allocation *freed);

void check_slack_in(CUcontext owner);
size_t guard_padding(CUdevice device);
