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

// The facts of a FAILED_CALL.
typedef struct {
  failure_kind kind;
  bool doubtful; // The runtime or a library may have handled it.
  char name[48], reason[200];
  operand_facts destination, source; // A free uses the first.
  size_t requested, free_memory, total_memory, guard_padding;
  memory_facts largest[3];
} failed_call;

// This subject's part of the mailbox.
typedef struct {
  atomic_ullong later_failures;
} calls_mailbox;
