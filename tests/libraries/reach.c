#include "tests/libraries/reach.h"

#include <cuda_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ALL_BYTES = BUFFER_COUNT * BUFFER_BYTES };

unsigned char (*buffers)[BUFFER_BYTES];
uint64_t seed = 1;

static void require_success(cudaError_t status) {
  if (!status) return;
  fprintf(stderr, "%s\n", cudaGetErrorName(status));
  exit(2);
}

void allocate_buffers(void) { require_success(cudaMallocHost((void **)&buffers, ALL_BYTES)); }

int pick(int least, int most) {
  seed = seed * 6364136223846793005 + 1442695040888963407;
  return least + (int)((seed >> 33) % (uint64_t)(most - least + 1));
}

// The numbers lie between `scale` and twice that, and neighbours differ.
static void fill(unsigned char *bytes, size_t start, size_t end, size_t part_size, int scale) {
  for (size_t at = start; at < end; at += part_size) {
    unsigned fraction = (unsigned)(at / part_size * 389 % 1021) + 1;
    double as_double = scale * (1 + fraction / 1024.0);
    float as_float = (float)as_double;
    uint16_t as_half = (uint16_t)(0x3800 + 0x400 * scale + fraction);
    if (part_size == sizeof as_double) memcpy(bytes + at, &as_double, part_size);
    if (part_size == sizeof as_float) memcpy(bytes + at, &as_float, part_size);
    if (part_size == sizeof as_half) memcpy(bytes + at, &as_half, part_size);
  }
}

// Whether the call writes those bytes, or writes other things if they are changed.
static bool touches(const experiment *subject, size_t start, size_t end) {
  static unsigned char initial[ALL_BYTES], first_result[ALL_BYTES];
  unsigned char *all = *buffers;
  fill(initial, 0, ALL_BYTES, subject->part_size, 1);
  memcpy(all, initial, ALL_BYTES);
  subject->run(subject->call);
  require_success(cudaDeviceSynchronize());
  if (memcmp(all + start, initial + start, end - start) != 0) return true;
  memcpy(first_result, all, ALL_BYTES);

  memcpy(all, initial, ALL_BYTES);
  fill(all, start, end, subject->part_size, 4);
  subject->run(subject->call);
  require_success(cudaDeviceSynchronize());
  memcpy(all + start, initial + start, end - start);
  return memcmp(all, first_result, ALL_BYTES) != 0;
}

static size_t end_of(const library_operand *operand) {
  return operand->address - (uintptr_t)buffers + operand_bytes(operand);
}

bool touches_last_element(const experiment *subject, const library_operand *operand) {
  return touches(subject, end_of(operand) - operand->element_size, end_of(operand));
}

bool touches_beyond(const experiment *subject, const library_operand *operand) {
  return touches(subject, end_of(operand), operand->address - (uintptr_t)buffers + BUFFER_BYTES);
}
