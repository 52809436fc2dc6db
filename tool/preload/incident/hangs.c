#include "tool/preload/incident/hangs.h"
#include "tool/preload/incident/coming_dump.h"
#include "tool/preload/incident/dump_on_demand.h"
#include "tool/preload/incident/dump_pipe.h"
#include "tool/preload/incident/faults.h"
#include "tool/preload/incident/launch_facts.h"
#include "tool/preload/incident/post.h"
#include "tool/preload/real/capture.h"
#include "tool/preload/real/dispositions.h"
#include "tool/preload/records/progress.h"
#include "tool/protocol/clock.h"
#include "src/model/status.h"

#include <unistd.h>

typedef struct {
  launch *launch; // It is held.
  double since;
} timed_launch;

static timed_launch timed[MOST_STREAMS]; // the oldest first
static int timed_count;
static uint64_t reported_number; // of the oldest launch in the latest report

// Takes a launch out of the list, and returns whether it was there.
static bool take(launch **list, int count, const launch *wanted) {
  for (int i = 0; i < count; i++) {
    if (list[i] != wanted) continue;
    release_launch(list[i]);
    list[i] = NULL;
    return true;
  }
  return false;
}

static bool hangs(int index) {
  return index < timed_count && seconds_now() - timed[index].since >= HANG_SECONDS;
}

bool time_launches(void) {
  static launch *running[MOST_STREAMS];
  int count = hold_running_launches(running);
  int kept = 0;
  for (int i = 0; i < timed_count; i++)
    if (take(running, count, timed[i].launch))
      timed[kept++] = timed[i];
    else
      release_launch(timed[i].launch);
  for (int i = 0; i < count; i++)
    if (running[i]) timed[kept++] = (timed_launch){running[i], seconds_now()};
  timed_count = kept;
  return hangs(0) && !has_faulted() && !dump_begun();
}

static atomic_bool asking;
static _Atomic(CUresult) answer;

static void *ask_driver(void *handle) {
  REAL(cuCtxSetCurrent)(handle);
  relax_capture();
  answer = REAL(cuStreamQuery)(CU_STREAM_PER_THREAD);
  asking = false;
  return NULL;
}

// A launch that faulted never finishes either, and without a dump nothing says so unasked. The
// question gets a thread of its own, since a thread that waits for the launch may hold the driver's
// locks. Returns 0 if there is no fault, or if a dump is left to tell.
static CUresult find_fault_without_dump(void) {
  enum { PATIENCE_MS = 200 };
  if (!atomic_exchange(&asking, true)) start_thread(ask_driver, timed[0].launch->context->handle);
  for (int waited = 0; asking && waited < PATIENCE_MS; waited++)
    usleep(1000);
  return cucheck__is_sticky((int)answer) && !dump_begun() ? answer : CUDA_SUCCESS;
}

static incident *describe_hang(process_finding_kind kind, bool is_dying, dump_outcome dump) {
  incident *found = begin_process_finding(kind, CUDA_SUCCESS);
  if (!found) return NULL;
  hang_facts *hang = &found->of_process.hang;
  *hang = (hang_facts){.is_dying = is_dying, .sigterm_is_fatal = is_caught(SIGTERM), .dump = dump};
  for (int i = 0; hangs(i); i++) {
    if (found->launch_count == MOST_LAUNCHES) {
      hang->launches_left_out++;
      continue;
    }
    hang->seconds[found->launch_count] = seconds_now() - timed[i].since;
    bool pushed = push_context(timed[i].launch->context);
    export_launch(found, timed[i].launch, timed[i].launch->number);
    if (pushed) pop_context();
  }
  return found;
}

static void report_without_dump(bool is_dying) {
  bool has_dumps = run_mailbox->process.dumps;
  if (reported_number == timed[0].launch->number) return;
  CUresult fault = find_fault_without_dump();
  if (fault) report_unnoticed_fault(fault);
  if (fault || dump_begun()) return;
  reported_number = timed[0].launch->number;
  post(describe_hang(HANG, is_dying, has_dumps ? DUMP_WOULD_HARM : DUMP_NOT_ARMED));
}

void report_hang(void) { report_without_dump(false); }

// On a shared GPU the driver may lose the request, and it heeds no second one.
static dump_outcome take_dump(void) {
  const double quick_seconds = 0.5;
  const double most_idle_seconds = 10;
  if (!request_dump()) return DUMP_FAILED;
  if (wait_for_dump(quick_seconds)) return DUMP_TAKEN;
  post(describe_hang(SLOW_DUMP, true, DUMP_FAILED));
  double start = seconds_now();
  double last_at_work = start;
  while (seconds_now() < start + DUMP_ON_DEMAND_SECONDS && !find_fault_without_dump()) {
    if (wait_for_dump(quick_seconds)) return DUMP_TAKEN;
    if (is_dump_coming(start)) last_at_work = seconds_now();
    if (seconds_now() > last_at_work + most_idle_seconds) break;
  }
  return DUMP_FAILED;
}

// A large fault looks just like a hang for some seconds, until the driver has gathered its dump or
// has given up on one. Returns the fault in the second case.
static CUresult dump_unless_faulted(dump_outcome *outcome) {
  CUresult fault = find_fault_without_dump();
  if (fault) return fault;
  *outcome = take_dump();
  if (*outcome == DUMP_FAILED) fault = find_fault_without_dump();
  // A dump on demand ends in a launch failure of its own.
  return fault == CUDA_ERROR_LAUNCH_FAILED ? CUDA_SUCCESS : fault;
}

// The incident is posted first, since a launcher may follow its SIGTERM with SIGKILL at any moment.
void report_fatal_hang(void (*before_dump)(void)) {
  if (!run_mailbox->process.dumps) {
    report_without_dump(true);
    return;
  }
  receipt posted = post(describe_hang(HANG, true, DUMP_AWAITED));
  before_dump();
  dump_outcome outcome = DUMP_FAILED;
  CUresult fault = dump_unless_faulted(&outcome);
  if (fault || received_dump()) {
    withdraw(posted);
    disclaim_dump();
    report_unnoticed_fault(fault);
    return;
  }
  incident *found = reopen(posted);
  if (found) found->of_process.hang.dump = outcome;
  post(found);
}
