// From a call stack to the user's own line in it, through addr2line.
#pragma once
#include "tool/protocol/incident.h"

typedef struct {
  char file[512]; // the source file; without a line, the module; empty if unknown
  int line;
  char function[160];
  uint64_t offset;
  char call[64]; // the CUDA function that the user's code called, if known
  bool tool_missing;
} source_place;

bool is_system_file(const char *path); // the toolkit's, the compiler's or cucheck's own

// Reads the output of `addr2line -afiC` for one module, innermost frame first. Returns true once
// `found` has a line.
bool choose_frame(const char *frames, const char *module, source_place *found);

void find_place(const incident *posted, stack_index index, source_place *found);

// The text of a line of source, trimmed; empty if it cannot be read.
void read_source_line(const char *file, int line, char *text, size_t size);
