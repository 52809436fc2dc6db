// The record of live allocations, and of the latest frees. It has a lock of its own, which is never
// held across a call to the driver.
#pragma once
#include "tool/preload/records/guarded_range.h"
#include "tool/preload/records/stacks.h"

typedef struct {
  stack_id at;
  uint64_t after_launches; // the launch count then
  CUstream stream;         // NULL unless it was freed in a stream's order
  pthread_t thread;
} free_facts;

typedef struct {
  CUdeviceptr base;
  size_t size;
  memory_kind kind;
  CUcontext context;
  CUdevice device;
  stack_id allocated_at;
  guarded_range guard;
  bool freed;
  free_facts free;
} allocation;

static inline bool is_inside(const allocation *outer, CUdeviceptr address) {
  return address - outer->base < outer->size;
}

static inline bool is_guarded(const allocation *recorded) { return recorded->guard.mapping; }

// It is guarded, and not merely opened from another process.
static inline bool is_own_guarded(const allocation *recorded) { return recorded->guard.token; }

static inline bool is_imported(const allocation *recorded) {
  return is_guarded(recorded) && !is_own_guarded(recorded);
}

// Replaces every record that it overlaps, and returns false if there is no room.
bool record_allocation(const allocation *made);

// Marks the live allocation that starts at `base` as freed, and copies it out as it was. Call it
// before the driver frees it, since another thread may then be given the address. If the driver
// refuses, record the copy again.
bool record_free(CUdeviceptr base, free_facts how, allocation *was);

// These copy a record out. A guarded allocation is also found by its slack and its unmapped pages.
bool find_allocation(CUdeviceptr address, allocation *found); // It is live.
bool find_record(CUdeviceptr address, allocation *found);     // It is live or freed.

// Returns the live allocations in an array that the caller frees.
allocation *list_allocations(size_t *count);

// These two take no lock, and spare most launches a search.
bool any_pool_memory_is_freed(void);
bool is_near_freed_pool_memory(CUdeviceptr address);

void forget_freed_pool_memory(void);
