// What is known of addresses and allocations, and how allocations are guarded.
#pragma once
#include "src/model/pointer.h"
#include "tool/protocol/stacks.h"

#include <stdatomic.h>
#include <stdbool.h>

typedef enum { DEVICE_MEMORY, POOL_MEMORY, MANAGED_MEMORY, PINNED_MEMORY } memory_kind;

// For host memory: the freed allocation that used to have its address.
typedef struct {
  bool existed;
  stack_index allocated_at, freed_at;
} former_allocation;

typedef struct {
  cucheck__pointer pointer; // base and size are also set for a freed allocation
  bool recorded, freed;
  memory_kind kind;
  stack_index allocated_at, freed_at;
  former_allocation former;
} memory_facts;

enum { MOST_TOTALS = 16 };

// Live memory that one call stack made.
typedef struct {
  stack_index stack;
  size_t bytes, count;
} memory_total;

typedef struct {
  memory_total largest[MOST_TOTALS]; // Those that are not in use have a count of 0.
  memory_total all;
} memory_totals;

typedef enum { SLACK_WRITTEN, FREED_POOL_ARGUMENT, LEAKED_MEMORY } memory_finding_kind;

// The facts of a MEMORY_FINDING. The incident's launches are those that were given the allocation.
typedef struct {
  memory_finding_kind kind;
  memory_facts allocation;
  long long first_changed, last_changed; // As offsets from the allocation's start.
  int launches_left_out;
  int parameter; // The one that held the freed pointer.
  memory_totals leaks;
} memory_finding;

// cudaMalloc promises 256 bytes and gives 512, on which textures over linear memory depend.
enum { TEXTURE_ALIGNMENT = 512 };

typedef enum { GUARD_NOTHING, GUARD_END, GUARD_START } guard_side;

// This subject's part of the mailbox.
typedef struct {
  guard_side guard;
  size_t alignment;
  bool guard_all, leaks;

  // The allocations that could have been guarded, by what became of them.
  atomic_ullong guarded, sampled_out, without_room, refused;
} memory_mailbox;
