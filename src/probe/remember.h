// Puts a launch into the history.
#pragma once
#include "src/probe/history.h"

CUCHECK__INLINE uint64_t cucheck__mix(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
  return hash ^ hash >> 32;
}

// Launches of a kernel are of one family if they go to one stream with the same pointers NULL.
CUCHECK__HOT uint64_t cucheck__family_of(const cucheck__launch *launch) {
  uint64_t traits = (uint64_t)launch->device * 2 + (uint64_t)launch->is_captured;
  for (int i = 0; i < launch->kernel->pointer_count; i++)
    traits = traits * 2 + (launch->pointers[i] == 0);
  return cucheck__mix(cucheck__mix(1, launch->queue), traits);
}

// Equal for launches that repeat one another, and never 0.
CUCHECK__HOT uint64_t cucheck__fingerprint_of(const cucheck__launch *launch, uint64_t family) {
  uint64_t hash = family;
  for (int axis = 0; axis < 3; axis++) {
    uint64_t grid = (uint64_t)launch->shape.grid.side[axis];
    hash = cucheck__mix(hash, grid << 32 | (uint64_t)launch->shape.block.side[axis]);
  }
  for (int i = 0; i < launch->kernel->pointer_count; i++)
    hash = cucheck__mix(hash, launch->pointers[i]);
  return hash | 1;
}

// A launch takes the slot of one that it repeats, or else a free one, or else the oldest of its own
// family, or else the oldest of all.
CUCHECK__HOT int cucheck__choose_slot(const cucheck__record *record, uint64_t fingerprint,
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

// Returns NULL if the kernel has too many sites.
CUCHECK__HOT const cucheck__kept_site *cucheck__keep_site(cucheck__record *record,
                                                          const cucheck__site *site) {
  int count = 0;
  for (const cucheck__kept_site *kept = record->sites; kept; kept = kept->next, count++)
    if (kept->line == site->line && kept->text_address == site->text &&
        kept->file_address == site->file)
      return kept;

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

CUCHECK__HOT void cucheck__store(cucheck__history *history, cucheck__record *record,
                                 const cucheck__launch_call *call, cucheck__launch *launch) {
  launch->number = ++history->launch_count;
  launch->kernel = &record->kernel;
  for (int i = 0; call->arguments && i < record->kernel.pointer_count; i++)
    memcpy(&launch->pointers[i], call->arguments[record->kernel.positions[i]], sizeof(void *));

  uint64_t family = cucheck__family_of(launch);
  uint64_t fingerprint = cucheck__fingerprint_of(launch, family);
  int slot = cucheck__choose_slot(record, fingerprint, family);
  if (record->fingerprints[slot] == fingerprint) {
    launch->site = record->launches[slot].site;
    launch->precedes_site = record->launches[slot].precedes_site;
  } else if (record->fingerprints[slot]) {
    record->pushed_out++;
  }
  record->fingerprints[slot] = fingerprint;
  record->families[slot] = family;
  record->launches[slot] = *launch;

  if (!record->is_unfinished) {
    record->is_unfinished = 1;
    record->next_unfinished = history->unfinished;
    history->unfinished = record;
  }
  cucheck__thread *thread = cucheck__this_thread();
  thread->latest_record = record;
  thread->latest_slot = slot;
  thread->latest_number = launch->number;
}

// Whether a launch that returned `status`, which is success or a fault, may be to blame for one.
CUCHECK__HOT int cucheck__may_fault(cucheck__history *history, const cucheck__launch *launch,
                                    int status) {
  if (!history->launches_block || launch->is_captured) return !status;
  if (!status || history->has_blocked_fault) return 0;
  history->has_blocked_fault = 1;
  return 1;
}

CUCHECK__HOT cucheck__launch cucheck__begin_launch(const cucheck__launch_call *call) {
  cucheck__launch launch;
  memset(&launch, 0, sizeof launch);
  launch.device = cucheck__current_device();
  launch.queue = cucheck__queue_of(call->stream);
  launch.is_blocking = cucheck__is_default_stream(call->stream);
  launch.is_graph = !call->kernel;
  launch.shape = call->shape;
  return launch;
}

// This and the functions below take the lock.
CUCHECK__HOT void cucheck__add_launch(const cucheck__launch_call *call, cucheck__launch *launch,
                                      int status) {
  cucheck__thread *thread = cucheck__this_thread();
  thread->launch_count++;
  thread->latest_record = NULL;
  cucheck__process *process = cucheck__lock();
  cucheck__record *record = cucheck__record_of(process, call);
  if (record && cucheck__may_fault(process->history, launch, status))
    cucheck__store(process->history, record, call, launch);
  cucheck__unlock();
}

// For a launch that was made just now, so that its stream is sure to exist.
CUCHECK__HOT void cucheck__remember(const cucheck__launch_call *call, int status) {
  cucheck__launch launch = cucheck__begin_launch(call);
  launch.is_captured = cucheck__is_capturing(call->stream);
  launch.is_blocking = !launch.is_captured && cucheck__is_blocking(call->stream);
  cucheck__add_launch(call, &launch, status);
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
  cucheck__launch launch = cucheck__begin_launch(&call);
  cucheck__add_launch(&call, &launch, status);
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
  cucheck__lock();
  cucheck__launch *launch = &record->launches[thread->latest_slot];
  int is_better_placed = precedes_site && launch->site && !launch->precedes_site;
  if (launch->number == thread->latest_number && !is_better_placed) {
    launch->site = cucheck__keep_site(record, site);
    launch->precedes_site = precedes_site;
  }
  cucheck__unlock();
}
