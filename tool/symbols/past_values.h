// What a thread's registers held when it ran the faulting instruction. The thread has run on since,
// and a read that faults puts zero in its result, which is often the register of its own address.
// So a value is taken from the dump only if nothing can have overwritten it. Otherwise it is worked
// out again from the instructions that made it, or it stays unknown.
#pragma once
#include "tool/symbols/dump.h"
#include "tool/symbols/register_use.h"

typedef struct {
  const dump_facts *dump;
  const faulting_thread *thread;
  byte_span parameters; // the kernel's, or empty if they are unknown
  const instruction *run_start, *fault;
  const register_set *changed; // since the fault
} thread_past;

typedef struct {
  bool known;
  uint32_t bits;
} past_value;

past_value value_at_fault(const thread_past *past, int number);

// An instruction with a guard does nothing in the threads where that is false.
bool has_run_fault(const thread_past *past);
