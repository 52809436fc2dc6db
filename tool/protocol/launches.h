// What is known of a launch.
#pragma once
#include "src/model/shape.h"
#include "tool/protocol/memory.h"

enum { MOST_PARAMETERS = 64, PARAMETER_BYTES = 512, MOST_LAUNCHES = 24, LONGEST_NAME = 4096 };

typedef struct {
  int count; // at most MOST_PARAMETERS, all within PARAMETER_BYTES
  int total; // the kernel's own count
  uint16_t offset[MOST_PARAMETERS], size[MOST_PARAMETERS];
} parameter_layout;

static inline bool may_be_pointer(const parameter_layout *layout, int index) {
  return layout->size[index] == sizeof(uint64_t) && layout->offset[index] % sizeof(uint64_t) == 0;
}

typedef struct {
  enum { KERNEL_LAUNCH, GRAPH_LAUNCH, GRAPH_KERNEL } kind; // a graph's kernels follow its launch
  char kernel[LONGEST_NAME];                               // mangled
  cucheck__shape shape;
  stack_index stack;
  int device;
  int alike;            // More kernels of the graph, from the same call and with other arguments.
  int kernels_left_out; // Of a graph, for lack of room.
  parameter_layout layout;
  uint64_t words[PARAMETER_BYTES / 8];      // the parameters
  memory_facts memory[PARAMETER_BYTES / 8]; // what each word would be as a pointer
} launch_facts;
