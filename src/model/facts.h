// What probes measure and diagnosis reads. It is plain data, so a test can construct what no one
// GPU can produce.
#pragma once
#include "src/base/signature.h"
#include "src/model/calls.h"
#include "src/model/pointer.h"
#include "src/model/site.h"
#include "src/model/timing.h"

enum { CUCHECK__MOST_POINTERS = 16, CUCHECK__MOST_SUSPECTS = 5 };

// Work that was checked but not watched, such as a graph or a wrapper's kernels, has no name.
typedef struct {
  char name[96];
  int parameter_count;
  int pointer_count;
  int positions[CUCHECK__MOST_POINTERS]; // of the pointers among the parameters, from 0
  char types[CUCHECK__MOST_POINTERS][64];
} cucheck__kernel;

typedef struct {
  unsigned long long number; // among all launches, from 1
  const cucheck__kernel *kernel;
  const cucheck__kept_site *site; // NULL if no check is known to be near it
  int precedes_site;              // it came before that check, and not inside it
  int device;
  uintptr_t queue; // its stream, or for a per-thread stream its thread; 0 if unknown
  int is_blocking; // its stream and the legacy stream wait for each other
  int is_captured; // it went into a graph, and did not run
  int is_graph;
  cucheck__shape shape;
  uintptr_t pointers[CUCHECK__MOST_POINTERS];
  unsigned freed_later; // a bit for each pointer that was freed in stream order after the launch
} cucheck__launch;

typedef struct {
  cucheck__launch launch;
  cucheck__pointer pointers[CUCHECK__MOST_POINTERS];
  cucheck__place evidence; // the strongest against any of them
} cucheck__suspect;

// The latest launch or watched call that CUDA refused a thread.
typedef struct {
  int status;    // 0 if there is none
  int was_read;  // cudaGetLastError has returned it
  char call[32]; // empty for a launch
  const cucheck__kernel *kernel;
  cucheck__shape shape;
  int has_limits;
  cucheck__limits limits;
  cucheck__copy_call copy;
} cucheck__refusal;

typedef struct {
  char call[48];
  char reason[200];
} cucheck__log_entry;

typedef struct {
  char file[160];
  int line; // 0 if there is no such place
} cucheck__source_line;

enum { CUCHECK__NOT_ASKED = -1 };

typedef struct {
  // The check.
  cucheck__moment moment;
  cucheck__scope clean_before; // what was waited for, without error, just before the expression
  const char *call;            // with its macros expanded
  const char *architectures;
  int last_error; // before any probe ran

  // The process.
  char program[128];
  int has_arguments;
  int is_forked;
  int launches_block;
  const char *visible_devices; // NULL if unset
  int driver_version;
  int runtime_version;

  // The device.
  int health; // what the runtime said to a harmless call after the failure
  int device;
  int device_count;
  char device_name[256];
  int capability;
  int shared_opt_in;
  int has_context;
  size_t free_memory;
  size_t total_memory;

  // A call that was refused.
  cucheck__refusal refusal;
  size_t symbol_size;
  cucheck__log_entry log;

  // A fault.
  int fault;                         // the sticky status that CUDA was lost to, or 0
  cucheck__source_line explained_at; // by an earlier report
  cucheck__source_line last_clean;
  cucheck__suspect suspects[CUCHECK__MOST_SUSPECTS];
  int suspect_count;
  unsigned long long other_launches;
  int history_is_full;
} cucheck__facts;
