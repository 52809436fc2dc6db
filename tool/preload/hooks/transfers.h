// What all copies and sets share, once each is reduced to the ranges that it touches.
#pragma once
#include "tool/preload/real/call.h"

typedef struct {
  CUdeviceptr address;
  size_t bytes; // From its first byte to its last. It is 0 for an array, and for a set's source.
  memory_side side;
} transfer_range;

typedef struct {
  transfer_range destination, source;
} transfer;

// The copy or set that this thread is in, or NULL. A signal handler may call it.
const transfer *current_transfer(void);

// The driver would refuse the transfer, but does not know the bounds of a guarded allocation.
bool must_refuse(const transfer *ranges);

// Returns a range that is freed, too long or no memory at all, or else NULL.
const transfer_range *find_bad_range(const transfer *ranges);

// Passes the call on, unless the transfer must be refused.
CUresult attempt_transfer(const driver_call *call, const transfer *ranges);

// Reports a failure, and returns the status.
CUresult judge_transfer(const driver_call *call, CUresult status, const transfer *ranges);

// The driver copies its own allocations between devices that have no peer access, but not mappings
// such as guarded memory. This makes a copy that was refused for that reason in the way that needs
// no access. `stream` is NULL for a copy that blocks.
CUresult retry_between_devices(const driver_call *call, CUresult status, const transfer *ranges,
                               CUDA_MEMCPY3D_PEER *copy, CUstream stream);

// The same for a set, which is made again in the context that owns the memory.
CUresult retry_on_own_device(const driver_call *call, CUresult status, const transfer *ranges);

// `rows` rows of `width` bytes, `pitch` apart.
transfer_range range_of_rows(CUdeviceptr start, memory_side side, size_t width, size_t rows,
                             size_t pitch);
