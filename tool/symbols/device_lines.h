// From addresses in device code to the user's lines, through the line tables that libdw reads.
#pragma once
#include "tool/symbols/dump_tables.h"
#include "tool/symbols/names.h"

#include <stdbool.h>

typedef struct {
  char file[512];
  int line; // 0 without line information
  function_name function;
  bool inlined; // into the next frame, rather than called by it
} device_frame;

// The user's own frames that have lines, innermost first. Failing those, it has a single frame: the
// innermost of the user's, or else the outermost of all.
typedef struct {
  int count;
  device_frame frames[DEEPEST_DEVICE_STACK];
} device_stack;

bool is_users_frame(const device_frame *frame);

// Keeps the line table that it read last.
typedef struct line_reader line_reader;

line_reader *open_line_reader(const elf_file *dump); // NULL if memory has run out
void close_line_reader(line_reader *reader);

void find_device_stack(line_reader *reader, const code_addresses *addresses, device_stack *found);
