// What a watched process knows when something goes wrong. Plain data: the command derives its
// findings from it.
#pragma once
#include "src/facts.h"

#include <stdbool.h>

enum {
  MOST_FRAMES = 40,
  MOST_STACKS = 48,
  MOST_MODULES = 24,
  MOST_PARAMETERS = 64,
  PARAMETER_BYTES = 512,
  MOST_LAUNCHES = 8,
  LONGEST_NAME = 4096
};

typedef struct {
  int depth;
  struct {
    uint64_t offset; // of the call, as addr2line wants it
    int module;
  } frames[MOST_FRAMES];
  char library_call[64]; // how the program entered one of NVIDIA's shared libraries, whose frames
                         // are left out
} call_stack;

typedef int stack_index; // into incident.stacks; 0 if unknown

typedef enum { DEVICE_MEMORY, POOL_MEMORY, MANAGED_MEMORY, PINNED_MEMORY } memory_kind;

typedef struct {
  cucheck_pointer pointer; // base and size are also set for a freed allocation
  bool recorded, freed;
  bool ends_argument; // freed, but also the end of an allocation that another argument points into
  memory_kind kind;
  stack_index allocated_at, freed_at;
} memory_facts;

typedef struct {
  int count; // at most MOST_PARAMETERS, all within PARAMETER_BYTES
  int total; // the kernel's own count
  uint16_t offset[MOST_PARAMETERS], size[MOST_PARAMETERS];
} parameter_layout;

typedef struct {
  enum { KERNEL_LAUNCH, GRAPH_LAUNCH, GRAPH_KERNEL } kind; // a graph's kernels follow its launch
  char kernel[LONGEST_NAME];                               // mangled
  cucheck_shape shape;
  stack_index stack;
  int device;
  bool one_of_several; // that the same call made, with other arguments
  parameter_layout layout;
  uint64_t words[PARAMETER_BYTES / 8];      // the parameters
  memory_facts memory[PARAMETER_BYTES / 8]; // what each word would be as a pointer
} launch_facts;

typedef enum { EITHER_SIDE, HOST_SIDE, DEVICE_SIDE } memory_side;

typedef struct {
  memory_facts memory;
  memory_side expected;
  size_t bytes; // 0 if the call has no such operand
} operand_facts;

typedef enum {
  KERNEL_FAULT,
  FAILED_CALL,
  FAILED_ALLOCATION,
  FAILED_FREE,
  FAILED_COPY,
  FAILED_LAUNCH,
  SLACK_WRITTEN,
  DUMPS_UNAVAILABLE,
  STILL_RUNNING
} incident_kind;

typedef struct {
  incident_kind kind;
  bool doubtful; // the runtime or a library may have handled it
  int status, process, rank, device;
  char device_name[128], call[48], reason[200];
  stack_index stack;

  operand_facts destination, source; // a free and a written slack use the first
  size_t requested, free_memory, total_memory, guard_padding;
  memory_facts largest[3];
  long long first_changed, last_changed; // in a slack, as offsets from the allocation's start

  cucheck_limits limits;
  int resident_blocks;
  int launch_count, streams_in_flight;
  bool progress_unknown; // the launches are merely the latest, not the unfinished ones
  launch_facts launches[MOST_LAUNCHES];

  int stack_count, module_count;
  call_stack stacks[MOST_STACKS];
  char modules[MOST_MODULES][1024];
} incident;
