// The launches that may still be running. Each kernel has room of its own for them, so a loop of
// one kernel never pushes another's launch out. The lock is held throughout, unless a function
// takes it itself.
#pragma once
#include "src/probe/kernel.h"

enum {
  CUCHECK__MOST_KERNELS = 4096,
  CUCHECK__LAUNCHES_A_KERNEL = 16,
  CUCHECK__SITES_A_KERNEL = 64,
  CUCHECK__EVENTS = 61,
  CUCHECK__BUCKETS = 509
};

// A record is never freed, so pointers into it stay good without the lock.
typedef struct cucheck__record {
  const void *key;
  unsigned long long file;
  struct cucheck__record *next_in_bucket;
  struct cucheck__record *next_unfinished;
  int is_unfinished;
  unsigned long long pushed_out; // launches that lost their slots, since all were last finished
  cucheck__kept_site *sites;
  uint64_t fingerprints[CUCHECK__LAUNCHES_A_KERNEL]; // 0 where a slot is free
  uint64_t families[CUCHECK__LAUNCHES_A_KERNEL];
  cucheck__launch launches[CUCHECK__LAUNCHES_A_KERNEL];
  cucheck__kernel kernel;
} cucheck__record;

// The work that a wait covers.
typedef struct {
  unsigned long long up_to; // the number of the last launch before it
  int device;
  uintptr_t queue; // 0 for the whole device
  int is_created_stream;
} cucheck__span;

typedef struct cucheck__history {
  cucheck__record *buckets[CUCHECK__BUCKETS];
  cucheck__record *unfinished;
  int record_count;
  int is_full;
  unsigned long long file_count;
  unsigned long long launch_count;
  int launches_block;     // under CUDA_LAUNCH_BLOCKING, a launch that returns has finished
  int has_faulted_launch; // a launch has returned a fault that may be its own
  int faults_come_late;   // with core dumps armed, a wait that succeeds proves nothing
  struct {
    cudaEvent_t event;
    cucheck__span span;
  } events[CUCHECK__EVENTS];
} cucheck__history;

CUCHECK__HOT uintptr_t cucheck__queue_of(cudaStream_t stream) {
  return stream == cudaStreamPerThread ? cucheck__thread_id() : (uintptr_t)stream;
}

CUCHECK__COLD int cucheck__faults_come_late(void) {
  return cucheck__is_switched_on("CUDA_ENABLE_COREDUMP_ON_EXCEPTION");
}

CUCHECK__COLD int cucheck__launches_block(void) {
  return cucheck__is_switched_on("CUDA_LAUNCH_BLOCKING");
}

CUCHECK__HOT cucheck__record **cucheck__bucket(cucheck__history *history, const void *key) {
  return &history->buckets[(uintptr_t)key % CUCHECK__BUCKETS];
}

CUCHECK__HOT cucheck__record *cucheck__find_record(cucheck__history *history,
                                                   const cucheck__launch_call *call) {
  unsigned long long file = call->file ? call->file->number : 0;
  if (!history || (call->file && !file)) return NULL;
  cucheck__record *record = *cucheck__bucket(history, call->kernel);
  while (record && (record->key != call->kernel || record->file != file))
    record = record->next_in_bucket;
  return record;
}

CUCHECK__COLD cucheck__history *cucheck__create_history(void) {
  cucheck__history *history = (cucheck__history *)calloc(1, sizeof *history);
  if (!history) return NULL;
  history->launches_block = cucheck__launches_block();
  history->faults_come_late = cucheck__faults_come_late();
  return history;
}

// Lets go of the lock while it asks CUDA about the kernel. Returns NULL if there is no room.
CUCHECK__COLD cucheck__record *cucheck__add_record(cucheck__process *process,
                                                   const cucheck__launch_call *call) {
  if (!process->history) process->history = cucheck__create_history();
  cucheck__history *history = process->history;
  if (!history) return NULL;
  int has_room = history->record_count < CUCHECK__MOST_KERNELS;
  cucheck__record *record = has_room ? (cucheck__record *)calloc(1, sizeof *record) : NULL;
  if (!record) {
    history->is_full = 1;
    return NULL;
  }
  if (call->file && !call->file->number) call->file->number = ++history->file_count;
  record->key = call->kernel;
  record->file = call->file ? call->file->number : 0;

  cucheck__unlock();
  if (call->file) cucheck__probe_kernel(call, &record->kernel);
  cucheck__lock();

  cucheck__record *from_another_thread = cucheck__find_record(history, call);
  if (from_another_thread) {
    free(record);
    return from_another_thread;
  }
  cucheck__record **bucket = cucheck__bucket(history, call->kernel);
  record->next_in_bucket = *bucket;
  *bucket = record;
  history->record_count++;
  return record;
}

CUCHECK__HOT cucheck__record *cucheck__record_of(cucheck__process *process,
                                                 const cucheck__launch_call *call) {
  cucheck__record *record = cucheck__find_record(process->history, call);
  return record ? record : cucheck__add_record(process, call);
}
