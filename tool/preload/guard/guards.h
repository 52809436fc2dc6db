// Allocations that lie against an unmapped page, so that a kernel which leaves them faults.
#pragma once
#include "tool/preload/records/allocations.h"
#include "tool/preload/records/contexts.h"

// False if the allocation is better left to the driver: small ones may pad out a sixteenth of the
// device at most.
bool guard(allocation *wanted, const context *owner, size_t alignment);

// Maps physical memory between two guard pages; `into` gives its size, page size and device.
CUresult map_guarded(allocation *into, CUmemGenericAllocationHandle memory);
void unmap_guarded(const allocation *freed);

// Changed bytes beside an allocation, as offsets from its start.
typedef struct {
  long long first, last;
} slack_write;

int find_slack_writes(const allocation *guarded, slack_write found[2]); // Returns how many.

void set_peer_access(CUdevice reader, CUdevice holder, bool allowed);
size_t guard_padding(CUdevice device);
