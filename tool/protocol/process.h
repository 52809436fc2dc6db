// What is known of the watched process as a whole.
#pragma once
#include "tool/protocol/launches.h"
#include "tool/protocol/memory.h"

#include <stdatomic.h>
#include <stdbool.h>

// In the run's folder, each followed by the process's id.
#define TRIGGER_PREFIX "trigger."      // A write to it asks the driver for a dump.
#define THREADS_DUMP_PREFIX "threads." // Such a dump, as against that of a fault.

enum { HANG_SECONDS = 2, DUMP_ON_DEMAND_SECONDS = 60 };

typedef enum {
  OLD_DRIVER,
  DUMPS_UNAVAILABLE,
  STILL_RUNNING,
  HANG,
  SLOW_DUMP, // of a hang, whose own report will follow
  HOST_CRASH
} process_finding_kind;

typedef enum {
  DUMP_NOT_ARMED,
  DUMP_WOULD_HARM,
  DUMP_AWAITED, // The process will change this, unless it is killed first.
  DUMP_FAILED,
  DUMP_TAKEN
} dump_outcome;

// The incident's launches are those that hang, the oldest first.
typedef struct {
  double seconds[MOST_LAUNCHES];
  int launches_left_out;
  bool is_dying; // The signal ends the process, which has no handler for it.
  bool sigterm_is_fatal;
  dump_outcome dump;
} hang_facts;

typedef enum { CRASH_TOUCHED, CRASH_READ, CRASH_WROTE } crash_access;

typedef enum {
  NO_CULPRIT,
  COPY_SOURCE,
  COPY_DESTINATION,
  CALL_ARGUMENT,
  KERNEL_ARGUMENT
} culprit_kind;

// The argument of a CUDA call that led to the address.
typedef struct {
  culprit_kind kind;
  int number; // from 1
  uint64_t pointer;
  size_t bytes; // of a copy
} culprit_facts;

typedef struct {
  int signal;
  uint64_t address;
  crash_access access;
  memory_facts memory; // what the records say of the address
  bool on_device;      // It is device memory now, recorded or not.
  bool inside_cuda;
  char driver_call[48]; // empty if no hooked call was under way
  culprit_facts culprit;
} crash_facts;

// The facts of a PROCESS_FINDING.
typedef struct {
  process_finding_kind kind;
  hang_facts hang;
  crash_facts crash;
} process_finding;

// This subject's part of the mailbox. Besides, a process with a launch that hangs holds a shared
// flock on the run's folder until it has answered, so that the command knows to wait for it.
typedef struct {
  bool dumps; // The driver writes a core dump when a kernel faults.

  atomic_bool started;             // Some process has started CUDA.
  atomic_int start_failure;        // The status with which a process failed to, or 0.
  atomic_bool launches_unseen;     // A driver handed out functions that could not be recognised.
  atomic_bool launches_unfollowed; // Some launch got no progress mark.
  atomic_bool stacks_unknown;      // A process used more call stacks than are kept.
  atomic_bool static_library;      // A call came from a statically linked cuBLAS or cuFFT.

  atomic_int interrupted_by; // the signal of the latest interruption
  atomic_uint interruptions; // Each asks every process whether a launch hangs.
  atomic_bool must_end;      // The timeout has ended the program, and so ends what it left running.
  atomic_bool must_die;      // The program has outlasted the timeout, and is about to be killed.
  atomic_bool closed; // The program has ended, and nobody will read what is posted from now on.
} process_mailbox;
