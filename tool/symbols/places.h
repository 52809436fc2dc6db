// From a call stack of the host to the user's own frames in it.
#pragma once
#include "tool/protocol/incident.h"

enum { MOST_USER_FRAMES = 4 };

typedef struct {
  char file[512];     // the source file, or the module if there is no line
  int line;           // 0 without debug information
  char function[160]; // without its namespaces; empty if unknown
  uint64_t offset;    // in the module
} source_place;

typedef struct {
  int count;                             // if it is 0, the first frame is all zeros
  source_place frames[MOST_USER_FRAMES]; // innermost first; either all have lines or none has
  char call[64];    // the function of CUDA or its libraries that the user's code called, if known
  char library[16]; // as in "cuFFT", if that function is a library's
  bool from_python;
} user_stack;

void find_user_stack(const incident *posted, stack_index index, user_stack *found);
