// The faulting instruction and its lines of source, from nvdisasm.
#pragma once
#include "tool/symbols/dump.h"

typedef struct {
  char instruction[128]; // empty if it was not found
  int depth;
  struct {
    char file[512];
    int line;
  } lines[16]; // innermost first; each was inlined at the next
} device_code;

void parse_disassembly(const char *listing, uint64_t offset, device_code *found);
void disassemble(const char *cubin, const dump_facts *fault, device_code *found);
