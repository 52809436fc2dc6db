#include "tool/preload/guard/allocator.h"

static const size_t QUARANTINE_BYTES = (size_t)1 << 42;

static bool is_tracked(CUdevice device) { return device >= 0 && device < GUARDED_DEVICES; }

static uint64_t bit_of(CUdevice device) { return (uint64_t)1 << device; }

size_t guard_padding(const guard_allocator *allocator, CUdevice device) {
  return is_tracked(device) ? allocator->padding[device] : 0;
}

bool can_reach(const guard_allocator *allocator, CUdevice holder, CUdevice reader) {
  if (holder == reader) return true;
  return is_tracked(holder) && is_tracked(reader) && allocator->peers[holder] & bit_of(reader);
}

void set_peer_access(guard_allocator *allocator, CUdevice holder, CUdevice reader, bool allowed) {
  if (!is_tracked(holder) || !is_tracked(reader)) return;
  if (allowed)
    allocator->peers[holder] |= bit_of(reader);
  else
    allocator->peers[holder] &= ~bit_of(reader);
}

CUresult update_access(guard_allocator *allocator, const guarded_range *range, CUdevice reader) {
  return allocator->driver->set_access(range->mapping, range->mapped, reader,
                                       can_reach(allocator, range->device, reader));
}

static reservation reservation_of(const guarded_range *range) {
  return (reservation){range->mapping - range->page, range->mapped + 2 * range->page};
}

static void undo_mapping(const guard_driver *driver, const guarded_range *range) {
  reservation reserved = reservation_of(range);
  driver->unmap(range->mapping, range->mapped);
  driver->unreserve(reserved.start, reserved.size);
}

static CUresult reserve_and_map(const guard_driver *driver, CUmemGenericAllocationHandle memory,
                                guarded_range *range) {
  reservation reserved = reservation_of(range);
  CUresult status = driver->reserve(&reserved.start, reserved.size);
  if (status) return status;
  range->mapping = reserved.start + range->page;
  status = driver->map(range->mapping, range->mapped, memory);
  if (status) driver->unreserve(reserved.start, reserved.size);
  return status;
}

CUresult map_guarded(guard_allocator *allocator, CUmemGenericAllocationHandle memory,
                     guarded_range *range) {
  CUresult status = reserve_and_map(allocator->driver, memory, range);
  allocator->driver->release(memory); // A mapping keeps its memory alive.
  if (status) return status;
  for (CUdevice reader = 0; !status && reader < GUARDED_DEVICES; reader++)
    if (can_reach(allocator, range->device, reader))
      status = update_access(allocator, range, reader);
  if (status) undo_mapping(allocator->driver, range);
  return status;
}

// The driver would have put other allocations there.
static size_t padding_of(const guarded_range *range) { return range->mapped - range->size; }

// Samples may use only half of the padding, which leaves room for call stacks that are yet to come.
static size_t padding_limit(const guard_allocator *allocator, const device_memory *memory,
                            sampling_choice choice) {
  size_t share = memory->total / PADDING_SHARE;
  if (allocator->everything) return memory->total;
  return choice == AMONG_THE_FIRST ? share : share / 2;
}

static bool claim_padding(guard_allocator *allocator, const guarded_range *range,
                          const device_memory *memory, sampling_choice choice) {
  atomic_size_t *claimed = &allocator->padding[range->device];
  size_t padding = padding_of(range);
  size_t tokens = range->page; // The driver may take a page to hold them.
  if (!padding) return true;
  if (memory->free < range->mapped + memory->total / RESERVE_SHARE) return false;
  for (size_t before = *claimed;;) {
    if (before + padding + tokens > padding_limit(allocator, memory, choice)) return false;
    if (atomic_compare_exchange_weak(claimed, &before, before + padding)) return true;
  }
}

static CUresult map_and_fill(guard_allocator *allocator, size_t alignment, guarded_range *range) {
  CUmemGenericAllocationHandle memory = 0;
  CUresult status = allocator->driver->create(&memory, range->mapped, range->device);
  if (!status) status = map_guarded(allocator, memory, range);
  if (status) return status;
  size_t spare = range->mapped - range->size;
  range->base = range->mapping + (allocator->at_start ? 0 : spare - spare % alignment);
  status = fill_slack(allocator->driver, range);
  if (status) undo_mapping(allocator->driver, range);
  return status;
}

static CUresult build(guard_allocator *allocator, size_t alignment, guarded_range *range) {
  CUresult status = allocator->driver->allocate_token(&range->token);
  if (status) return status;
  status = map_and_fill(allocator, alignment, range);
  if (status) allocator->driver->free_token(range->token);
  return status;
}

guard_outcome allocate_guarded(guard_allocator *allocator, guard_request request,
                               guarded_range *range) {
  allocation_site *site = &allocator->sites[request.site % GUARDED_SITES];
  sampling_choice choice = sample_allocation(site, request.size);
  if (choice == NOT_SAMPLED && !allocator->everything) return SAMPLED_OUT;

  device_memory memory;
  if (!is_tracked(request.device) || allocator->driver->measure(request.device, &memory))
    return DRIVER_REFUSED;
  if (request.size > memory.free) return NO_ROOM;
  guarded_range planned = {
      .size = request.size,
      .mapped = (request.size + memory.page - 1) / memory.page * memory.page,
      .page = memory.page,
      .device = request.device,
      .serial = ++allocator->serials,
  };
  if (!claim_padding(allocator, &planned, &memory, choice)) return NO_ROOM;

  CUresult status = build(allocator, request.alignment, &planned);
  if (status) {
    allocator->padding[planned.device] -= padding_of(&planned);
    return status == CUDA_ERROR_OUT_OF_MEMORY ? NO_ROOM : DRIVER_REFUSED;
  }
  *range = planned;
  return GUARDED;
}

// Returns false, with the oldest reservation taken out instead, if the quarantine is full.
static bool enter_quarantine(guard_allocator *allocator, reservation newest, reservation *oldest) {
  pthread_mutex_lock(&allocator->quarantine_lock);
  bool full = allocator->quarantined_count == QUARANTINE_LENGTH ||
              allocator->quarantined_bytes > QUARANTINE_BYTES;
  if (full) {
    *oldest = allocator->quarantine[allocator->oldest_quarantined++ % QUARANTINE_LENGTH];
    allocator->quarantined_count--;
    allocator->quarantined_bytes -= oldest->size;
  } else {
    size_t end = allocator->oldest_quarantined + allocator->quarantined_count++;
    allocator->quarantine[end % QUARANTINE_LENGTH] = newest;
    allocator->quarantined_bytes += newest.size;
  }
  pthread_mutex_unlock(&allocator->quarantine_lock);
  return !full;
}

void discard_guarded(guard_allocator *allocator, const guarded_range *range) {
  reservation oldest;
  allocator->driver->unmap(range->mapping, range->mapped);
  if (range->token) allocator->padding[range->device] -= padding_of(range);
  while (!enter_quarantine(allocator, reservation_of(range), &oldest))
    allocator->driver->unreserve(oldest.start, oldest.size);
}

CUresult free_guarded(guard_allocator *allocator, const guarded_range *range, slack_state *slack) {
  CUresult status = allocator->driver->free_token(range->token);
  if (status) return status;
  *slack = inspect_slack(allocator->driver, range);
  discard_guarded(allocator, range);
  return CUDA_SUCCESS;
}
