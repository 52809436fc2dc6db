#include "tool/preload/incident/faults.h"
#include "tool/preload/incident/dump_pipe.h"
#include "tool/preload/incident/held.h"
#include "tool/preload/incident/suspects.h"
#include "tool/preload/records/addresses.h"

#include <unistd.h>

static atomic_bool reported;

bool has_faulted(void) { return reported; }

static bool is_lost(const context *owner) {
  if (!push_context(owner)) return false;
  bool lost = is_current_context_lost();
  pop_context();
  return lost;
}

// Where the fault has spared some contexts, their launches are innocent.
static int keep_those_of_lost_contexts(launch **running, int count) {
  int kept = 0;
  for (int i = 0; i < count; i++)
    if (is_lost(running[i]->context)) running[kept++] = running[i];
  return kept ? kept : count;
}

static int list_running_at_fault(launch *running[MOST_STREAMS]) {
  if (!dump_begun()) return hold_running_launches(running);
  launch *const *halted = NULL;
  int count = launches_at_dump(&halted);
  memcpy(running, halted, (size_t)count * sizeof(launch *));
  return count;
}

// Returns NULL where the marks alone must tell, as for a kernel that another kernel launched.
static const char *name_to_match(const dump_facts *dump, launch *const *running, int count) {
  if (!dump || !*dump->kernel || dump->launched_by_device) return NULL;
  return count_suspects(running, count, dump->kernel) ? dump->kernel : NULL;
}

static void export_nearby(incident *into, uint64_t address) {
  allocation found;
  if (into->nearby_count == CUCHECK__COUNT(into->nearby) || !find_record(address, &found)) return;
  for (int i = 0; i < into->nearby_count; i++)
    if (into->nearby[i].pointer.base == found.base) return;
  into->nearby[into->nearby_count++] = export_allocation(into, &found, address);
}

// Only the command can work out the faulting address. An address takes an even pair of registers.
static void export_register_targets(incident *into, const register_file *registers) {
  for (size_t i = 0; i + 1 < registers->count; i += 2)
    export_nearby(into, (uint64_t)registers->values[i + 1] << 32 | registers->values[i]);
}

static void post_fault(CUresult status, stack_id noticed_at) {
  static launch *running[MOST_STREAMS];
  int count = keep_those_of_lost_contexts(running, list_running_at_fault(running));
  const dump_facts *dump = received_dump();
  const char *kernel_name = name_to_match(dump, running, count);
  if (are_all_accused(running, count, kernel_name)) {
    char path[PATH_MAX];
    dump_path(path);
    unlink(path);
    return;
  }
  incident *fault = begin_incident(KERNEL_FAULT, status);
  if (!fault) return;
  bool pushed = count && push_context(running[0]->context);
  name_device(fault);
  if (pushed) pop_context();
  fault->stack = export_stack(fault, noticed_at);
  export_suspects(fault, running, count, kernel_name);
  for (int i = 0; dump && i < dump->thread_count; i++)
    export_register_targets(fault, &dump->threads[i].registers);
  if (dump) export_register_targets(fault, &dump->uniform_registers);
  recall_shortage(fault);
  post(fault);
}

// The driver's own thread may crash soon after it has written a dump.
static void save_output(void) {
  if (ftrylockfile(stdout)) return;
  fflush(stdout);
  funlockfile(stdout);
}

// Other threads wait for the report, since they may end the process once they hear of the fault.
static void report_once(CUresult status, stack_id noticed_at) {
  static pthread_mutex_t reporting = PTHREAD_MUTEX_INITIALIZER;
  while (is_dump_claimed()) // The error is that dump's doing, and must not reach the program.
    pause();
  pthread_mutex_lock(&reporting);
  if (!reported) {
    while (dump_begun() && !dump_written())
      usleep(1000);
    post_fault(status, noticed_at);
    if (dump_begun()) save_output();
    reported = true;
  }
  pthread_mutex_unlock(&reporting);
}

void report_fault(CUresult status) {
  if (!reported) report_once(status, current_stack(0));
}

void report_unnoticed_fault(CUresult status) { report_once(status, 0); }
