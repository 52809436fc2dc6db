// What is known of addresses and allocations, and how allocations are guarded.
#pragma once
#include "src/model/pointer.h"
#include "tool/protocol/stacks.h"

#include <stdatomic.h>
#include <stdbool.h>

typedef enum { DEVICE_MEMORY, POOL_MEMORY, MANAGED_MEMORY, PINNED_MEMORY } memory_kind;

typedef struct {
  cucheck__pointer pointer; // base and size are also set for a freed allocation
  bool recorded, freed;
  bool ends_argument; // freed, but also the end of an allocation that another argument points into
  memory_kind kind;
  stack_index allocated_at, freed_at;
} memory_facts;

// The facts of a MEMORY_FINDING.
typedef struct {
  enum { SLACK_WRITTEN } kind;
  memory_facts allocation;
  long long first_changed, last_changed; // As offsets from the allocation's start.
} memory_finding;

// cudaMalloc promises 256 bytes and gives 512, on which textures over linear memory depend.
enum { TEXTURE_ALIGNMENT = 512 };

typedef enum { GUARD_NOTHING, GUARD_END, GUARD_START } guard_side;

// This subject's part of the mailbox.
typedef struct {
  guard_side guard;
  size_t alignment;
  atomic_ullong unguarded_count, unguarded_bytes;
} memory_mailbox;
