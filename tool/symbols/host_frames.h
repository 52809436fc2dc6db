// The functions and lines at an address of host code, from libdw.
#pragma once
#include <stdbool.h>
#include <stdint.h>

// The strings are never NULL, and last as long as the process.
typedef struct {
  const char *function; // mangled if that form is known
  const char *folder;   // where the compiler ran, to which `file` may be relative
  const char *file;
  int line; // 0 without debug information
} host_frame;

// Gives the innermost frame first, then those that it was inlined into, and returns their number.
// If there are more than `most`, the innermost are left out. It is 0 if the module cannot be read.
int find_host_frames(const char *module_path, uint64_t offset, host_frame *frames, int most);

bool has_debug_information(const char *module_path);
