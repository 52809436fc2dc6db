// Device memory full of seeded random floats, between borders of NaN that spoil any result read from them.
#pragma once
#include <stddef.h>

typedef struct {
  float *device;
  size_t first, count;   // floats first to count - 1 are real; only a huge buffer has first > 0
  float *before, *after; // the real floats when the buffer was made, and at the last fetch
  size_t border;
  void *allocation;
} test_buffer;

enum { BUFFER_TAIL = 1 << 21 }; // the real floats of a huge buffer

// The address is `border` floats past one from cudaMalloc.
test_buffer make_buffer(size_t count, size_t border);
// Everything before the tail maps the same small piece of memory, so any GPU can hold it. Kept until the process ends.
test_buffer make_huge_buffer(size_t count);
// Puts `before` and the borders back on the device.
void restore(const test_buffer *b);
// Waits for the device and fills `after`. Returns the number of borders that were written to.
int fetch(test_buffer *b);
void free_buffer(test_buffer *b);
