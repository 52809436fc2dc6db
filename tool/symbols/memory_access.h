// What a faulting instruction did to memory, and at which addresses.
#pragma once
#include "tool/symbols/disassembly.h"
#include "tool/symbols/dump.h"

typedef enum { NO_ACCESS, READ_ACCESS, WRITE_ACCESS, ATOMIC_ACCESS } access_kind;
typedef enum {
  UNKNOWN_SPACE,
  GLOBAL_SPACE,
  SHARED_SPACE,
  LOCAL_SPACE,
  CONSTANT_SPACE
} memory_space;

typedef struct {
  unsigned thread[3];
  uint64_t address;
} thread_address;

typedef struct {
  access_kind kind;
  memory_space space;
  unsigned bytes; // of each thread's access
  bool in_stack;  // between the stack pointer and the top of the stack
  // The threads of the faulting warp whose addresses are proved. Some of these may be good.
  int count;
  thread_address threads[WARP_SIZE];
} memory_access;

// Fills all but the threads.
void describe_instruction(const instruction *it, memory_access *access);

// Fills the threads. `code` is a whole section, which was loaded at `base`.
void find_addresses(const listing *code, uint64_t base, const instruction *entry,
                    const instruction *fault, const dump_facts *dump, byte_span parameters,
                    memory_access *access);
