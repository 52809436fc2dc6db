#include "tool/preload/guard/guards.h"
#include "tool/preload/real/run.h"

static guard_allocator allocator;

static void set_up(void) {
  allocator.driver = &real_guard_driver;
  allocator.at_start = run_mailbox->memory.guard == GUARD_START;
  allocator.everything = run_mailbox->memory.guard_all;
  pthread_mutex_init(&allocator.quarantine_lock, NULL);
}

guard_allocator *process_guards(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, set_up);
  return &allocator;
}
