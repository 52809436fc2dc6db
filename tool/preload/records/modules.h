// The loaded files that code lies in, and whose code each is.
#pragma once
#include <stdbool.h>
#include <stdint.h>

typedef enum { PROGRAM_CODE, PLUMBING_CODE, DRIVER_CODE, RUNTIME_CODE, LIBRARY_CODE } code_owner;

typedef struct {
  code_owner owner;
  const char *path;  // It is NULL if no file holds the address.
  uint64_t offset;   // As the file's own tables count.
  char function[64]; // Only for the runtime and NVIDIA's libraries. Failing that, the file's name.
} code_place;

code_place locate_code(uintptr_t address);
