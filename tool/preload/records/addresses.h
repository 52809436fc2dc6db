// What an address is, for an incident.
#pragma once
#include "tool/preload/records/allocations.h"

// From the records alone, with no call to the driver.
memory_facts recall_memory(incident *into, CUdeviceptr address);

// From the records and the driver. With `as_of` the address is an argument of the launch of that
// number, which may be an end pointer, and memory freed later is not freed. UINT64_MAX means now.
memory_facts describe_memory(incident *into, CUdeviceptr address, uint64_t as_of);

// Whether the host can read that address. A signal handler may ask.
bool is_host_memory(CUdeviceptr address);

// Whether a pool has taken that address back and not handed it out again.
bool is_freed_pool_memory(CUdeviceptr address, allocation *freed);

// `address` is the one that the facts are about.
memory_facts export_allocation(incident *into, const allocation *recorded, CUdeviceptr address);
