// Allocations that lie against an unmapped page, so that a kernel which leaves them faults. The
// allocator returns what it finds and reports nothing. Any thread may call it.
#pragma once
#include "tool/preload/guard/sampling.h"
#include "tool/preload/guard/slack.h"

#include <pthread.h>

enum {
  GUARDED_DEVICES = 64,
  GUARDED_SITES = 1 << 15,
  QUARANTINE_LENGTH = 1 << 14,
  PADDING_SHARE = 100, // padding takes at most this fraction of a device,
  RESERVE_SHARE = 32   // and none is added once less than this fraction is free
};

typedef struct {
  CUdeviceptr start;
  size_t size;
} reservation;

// Set the first three members and the lock, and leave the others zero.
typedef struct {
  const guard_driver *driver;
  bool at_start;   // the allocation's start meets the unmapped page, and not its end
  bool everything; // neither sampling nor PADDING_SHARE applies

  atomic_uint_least64_t serials;
  atomic_size_t padding[GUARDED_DEVICES];
  atomic_uint_least64_t peers[GUARDED_DEVICES]; // a bit for each other device that may reach it
  allocation_site sites[GUARDED_SITES];

  // A freed range stays reserved for a long while, so that a stale pointer faults instead of
  // reaching a new buffer.
  pthread_mutex_t quarantine_lock;
  reservation quarantine[QUARANTINE_LENGTH];
  size_t oldest_quarantined, quarantined_count, quarantined_bytes;
} guard_allocator;

typedef struct {
  size_t size;      // not 0
  size_t alignment; // a power of two, at most a page
  CUdevice device;  // the current context's
  uint32_t site;    // the same number for the same call stack
} guard_request;

typedef enum { GUARDED, SAMPLED_OUT, NO_ROOM, DRIVER_REFUSED } guard_outcome;

// Unless the outcome is GUARDED, nothing has changed and the allocation is the driver's to make.
guard_outcome allocate_guarded(guard_allocator *allocator, guard_request request,
                               guarded_range *range);

// Waits as the driver's own free does. If that fails, the allocation stays.
CUresult free_guarded(guard_allocator *allocator, const guarded_range *range, slack_state *slack);

// For a range whose context has ended, or that was imported.
void discard_guarded(guard_allocator *allocator, const guarded_range *range);

// Maps physical memory between two unmapped pages, and gives up the handle whatever happens. The
// range gives `mapped`, `page` and `device`, and gets `mapping`.
CUresult map_guarded(guard_allocator *allocator, CUmemGenericAllocationHandle memory,
                     guarded_range *range);

// Peer access covers only the driver's own allocations. The first function settles it for the
// ranges to come; the second has to be called for each that exists.
void set_peer_access(guard_allocator *allocator, CUdevice holder, CUdevice reader, bool allowed);
CUresult update_access(guard_allocator *allocator, const guarded_range *range, CUdevice reader);
bool can_reach(const guard_allocator *allocator, CUdevice holder, CUdevice reader);

size_t guard_padding(const guard_allocator *allocator, CUdevice device);
