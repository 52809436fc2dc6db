// The calls that were inlined at an address, from the debug information of host or device code.
#pragma once
#include <elfutils/libdw.h>
#include <stdbool.h>

enum { MOST_INLINED_FRAMES = 64 };

// The strings are never NULL, and belong to libdw.
typedef struct {
  const char *function; // mangled if that form is known
  const char *folder;   // where the compiler ran, to which `file` may be relative
  const char *file;
  int line; // 0 without debug information
} code_frame;

bool covers(Dwarf_Die *entry, Dwarf_Addr address);
void take_line(code_frame *frame, Dwarf_Line *row); // `row` may be NULL
const char *folder_of(Dwarf_Die *root);

// `frames` starts with the frame of `function`, with the line at that address. Each inlined call is
// put before it. Returns the number of frames. Past `most`, the innermost are left out.
int add_inlined_calls(Dwarf_Die function, Dwarf_Addr address, code_frame *frames, int most);
