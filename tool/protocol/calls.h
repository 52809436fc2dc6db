// What is known of a call that the driver refused.
#pragma once
#include "tool/protocol/memory.h"

typedef enum { EITHER_SIDE, HOST_SIDE, DEVICE_SIDE } memory_side;

typedef struct {
  memory_facts memory;
  memory_side expected;
  size_t bytes; // 0 if the call has no such operand
} operand_facts;

typedef enum {
  OTHER_FAILURE,
  FAILED_ALLOCATION,
  FAILED_FREE,
  FAILED_COPY,
  FAILED_LAUNCH
} failure_kind;

// What had become of the memory when an allocation failed.
typedef struct {
  size_t free, total;
  size_t used_before; // What was in use when this process first allocated.
  size_t guard_padding;
  memory_totals live;
} shortage_facts;

// The facts of a FAILED_CALL.
typedef struct {
  failure_kind kind;
  bool by_driver_api; // The program called the driver itself.
  bool in_library;    // One of NVIDIA's libraries made the call, for its own ends.
  char name[48], reason[200];
  operand_facts destination, source; // An allocation and a free use the first.
  shortage_facts shortage;
  stack_index null_used_at; // The call that was given the NULL which this allocation left.
} failed_call;

// An allocation that failed before the incident, and may have left the NULL in it.
typedef struct {
  stack_index stack;
  size_t bytes; // 0 if there was none
} earlier_shortage;

// Whether an int that overflowed, or a difference below zero, has been made a size.
static inline bool is_negative_size(size_t size) { return size > PTRDIFF_MAX; }
