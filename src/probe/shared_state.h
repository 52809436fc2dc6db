// What all the files and linked libraries of a process share, and what each thread keeps.
#pragma once
#include "src/base/environment.h"
#include "src/base/preprocessor.h"
#include "src/model/facts.h"
#include "src/probe/pointer.h"
#include "src/public/handler.h"

// Every file defines one, and a linker may keep room for each. So what is large is on the heap.
typedef struct {
  cucheck__mutex mutex;
  int survives_fork;
  cucheck_handler handler;
  void *user;
  struct cucheck__history *history; // NULL until the first launch
  cucheck__source_line last_clean;
  int last_clean_device;

  int fault;                         // the first sticky status that was reported
  cucheck__source_line explained_at; // where, if that report went to stderr
  uintptr_t stops_for_fault;         // the thread that will end the process because of it

  uintptr_t stopping_thread;
  int threads_probing;
  unsigned long long failure_count;
} cucheck__process;

// Where on its stack a thread called the handler.
typedef struct {
  uintptr_t frame; // 0 if it has returned
  void *caller;
  void *outermost_caller;
  int is_deep; // there were more callers than were looked at
} cucheck__handler_call;

typedef struct {
  unsigned long long launch_count;
  struct cucheck__record *latest_record; // NULL once a check has been tied to the latest launch
  int latest_slot;
  unsigned long long latest_number;
  const cucheck__kept_site *latest_site;
  // A <<<>>> launch whose stub has not been seen, and may be in a file that is not watched.
  int is_configured;
  cucheck__shape configured_shape;
  cudaStream_t configured_stream;

  cucheck__refusal refusal;
  int has_met_fault; // a watched call has returned one
  int lost_work;     // a launch or a copy came after the runtime had unloaded
  unsigned log_position;
  cucheck__handler_call handler_call;

  // The driver's functions that passing checks use, once they have been looked up.
  cucheck__pointer_query pointer_query;
  int(CUDARTAPI *context_get_device)(int *device);
  int(CUDARTAPI *stream_is_capturing)(cudaStream_t stream, int *status);
  int(CUDARTAPI *stream_get_flags)(cudaStream_t stream, unsigned *flags);
} cucheck__thread;

#define CUCHECK__PROCESS CUCHECK__JOIN(CUCHECK__EDITION, _process, )
#define CUCHECK__THREAD CUCHECK__JOIN(CUCHECK__EDITION, _thread, )

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __ELF__
extern cucheck__process CUCHECK__PROCESS;
extern __thread cucheck__thread CUCHECK__THREAD;
__attribute__((weak, visibility("default"))) cucheck__process CUCHECK__PROCESS;
__attribute__((weak, visibility("default"))) __thread cucheck__thread CUCHECK__THREAD;
#elif defined(__cplusplus)
__declspec(selectany) cucheck__process CUCHECK__PROCESS = {};
#else
__declspec(selectany) cucheck__process CUCHECK__PROCESS = {0};
#endif
#ifdef __cplusplus
}
#endif

CUCHECK__HOT cucheck__thread *cucheck__this_thread(void) {
#if !defined(__ELF__) && defined(__cplusplus)
  static thread_local cucheck__thread CUCHECK__THREAD;
#elif !defined(__ELF__)
  static _Thread_local cucheck__thread CUCHECK__THREAD;
#endif
  return &CUCHECK__THREAD;
}

// The thread that held the lock at a fork does not exist in the child, and its work is half done.
CUCHECK__COLD void cucheck__reset_in_child(void) {
  cucheck__process *process = &CUCHECK__PROCESS;
  memset((void *)&process->mutex, 0, sizeof process->mutex);
  process->history = NULL;
  process->stops_for_fault = 0;
  process->stopping_thread = 0;
  process->threads_probing = 0;
}

CUCHECK__HOT cucheck__process *cucheck__lock(void) {
  cucheck__process *process = &CUCHECK__PROCESS;
  cucheck__acquire(&process->mutex);
  if (!process->survives_fork) {
    cucheck__after_fork(cucheck__reset_in_child);
    process->survives_fork = 1;
  }
  return process;
}

CUCHECK__HOT void cucheck__unlock(void) { cucheck__release(&CUCHECK__PROCESS.mutex); }
