#include "tool/preload/incident/held.h"

#include <stdlib.h>
#include <unistd.h>

typedef enum {
  SETTLED,         // No allocation has failed, or a second try has made up for it.
  UNANSWERED,      // Nothing has been allocated since.
  ALLOCATED_SINCE, // That may be a fall-back, or merely the next buffer.
  CARRIED_ON       // A launch has followed.
} shortage_stage;

static held_failure doubt;
static held_failure shortage;
static memory_request failed_request;
static _Atomic shortage_stage stage;

void confirm_failure(const held_failure *held, stack_id null_used_at) {
  incident *waiting = reopen(held->receipt);
  if (!waiting) return;
  bool is_needed = true;
  if (waiting->delivery.when != SHOW_AT_ONCE) {
    waiting->delivery.when = SHOW_AT_ONCE;
    waiting->call.null_used_at = export_stack(waiting, null_used_at);
    is_needed = count_failure(&held->failure, NULL);
    if (is_needed) file_report(&held->failure, waiting);
  }
  post(waiting);
  if (!is_needed) withdraw(held->receipt);
}

static void withdraw_unless_confirmed(receipt held) {
  incident *waiting = reopen(held);
  if (!waiting) return;
  bool confirmed = waiting->delivery.when == SHOW_AT_ONCE;
  post(waiting);
  if (!confirmed) withdraw(held);
}

static void settle_held(receipt held, bool failed) {
  incident *waiting = reopen(held);
  if (!waiting) return;
  bool is_open = waiting->process == getpid() && waiting->delivery.when != SHOW_AT_ONCE;
  if (is_open) waiting->delivery.process_failed = failed;
  post(waiting);
  if (is_open && !failed) withdraw(held);
}

void note_exit_status(int status, void *unused) {
  (void)unused;
  settle_held(doubt.receipt, status != 0);
  settle_held(shortage.receipt, status != 0);
}

static void replace(held_failure *place, held_failure newer) {
  static atomic_flag registered;
  if (!atomic_flag_test_and_set(&registered)) on_exit(note_exit_status, NULL);
  withdraw_unless_confirmed(place->receipt);
  *place = newer;
}

void hold_doubt(held_failure newer) {
  lock_records();
  replace(&doubt, newer);
  unlock_records();
}

void drop_held_failures(void) {
  lock_records();
  withdraw_unless_confirmed(doubt.receipt);
  withdraw_unless_confirmed(shortage.receipt);
  unlock_records();
}

void note_failed_allocation(held_failure failed, memory_request request) {
  lock_records();
  replace(&shortage, failed);
  failed_request = request;
  stage = UNANSWERED;
  unlock_records();
}

void forget_failed_allocation(const failure_record *allowed) {
  lock_records();
  if (shortage.failure.stack == allowed->stack) stage = SETTLED;
  unlock_records();
}

static void excuse_shortage(shortage_stage reached) {
  incident *waiting = reopen(shortage.receipt);
  if (waiting && waiting->delivery.when == SHOW_IF_PROGRAM_FAILS) {
    waiting->delivery.when = SHOW_IF_CONFIRMED;
    waiting->delivery.was_passed_over = true;
  }
  post(waiting);
  stage = reached;
}

static bool is_second_try(memory_request request, stack_id stack) {
  bool same_size = request.size == failed_request.size;
  if (request.result == failed_request.result) return same_size || stack == shortage.failure.stack;
  return same_size && request.kind == failed_request.kind;
}

void note_successful_allocation(memory_request request, stack_id stack) {
  if (stage == SETTLED || made_by_library(stack)) return;
  lock_records();
  if (is_second_try(request, stack))
    excuse_shortage(SETTLED);
  else if (stage == UNANSWERED)
    stage = ALLOCATED_SINCE;
  unlock_records();
}

void note_successful_launch(void) {
  if (stage != ALLOCATED_SINCE) return;
  lock_records();
  if (stage == ALLOCATED_SINCE) excuse_shortage(CARRIED_ON);
  unlock_records();
}

bool find_missing_allocation(CUdeviceptr address, held_failure *found) {
  const CUdeviceptr lowest_device_address = (CUdeviceptr)1 << 33;
  lock_records();
  bool missing = stage == UNANSWERED && address < failed_request.size;
  *found = shortage;
  unlock_records();
  return missing && address < lowest_device_address;
}

void recall_shortage(incident *into) {
  lock_records();
  stack_id stack = shortage.failure.stack;
  into->shortage.bytes = stage == SETTLED ? 0 : failed_request.size;
  unlock_records();
  if (into->shortage.bytes) into->shortage.stack = export_stack(into, stack);
}
