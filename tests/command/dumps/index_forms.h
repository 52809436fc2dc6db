// Ways to index an array, for which compilers choose different instructions.
#pragma once

// X(kernel, type of the items, index). The names in an index are the kernel's arguments `n` (an int)
// and `big` (a long), and the unsigned `thread`, `row`, `block` and `width`.
#define INDEX_FORMS(X) \
  X(with_int, float, (int)(block * width + thread)) \
  X(with_unsigned, char, block *width + thread + 3) \
  X(with_negative, double, (int)thread - n) \
  X(with_size_t, float, (unsigned long)block *width + thread) \
  X(with_long, short, big + thread) \
  X(with_rows, int, (int)row *n + (int)thread) \
  X(with_long_rows, double, (long)(int)row *n + (int)thread) \
  X(with_long_stride, float, big *thread) \
  X(with_shift, long, (big << 3) + (int)(thread << 2)) \
  X(with_difference, int, big - thread)
