#include "tool/preload/incident/interruptions.h"
#include "tool/preload/incident/coming_dump.h"
#include "tool/preload/incident/hangs.h"
#include "tool/preload/real/dispositions.h"
#include "tool/preload/real/run.h"
#include "tool/preload/real/threads.h"
#include "tool/protocol/clock.h"

#include <fcntl.h>
#include <semaphore.h>
#include <sys/file.h>
#include <unistd.h>

enum { TICK_MS = 100, REPORT_SECONDS = 3, RELAY_SECONDS = 3 };

static atomic_int owner; // A forked child has neither the thread nor the launches.
static sem_t wake;
static atomic_bool hanging, reported;
static atomic_int fatal_signal;
static _Atomic(double) time_to_die;

static void begin_dying(int number) {
  int none = 0;
  if (!atomic_compare_exchange_strong(&fatal_signal, &none, number)) return;
  time_to_die = seconds_now() + REPORT_SECONDS;
  sem_post(&wake);
}

// The thread that takes the signal stays here, as good as dead. It may hold a lock that the report
// needs, so its wait is bounded.
static void on_fatal_signal(int number, siginfo_t *details, void *context) {
  (void)details;
  (void)context;
  if (owner != getpid() || (!hanging && !fatal_signal)) die_of(number);
  begin_dying(number);
  while (time_to_die == 0 || seconds_now() < time_to_die)
    nanosleep(&(struct timespec){.tv_nsec = TICK_MS * 1000000L}, NULL);
  die_of(fatal_signal);
}

static void make_time_for_dump(void) {
  time_to_die = seconds_now() + REPORT_SECONDS + DUMP_ON_DEMAND_SECONDS;
}

static void keep_command_waiting(bool owes_answer) {
  static int folder = -1;
  if (owes_answer && folder < 0) {
    folder = open(run_folder, O_RDONLY | O_CLOEXEC);
    flock(folder, LOCK_SH);
  } else if (!owes_answer && folder >= 0) {
    flock(folder, LOCK_UN); // A forked child may share the descriptor.
    close(folder);
    folder = -1;
  }
}

// If the command's signal would be fatal here, a launcher may be about to pass it on, and then the
// report can have the threads' lines as well.
static void answer_command(void) {
  static unsigned seen;
  static double due;
  const process_mailbox *command = &run_mailbox->process;
  if (seen != command->interruptions) {
    seen = command->interruptions;
    double delay = is_caught(command->interrupted_by) ? RELAY_SECONDS : TICK_MS / 2000.0;
    if (hanging && due == 0) due = seconds_now() + delay;
  }
  if (!hanging) due = 0;
  if (due == 0 || seconds_now() < due || is_dump_coming(due)) return;
  due = 0;
  report_hang();
  reported = true;
}

static void wait_for_tick(void) {
  struct timespec end;
  clock_gettime(CLOCK_REALTIME, &end);
  end.tv_nsec += TICK_MS * 1000000L;
  end.tv_sec += end.tv_nsec / 1000000000L;
  end.tv_nsec %= 1000000000L;
  sem_timedwait(&wake, &end);
}

static void *watch_launches(void *unused) {
  bool ended = false;
  while (!fatal_signal) {
    hanging = time_launches();
    if (!hanging) reported = false;
    answer_command();
    keep_command_waiting(hanging && !reported);
    if (run_mailbox->process.must_end && !ended) ended = !kill(getpid(), SIGTERM);
    if (run_mailbox->process.must_die && hanging) begin_dying(SIGKILL);
    wait_for_tick();
  }
  keep_command_waiting(true);
  if (time_launches()) report_fatal_hang(make_time_for_dump);
  die_of(fatal_signal);
  return unused;
}

void watch_for_interruptions(void) {
  if (atomic_exchange(&owner, getpid()) == getpid()) return;
  sem_init(&wake, 0, 0);
  if (!start_thread(watch_launches, NULL)) return;
  catch_while_default(SIGINT, on_fatal_signal, SA_ONSTACK);
  catch_while_default(SIGTERM, on_fatal_signal, SA_ONSTACK);
}

bool is_hang_reported(void) { return reported; }
