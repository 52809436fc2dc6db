// What a launch or a copy was asked to do.
#pragma once
#include "src/model/shape.h"

// A file that launches kernels. Its number tells a reloaded library's kernels from the old ones,
// which may have had the same addresses.
typedef struct {
  unsigned long long number; // 0 until its first launch
  char *(*demangle)(const char *name, char *buffer, size_t *size, int *status); // may be NULL
} cucheck__file;

typedef struct {
  const void *kernel; // its host function or handle; without a file, any key; NULL for a graph
  int is_handle;
  cucheck__shape shape;
  void **arguments;
  cudaStream_t stream; // never 0, unless it is not known
  cucheck__file *file;

  // The parameters, if the caller knows their types. Otherwise the kernel's name gives them.
  const char *is_pointer;
  int parameter_count;
} cucheck__launch_call;

// A plain copy is one row.
typedef struct {
  const void *destination; // NULL if it is the symbol
  const void *source;      // likewise
  enum cudaMemcpyKind kind;
  size_t row_bytes;
  size_t rows;
  size_t destination_pitch;
  size_t source_pitch;
  const void *symbol;
  size_t offset; // into the symbol
} cucheck__copy_call;
