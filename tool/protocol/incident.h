// What a watched process knows when something goes wrong. It is plain data, from which the command
// derives its findings. Each subject declares its own facts in a header beside this one.
#pragma once
#include "tool/protocol/calls.h"
#include "tool/protocol/captures.h"
#include "tool/protocol/delivery.h"
#include "tool/protocol/launches.h"
#include "tool/protocol/libraries.h"
#include "tool/protocol/memory.h"
#include "tool/protocol/process.h"
#include "tool/protocol/stacks.h"
#include "tool/protocol/textures.h"

typedef enum {
  KERNEL_FAULT,
  FAILED_CALL,
  MEMORY_FINDING,
  LIBRARY_FINDING,
  PROCESS_FINDING,
  LATE_CHECK // A check stopped the program on a failure whose report is already out.
} incident_kind;

typedef struct {
  incident_kind kind;
  int status, process, rank, device;
  char device_name[128];
  stack_index stack; // Of the call that failed, or that noticed.

  delivery_facts delivery;
  check_facts check;
  earlier_shortage shortage;

  failed_call call;
  capture_facts capture;
  texture_facts texture;
  memory_finding memory;
  library_finding library;
  process_finding of_process;

  bool has_limits; // These are of a launch that was refused.
  cucheck__limits limits;
  int resident_blocks;
  int launch_count, launches_left_out;
  bool progress_incomplete; // Some launches could not be followed, and may be missing here.
  launch_facts launches[MOST_LAUNCHES];
  int nearby_count;
  memory_facts nearby[32]; // The allocations that the faulting warp's registers lead to.

  int stack_count, module_count;
  call_stack stacks[MOST_STACKS];
  char modules[MOST_MODULES][1024];

  uint64_t seal; // See seal.h.
} incident;
