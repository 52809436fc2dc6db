// Puts a launch into the history.
#pragma once
#include "src/probe/history.h"

CUCHECK__INLINE uint64_t cucheck__mix(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
  return hash ^ hash >> 32;
}

// Where a launch was queued.
typedef struct {
  int device;
  uintptr_t queue;
  int is_blocking;
  int is_captured;
} cucheck__destination;

// Hashes that tell a kernel's launches apart without comparing them whole.
typedef struct {
  uint64_t family;      // equal if they go to one stream with the same pointers NULL
  uint64_t fingerprint; // equal if they repeat one another, and never 0
} cucheck__likeness;

CUCHECK__INLINE uintptr_t cucheck__pointer_argument(const cucheck__kernel *kernel,
                                                    const cucheck__launch_call *call, int index) {
  uintptr_t pointer = 0;
  if (call->arguments) memcpy(&pointer, call->arguments[kernel->positions[index]], sizeof pointer);
  return pointer;
}

CUCHECK__INLINE cucheck__likeness cucheck__likeness_of(const cucheck__kernel *kernel,
                                                       const cucheck__launch_call *call,
                                                       const cucheck__destination *to) {
  uint64_t traits = (uint64_t)to->device * 2 + (uint64_t)to->is_captured;
  uint64_t details = 0;
  for (int axis = 0; axis < 3; axis++) {
    uint64_t grid = (uint64_t)call->shape.grid.side[axis];
    details = cucheck__mix(details, grid << 32 | (uint64_t)call->shape.block.side[axis]);
  }
  for (int i = 0; i < kernel->pointer_count; i++) {
    uintptr_t pointer = cucheck__pointer_argument(kernel, call, i);
    traits = traits * 2 + (pointer == 0);
    details = cucheck__mix(details, pointer);
  }
  uint64_t family = cucheck__mix(cucheck__mix(1, to->queue), traits);
  cucheck__likeness likeness = {family, cucheck__mix(family, details) | 1};
  return likeness;
}

// A launch takes the slot of one that it repeats, or else a free one, or else the oldest of its own
// family, or else the oldest of all.
CUCHECK__INLINE int cucheck__choose_slot(const cucheck__record *record, uint64_t fingerprint,
                                         uint64_t family) {
  for (int slot = 0; slot < CUCHECK__LAUNCHES_A_KERNEL; slot++)
    if (record->fingerprints[slot] == fingerprint) return slot;

  int chosen = 0;
  for (int slot = 0; slot < CUCHECK__LAUNCHES_A_KERNEL; slot++) {
    if (!record->fingerprints[slot]) return slot;
    int is_kin = record->families[slot] == family;
    int chosen_is_kin = record->families[chosen] == family;
    int is_older = record->launches[slot].number < record->launches[chosen].number;
    if (is_kin == chosen_is_kin ? is_older : is_kin) chosen = slot;
  }
  return chosen;
}

CUCHECK__INLINE int cucheck__is_copy_of(const cucheck__kept_site *kept, const cucheck__site *site) {
  return kept->line == site->line && kept->text_address == site->text &&
         kept->file_address == site->file;
}

// Returns NULL if the kernel has too many sites.
CUCHECK__HOT const cucheck__kept_site *cucheck__keep_site(cucheck__record *record,
                                                          const cucheck__site *site) {
  int count = 0;
  for (const cucheck__kept_site *kept = record->sites; kept; kept = kept->next, count++)
    if (cucheck__is_copy_of(kept, site)) return kept;

  int has_room = count < CUCHECK__SITES_A_KERNEL;
  cucheck__kept_site *kept = has_room ? (cucheck__kept_site *)malloc(sizeof *kept) : NULL;
  if (!kept) return NULL;
  kept->line = site->line;
  kept->file_address = site->file;
  kept->text_address = site->text;
  cucheck__copy_path(kept->file, sizeof kept->file, site->file);
  cucheck__copy(kept->text, sizeof kept->text, site->text);
  kept->next = record->sites;
  record->sites = kept;
  return kept;
}

CUCHECK__HOT void cucheck__fill_in(cucheck__launch *launch, const cucheck__kernel *kernel,
                                   const cucheck__launch_call *call,
                                   const cucheck__destination *to) {
  launch->kernel = kernel;
  launch->site = NULL;
  launch->precedes_site = 0;
  launch->device = to->device;
  launch->queue = to->queue;
  launch->is_blocking = to->is_blocking;
  launch->is_captured = to->is_captured;
  launch->is_graph = !call->kernel;
  launch->shape = call->shape;
  for (int i = 0; i < kernel->pointer_count; i++)
    launch->pointers[i] = cucheck__pointer_argument(kernel, call, i);
}

// A repeat only gives the launch that it repeats a later number.
CUCHECK__INLINE void cucheck__store(cucheck__history *history, cucheck__record *record,
                                    const cucheck__launch_call *call,
                                    const cucheck__destination *to) {
  cucheck__likeness likeness = cucheck__likeness_of(&record->kernel, call, to);
  int slot = cucheck__choose_slot(record, likeness.fingerprint, likeness.family);
  cucheck__launch *launch = &record->launches[slot];
  if (record->fingerprints[slot] != likeness.fingerprint) {
    if (record->fingerprints[slot]) record->pushed_out++;
    record->fingerprints[slot] = likeness.fingerprint;
    record->families[slot] = likeness.family;
    cucheck__fill_in(launch, &record->kernel, call, to);
  }
  launch->number = ++history->launch_count;
  launch->freed_later = 0;

  if (!record->is_unfinished) {
    record->is_unfinished = 1;
    record->next_unfinished = history->unfinished;
    history->unfinished = record;
  }
  cucheck__thread *thread = cucheck__this_thread();
  thread->latest_record = record;
  thread->latest_slot = slot;
  thread->latest_number = launch->number;
  thread->latest_site = launch->site;
}

CUCHECK__COLD int cucheck__may_any_be_running(const cucheck__history *history) {
  const cucheck__record *record = history->unfinished;
  for (; record; record = record->next_unfinished)
    for (int slot = 0; slot < CUCHECK__LAUNCHES_A_KERNEL; slot++)
      if (record->fingerprints[slot] && !record->launches[slot].is_captured) return 1;
  return 0;
}

// Whether a launch that returned a fault may have caused it. The fault must be news, and the launch
// must have run before it returned. A graph seldom has, so it counts only if nothing else can.
CUCHECK__COLD int cucheck__may_own_fault(cucheck__history *history, int is_graph) {
  cucheck__thread *thread = cucheck__this_thread();
  int is_news = !thread->has_met_fault && !history->has_faulted_launch;
  int may_have_run = history->launches_block || (is_graph && !cucheck__may_any_be_running(history));
  thread->has_met_fault = 1;
  if (!is_news || !may_have_run) return 0;
  history->has_faulted_launch = 1;
  return 1;
}

// Whether a launch that returned `status`, which is success or a fault, may be to blame for one.
CUCHECK__INLINE int cucheck__may_fault(cucheck__history *history, int is_graph, int is_captured,
                                       int status) {
  if (status) return !is_captured && cucheck__may_own_fault(history, is_graph);
  return is_captured || !history->launches_block;
}

// This and the functions below take the lock. A stream is asked about only if it is sure to exist.
CUCHECK__HOT void cucheck__remember(const cucheck__launch_call *call, int stream_exists,
                                    int status) {
  cudaStream_t stream = call->stream;
  cucheck__destination to = {cucheck__current_device(), cucheck__queue_of(stream),
                             cucheck__is_default_stream(stream), 0};
  if (stream_exists && stream != cudaStreamLegacy) {
    to.is_captured = cucheck__is_capturing(stream);
    to.is_blocking = !to.is_captured && cucheck__is_blocking(stream);
  }
  cucheck__thread *thread = cucheck__this_thread();
  thread->launch_count++;
  thread->latest_record = NULL;

  cucheck__process *process = cucheck__lock();
  cucheck__record *record = cucheck__record_of(process, call);
  if (record && cucheck__may_fault(process->history, !call->kernel, to.is_captured, status))
    cucheck__store(process->history, record, call, &to);
  cucheck__unlock();
}

// For work whose kernel is not known. `key` stands in for it. Without a stream, only a wait for the
// whole device finishes it.
CUCHECK__HOT void cucheck__remember_unseen(const void *key, const cucheck__shape *shape,
                                           cudaStream_t stream, int status) {
  cucheck__launch_call call;
  memset(&call, 0, sizeof call);
  call.kernel = key;
  call.stream = stream;
  if (shape) call.shape = *shape;
  cucheck__remember(&call, 0, status);
}

// nvcc puts a kernel's stub in the file that defines it. If that file is not watched, all that is
// seen of a launch is its configuration, which is remembered at the thread's next step.
CUCHECK__HOT void cucheck__remember_configured(void) {
  cucheck__thread *thread = cucheck__this_thread();
  if (!thread->is_configured) return;
  thread->is_configured = 0;
  cucheck__remember_unseen(&CUCHECK__PROCESS, &thread->configured_shape, thread->configured_stream,
                           0);
}

// Ties this thread's latest launch to a check, unless an earlier check has.
CUCHECK__HOT void cucheck__place_latest(const cucheck__site *site, int precedes_site) {
  cucheck__thread *thread = cucheck__this_thread();
  cucheck__record *record = thread->latest_record;
  if (!record) return;
  thread->latest_record = NULL;
  if (thread->latest_site && cucheck__is_copy_of(thread->latest_site, site)) return;
  cucheck__lock();
  cucheck__launch *launch = &record->launches[thread->latest_slot];
  int is_better_placed = precedes_site && launch->site && !launch->precedes_site;
  if (launch->number == thread->latest_number && !is_better_placed) {
    launch->site = cucheck__keep_site(record, site);
    launch->precedes_site = precedes_site;
  }
  cucheck__unlock();
}
