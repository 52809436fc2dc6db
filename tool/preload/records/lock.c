#include "tool/preload/records/lock.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

// It is taken several times a launch, for a few nanoseconds each. A mutex would double that cost.
static atomic_flag locked;

void lock_records(void) {
  while (atomic_flag_test_and_set_explicit(&locked, memory_order_acquire))
    sched_yield();
}

void unlock_records(void) { atomic_flag_clear_explicit(&locked, memory_order_release); }

// A child must not inherit the lock from a thread that it does not have.
__attribute__((constructor)) static void hold_across_fork(void) {
  pthread_atfork(lock_records, unlock_records, unlock_records);
}
