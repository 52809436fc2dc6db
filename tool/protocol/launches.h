// What is known of a launch.
#pragma once
#include "src/model/shape.h"
#include "tool/protocol/memory.h"

enum { MOST_PARAMETERS = 64, PARAMETER_BYTES = 512, MOST_LAUNCHES = 24, LONGEST_NAME = 4096 };

typedef struct {
  int count; // Of those that are kept, which all lie within PARAMETER_BYTES.
  int total; // The kernel's own count.
  uint16_t offset[MOST_PARAMETERS], size[MOST_PARAMETERS];
} parameter_layout;

static inline bool may_be_pointer(const parameter_layout *layout, int index) {
  return layout->size[index] == sizeof(uint64_t) && layout->offset[index] % sizeof(uint64_t) == 0;
}

// In an incident, the kernels of a graph follow its launch.
typedef enum { KERNEL_LAUNCH, GRAPH_LAUNCH, GRAPH_KERNEL } launch_kind;

typedef struct {
  launch_kind kind;
  char kernel[LONGEST_NAME]; // It is mangled.
  cucheck__shape shape;
  int static_shared; // It is negative if unknown.
  stack_index stack;
  int device;
  int alike;            // More kernels of the graph, from the same call and with other arguments.
  int kernels_left_out; // Of a graph, for lack of room.
  parameter_layout layout;
  uint64_t words[PARAMETER_BYTES / 8];      // The parameters.
  memory_facts memory[PARAMETER_BYTES / 8]; // What each word would be as a pointer.
} launch_facts;
