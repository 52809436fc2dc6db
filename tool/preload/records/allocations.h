// The record of live allocations, and of the latest frees.
#pragma once
#include "tool/preload/records/stacks.h"

typedef struct {
  CUdeviceptr base;
  size_t size;
  memory_kind kind;
  CUcontext context;
  CUdevice device;
  stack_id allocated_at, freed_at;
  uint64_t freed_after; // the launch count at the free

  // Only for a guarded allocation: `mapped` bytes at `mapping`, with `page` unmapped bytes on
  // either side.
  CUdeviceptr mapping, twin; // one that another process exported has no twin
  size_t mapped, page;
} allocation;

static inline bool is_inside(const allocation *outer, CUdeviceptr address) {
  return address - outer->base < outer->size;
}

bool record_allocation(const allocation *made);

// These copy the record out. A guarded allocation is also found by an address in its slack or guard
// pages.
bool find_allocation(CUdeviceptr address, allocation *found);
bool take_allocation(CUdeviceptr base, allocation *taken);
allocation *list_allocations(size_t *count); // the caller frees it

void record_free(allocation freed, stack_id at);

// What `address` was when launch number `as_of` was made; UINT64_MAX means now.
memory_facts describe_memory(incident *into, CUdeviceptr address, uint64_t as_of);
