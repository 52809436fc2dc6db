// Host call stacks, as offsets in the files that hold the code.
#pragma once
#include <stdint.h>

enum { MOST_FRAMES = 40, MOST_STACKS = 96, MOST_MODULES = 24 };

typedef struct {
  int depth;
  struct {
    uint64_t offset; // Of the call, as the module's own tables count.
    int module;      // An index into incident.modules.
  } frames[MOST_FRAMES];
  // How the program entered one of NVIDIA's shared libraries, whose frames are left out.
  char library_call[64];
} call_stack;

typedef int stack_index; // An index into incident.stacks, or 0 if the stack is unknown.
