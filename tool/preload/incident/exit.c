#include "tool/preload/incident/exit.h"
#include "tool/preload/incident/coming_dump.h"
#include "tool/preload/incident/dump_pipe.h"
#include "tool/preload/incident/interruptions.h"
#include "tool/preload/incident/post.h"
#include "tool/preload/incident/settle.h"

#include <semaphore.h>
#include <unistd.h>

// The waiting is done by a thread started beforehand: a kernel may never end, and _exit may be
// called from a signal handler, where almost nothing is safe.
static sem_t asked;
static atomic_bool settled;
static atomic_int owner; // A forked child has no such thread, and no use of its parent's contexts.

static void *settle_all(void *unused) {
  while (sem_wait(&asked)) {
  }
  for (int i = 0; i < MOST_CONTEXTS; i++)
    settle(context_at(i));
  settled = true;
  return unused;
}

// A signal handler may end the process from inside a call, whose locks the other thread then needs.
// The wait is still long enough for the report of a hang.
static int patience_ms(void) {
  enum { INSIDE_A_CALL = 1500, FOR_WORK = 10000, FOR_A_DUMP = 150000 };
  if (dump_begun()) return FOR_A_DUMP;
  return current_call ? INSIDE_A_CALL : FOR_WORK;
}

void wait_until_settled(void) {
  if (owner != getpid()) return;
  sem_post(&asked);
  for (int waited_ms = 0; !settled && waited_ms < patience_ms(); waited_ms++) {
    if (is_hang_reported()) return;
    usleep(1000);
  }
  if (atomic_exchange(&settled, true) || current_call) return;
  post(begin_process_finding(STILL_RUNNING, CUDA_SUCCESS));
}

// Exit handlers that the driver adds after a fault run before the one above, and they crash a dump
// that is under way. Only the destructors of the exiting thread come earlier still.
static void outlast_dump(void *unused) {
  (void)unused;
  if (owner == getpid() && await_coming_dump()) wait_until_settled();
}

// glibc has this for C++'s thread_local. `owner_module` is any address in this library.
int __cxa_thread_atexit_impl(void (*destructor)(void *), void *object, void *owner_module);

__attribute__((constructor)) static void watch_main_thread_exit(void) {
  __cxa_thread_atexit_impl(outlast_dump, NULL, &asked);
}

void settle_at_exit(void) {
  if (atomic_exchange(&owner, getpid()) == getpid()) return;
  sem_init(&asked, 0, 0);
  if (!start_thread(settle_all, NULL)) settled = true;
  atexit(wait_until_settled);
  at_quick_exit(wait_until_settled);
}
