// Measures how far into its buffers a library's call reaches, by changing them and running it again.
#pragma once
#include "tool/diagnose/operands.h"

enum { BUFFER_COUNT = 4, BUFFER_BYTES = 1 << 16 };

// Pinned memory, which both the host and the device can use.
extern unsigned char (*buffers)[BUFFER_BYTES];
void allocate_buffers(void);

extern uint64_t seed;
int pick(int least, int most);

typedef struct {
  void (*run)(const void *call);
  const void *call;
  size_t part_size; // The buffers are filled with real numbers of this size.
} experiment;

// Each is for an operand that starts one of the buffers.
bool touches_last_element(const experiment *subject, const library_operand *operand);
bool touches_beyond(const experiment *subject, const library_operand *operand);
