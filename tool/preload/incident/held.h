// Failures that may be handled. Each waits in the mailbox, where it survives a crash, until it is
// confirmed or another of its sort takes its place.
#pragma once
#include "tool/preload/incident/ledger.h"

typedef struct {
  failure_record failure;
  receipt receipt;
} held_failure;

// Makes it a failure like any other. `null_used_at` is 0, or the call that confirms it.
void confirm_failure(const held_failure *held, stack_id null_used_at);

// A process holds one shortage and one other failure.
void hold_doubt(held_failure doubt);
void drop_held_failures(void);

// A process's own exit status says whether it handled them. A signal handler may call this.
void note_exit_status(int status, void *unused);

typedef struct {
  size_t size;
  memory_kind kind;
  const void *result; // Where the caller wants the address.
} memory_request;

// The latest allocation that failed, and so left a NULL. It may have been reported already.
void note_failed_allocation(held_failure failed, memory_request request);
void forget_failed_allocation(const failure_record *allowed);

// A program that tries again, or goes on to allocate and launch, has handled its shortage.
void note_successful_allocation(memory_request request, stack_id stack);
void note_successful_launch(void);

// Finds the failed allocation that would have held `address`, had its NULL been a buffer. Once the
// program has allocated again, a NULL may as well come from elsewhere.
bool find_missing_allocation(CUdeviceptr address, held_failure *found);

// Tells an incident of the failed allocation, unless a second try made up for that.
void recall_shortage(incident *into);
