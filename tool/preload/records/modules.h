// The loaded files that code lies in, and whose code each is.
#pragma once
#include <stdbool.h>
#include <stdint.h>

typedef enum { PROGRAM_CODE, PLUMBING_CODE, DRIVER_CODE, RUNTIME_CODE, LIBRARY_CODE } code_owner;

// It stays true after the file has been unloaded, and another has taken its addresses.
typedef struct {
  uintptr_t address;
  const char *path; // It is NULL if no file holds the address.
  uint64_t offset;  // As the file's own tables count.
} code_location;

code_location locate_code(uintptr_t address);

typedef struct {
  code_owner owner;
  char function[64]; // Only for the runtime and NVIDIA's libraries. Failing that, the file's name.
} code_identity;

code_identity identify_code(const code_location *location);
