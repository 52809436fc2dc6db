// The record of the latest launches, and of how far the GPU has got with them.
#pragma once
#include "tool/preload/records/contexts.h"
#include "tool/preload/records/kernels.h"
#include "tool/preload/records/stacks.h"

enum { LAUNCHES_KEPT = 8192, CAPTURES_KEPT = 4096 };

typedef struct {
  uint64_t number;      // from 1; 0 if this record is empty
  const kernel *kernel; // NULL for a graph, or if unknown
  context *context;
  CUstream stream;
  pthread_t thread;
  CUgraph graph;    // that a kernel was captured into, until that is instantiated
  CUgraphExec exec; // that was launched, or that a captured kernel belongs to
  stack_id stack;
  unsigned grid[3], block[3], shared;
  uint64_t words[PARAMETER_BYTES / 8];
} launch;

// Read these with the records locked.
extern launch launches[LAUNCHES_KEPT], captures[CAPTURES_KEPT];
extern size_t next_launch, next_capture;
extern atomic_bool progress_unknown;
bool is_unfinished(const launch *made);

CUdeviceptr
map_marks(volatile uint32_t **marks); // returns the current context's address for them, or 0
void unmap_marks(volatile uint32_t *marks);

CUresult launch_and_record(driver_call *call, launch *record);
void copy_parameters(launch *into, void **parameters, void **extra);

void touch_launch_records(void);
uint64_t launch_count(void);
size_t parameter_bytes(const kernel *known);

// Adds a launch to an incident, with its arguments as they were when launch number `as_of` was
// made.
void export_launch(incident *into, const launch *made, uint64_t as_of);
