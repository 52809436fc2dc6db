// The modules of device code in a core dump. The driver has moved their addresses to where the code
// was loaded.
#pragma once
#include "tool/symbols/elf_file.h"

#include <stdint.h>

// A section of code belongs to one function. Unless the code is relocatable, it also holds a copy
// of each function that this one calls without inlining.
typedef struct {
  elf_file cubin;
  Elf64_Shdr section;
  const char *name; // mangled, of the function that holds the address
  uint64_t start;
  const char *owner_name; // mangled, of the function that the section belongs to
  size_t owner_symbol;
  bool owner_is_kernel;
} device_function;

// The result points into the dump.
bool find_device_function(const elf_file *dump, uint64_t address, device_function *found);

// Whether the section's owner can reach malloc, which is also what new calls.
bool reaches_malloc(const device_function *function);
