#include "tool/preload/incident/faults.h"
#include "tool/preload/records/allocations.h"
#include "tool/preload/incident/post.h"
#include "tool/preload/records/launches.h"
#include "tool/symbols/dump.h"

#include <limits.h>
#include <unistd.h>

enum { MOST_CANDIDATES = 1024 };

typedef struct {
  launch launch;
  int evidence;
  bool one_of_several; // that the same call made, with other arguments
} candidate;

static enum { HEALTHY, REPORTING, REPORTED } _Atomic progress;

bool has_faulted(void) { return progress == REPORTED; }

static void dump_path(char path[PATH_MAX]) {
  snprintf(path, PATH_MAX, "%s/" DUMP_PREFIX "%d", run_folder, getpid());
}

bool dump_begun(void) {
  char path[PATH_MAX];
  dump_path(path);
  return run_mailbox->process.dumps && !access(path, F_OK);
}

typedef struct {
  candidate all[MOST_CANDIDATES];
  int count;
} shortlist;

// Keeps one launch of each group: its earliest, or its latest.
static void offer(shortlist *list, const launch *made,
                  bool (*same_group)(const launch *, const launch *), bool earliest) {
  int at = 0;
  while (at < list->count && !same_group(&list->all[at].launch, made))
    at++;
  if (at == MOST_CANDIDATES) return;
  if (at == list->count)
    list->count++;
  else if ((made->number < list->all[at].launch.number) != earliest)
    return;
  list->all[at].launch = *made;
}

// Two threads that share a stream may put their marks out of order, so each counts as a queue of
// its own.
static bool same_queue(const launch *a, const launch *b) {
  return a->context == b->context && a->stream == b->stream && pthread_equal(a->thread, b->thread);
}

static bool same_call(const launch *a, const launch *b) {
  return a->stack == b->stack && a->kernel == b->kernel && a->exec == b->exec;
}

static bool same_launch(const launch *a, const launch *b) {
  return same_call(a, b) && !memcmp(a->grid, b->grid, sizeof a->grid) &&
         !memcmp(a->block, b->block, sizeof a->block) && a->shared == b->shared &&
         !memcmp(a->words, b->words, parameter_bytes(a->kernel));
}

// A rough order, to choose which fit in an incident. The command, which knows the parameters'
// types, ranks those.
static int weigh(const launch *made, uint64_t as_of, incident *scratch) {
  int evidence = 0;
  scratch->launch_count = scratch->stack_count = 0;
  export_launch(scratch, made, as_of);
  const launch_facts *facts = scratch->launches;
  for (int i = 0; made->kernel && i < facts->layout.count; i++) {
    const memory_facts *memory = &facts->memory[facts->layout.offset[i] / 8];
    int weight = memory->ends_argument ? CUCHECK__HOST_OR_FREED
                 : memory->freed       ? CUCHECK__NO_ACCESS
                                       : (int)memory->pointer.place;
    if (facts->layout.size[i] >= 8 && weight > CUCHECK__NOWHERE && weight > evidence)
      evidence = weight;
  }
  return evidence;
}

static int most_suspicious_first(const void *a_, const void *b_) {
  const candidate *a = a_, *b = b_;
  return a->evidence != b->evidence            ? b->evidence - a->evidence
         : a->launch.number < b->launch.number ? 1
                                               : -1;
}

static void rank(shortlist *list, uint64_t as_of, CUdevice device) {
  static incident scratch;
  scratch.device = device;
  for (candidate *each = list->all; list->count > 1 && each < list->all + list->count; each++)
    each->evidence = weigh(&each->launch, as_of ? as_of : each->launch.number, &scratch);
  qsort(list->all, (size_t)list->count, sizeof *list->all, most_suspicious_first);
}

// A loop makes many launches. The first of a ranked list stands for the others of its call.
static void keep_one_of_each_call(shortlist *list) {
  int kept = 0;
  for (int i = 0; i < list->count; i++) {
    int at = 0;
    while (at < kept && !same_call(&list->all[at].launch, &list->all[i].launch))
      at++;
    bool repeated = at < kept;
    if (!repeated) list->all[kept++] = list->all[i];
    list->all[at].one_of_several = repeated;
  }
  list->count = kept;
}

static void export_candidate(incident *into, const candidate *chosen, uint64_t as_of) {
  if (into->launch_count == MOST_LAUNCHES) return;
  export_launch(into, &chosen->launch, as_of);
  into->launches[into->launch_count - 1].one_of_several = chosen->one_of_several;
}

// `name` is the faulting kernel's, or NULL if that is not known.
static bool is_named(const launch *made, const char *name) {
  return !name || (made->kernel && !strcmp(made->kernel->name, name));
}

static void export_graph_kernels(incident *into, const launch *graph, const char *name, int most) {
  static shortlist kernels;
  kernels.count = 0;
  lock_records();
  for (const launch *kept = captures; kept < captures + CAPTURES_KEPT; kept++)
    if (kept->number && kept->kernel && kept->exec == graph->exec && is_named(kept, name))
      offer(&kernels, kept, same_launch, false);
  unlock_records();
  rank(&kernels, graph->number, into->device);
  keep_one_of_each_call(&kernels);
  for (int i = 0; i < kernels.count && i < most; i++)
    export_candidate(into, &kernels.all[i], graph->number);
}

// Of a graph that was built by hand, nothing is known.
static bool may_hold(const launch *graph, const char *name) {
  bool captured = false;
  for (const launch *kept = captures; kept < captures + CAPTURES_KEPT; kept++) {
    if (!kept->number || kept->exec != graph->exec) continue;
    if (is_named(kept, name)) return true;
    captured = true;
  }
  return !captured;
}

static void export_suspects(incident *into) {
  static shortlist suspects;
  static dump_facts dump;
  char path[PATH_MAX];
  dump_path(path);
  const char *name = run_mailbox->process.dumps && !read_dump(path, &dump, NULL) && *dump.kernel
                         ? dump.kernel
                         : NULL;
  bool latest_only = into->progress_unknown = run_mailbox->process.dumps || progress_unknown;
  lock_records();
  for (size_t age = 0; age < LAUNCHES_KEPT; age++) {
    const launch *made = &launches[(next_launch - 1 - age) % LAUNCHES_KEPT];
    if (is_unfinished(made) &&
        (!name || (made->exec ? may_hold(made, name) : is_named(made, name))))
      offer(&suspects, made, latest_only ? same_launch : same_queue, !latest_only);
  }
  unlock_records();
  rank(&suspects, 0, into->device);
  if (latest_only) keep_one_of_each_call(&suspects);
  into->streams_in_flight = suspects.count;
  for (int i = 0; i < suspects.count && into->launch_count < MOST_LAUNCHES; i++) {
    const launch *made = &suspects.all[i].launch;
    export_candidate(into, &suspects.all[i], made->number);
    if (made->exec) export_graph_kernels(into, made, name, suspects.count == 1 ? MOST_LAUNCHES : 2);
  }
}

void report_fault(CUresult status) {
  // Other threads wait for the report: told of the fault, they may end the process.
  if (!atomic_compare_exchange_strong(&progress, &(__typeof__((void)0, progress)){HEALTHY},
                                      REPORTING)) {
    for (int waited_ms = 0; progress == REPORTING && waited_ms < 5000; waited_ms++)
      usleep(1000);
    return;
  }
  incident *fault = begin_incident(KERNEL_FAULT, status);
  if (fault) {
    name_device(fault);
    fault->stack = export_stack(fault, current_stack(0));
    export_suspects(fault);
    post(fault);
  }
  // The driver's own thread may crash soon after it has written a dump, and the program's output
  // would be lost.
  if (run_mailbox->process.dumps && !ftrylockfile(stdout)) {
    fflush(stdout);
    funlockfile(stdout);
  }
  progress = REPORTED;
}
