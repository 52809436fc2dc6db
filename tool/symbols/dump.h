// Finds the fault in a GPU core dump. cuda-gdb cannot be used: it crashes on a dump whose faulting
// threads have exited.
#pragma once
#include "tool/protocol/incident.h"

typedef struct {
  unsigned exception; // a CUDBGException_t; 0 for a trap
  bool has_thread, whole_warp;
  unsigned block[3], thread[3];
  char kernel[LONGEST_NAME];   // mangled; without a live thread, the function that holds the
                               // instruction
  size_t cubin_at, cubin_size; // where in the dump the module with that instruction is
  unsigned symbol;             // of its function, in that module
  uint64_t offset;             // in that function
} dump_facts;

// Both return NULL, or what is wrong. The module is written to `cubin` unless that is NULL.
const char *parse_dump(const unsigned char *bytes, size_t size, dump_facts *found);
const char *read_dump(const char *path, dump_facts *found, const char *cubin);
