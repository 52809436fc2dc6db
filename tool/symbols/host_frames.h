// The functions and lines at an address of host code, from libdw.
#pragma once
#include "tool/symbols/inlined_calls.h"

#include <stdint.h>

// Gives the innermost frame first, then those that it was inlined into, and returns their number.
// If there are more than `most`, the innermost are left out. It is 0 if the module cannot be read.
// The strings last as long as the process.
int find_host_frames(const char *module_path, uint64_t offset, code_frame *frames, int most);

bool has_debug_information(const char *module_path);
