#include "buffer.h"

#include "cucheck.h"
#include <cuda.h>
#include <stdlib.h>
#include <string.h>

enum { POISON = 0xff, MOST_BORDER = 4096 };

void restore(const test_buffer *b) {
  size_t real = b->count - b->first;
  CHECK(cudaMemset(b->device + b->first - b->border, POISON, (real + 2 * b->border) * sizeof(float)));
  CHECK(cudaMemcpy(b->device + b->first, b->before, real * sizeof(float), cudaMemcpyHostToDevice));
  SYNC_CHECK();
}

static test_buffer fill(test_buffer b) {
  size_t real = b.count - b.first;
  b.before = calloc(real + 1, sizeof(float));
  b.after = calloc(real + 1, sizeof(float));
  for (size_t i = 0; i < real; i++) b.before[i] = 2 * (float)rand() / (float)RAND_MAX - 1;
  restore(&b);
  return b;
}

test_buffer make_buffer(size_t count, size_t border) {
  void *allocation;
  CUCHECK_ASSERT(border <= MOST_BORDER);
  CHECK(cudaMalloc(&allocation, (count + 2 * border) * sizeof(float)));
  return fill((test_buffer){(float *)allocation + border, 0, count, NULL, NULL, border, allocation});
}

test_buffer make_huge_buffer(size_t count) {
  const size_t piece = (size_t)128 << 20;
  const size_t pieces = count * sizeof(float) / piece + 1;
  CUmemLocation device = {CU_MEM_LOCATION_TYPE_DEVICE, 0};
  CUmemAllocationProp properties = {.type = CU_MEM_ALLOCATION_TYPE_PINNED, .location = device};
  CUmemAccessDesc access = {device, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  CUmemGenericAllocationHandle memory;
  CUdeviceptr start;
  CHECK(cuMemAddressReserve(&start, pieces * piece, 0, 0, 0));
  for (size_t i = 0; i < pieces; i++) {
    if (i == 0 || i == pieces - 1) CHECK(cuMemCreate(&memory, piece, &properties, 0));
    CHECK(cuMemMap(start + i * piece, piece, 0, memory, 0));
  }
  CHECK(cuMemSetAccess(start, pieces * piece, &access, 1));
  float *end = (float *)start + pieces * piece / sizeof(float); // NOLINT(performance-no-int-to-ptr)
  return fill((test_buffer){end - MOST_BORDER - count, count - BUFFER_TAIL, count, NULL, NULL, MOST_BORDER, NULL});
}

static int was_written(const float *border, size_t count) {
  static unsigned char seen[MOST_BORDER * sizeof(float)], poison[sizeof seen];
  memset(poison, POISON, sizeof poison);
  CHECK(cudaMemcpy(seen, border, count * sizeof(float), cudaMemcpyDeviceToHost));
  return memcmp(seen, poison, count * sizeof(float)) != 0;
}

int fetch(test_buffer *b) {
  SYNC_CHECK();
  CHECK(cudaMemcpy(b->after, b->device + b->first, (b->count - b->first) * sizeof(float), cudaMemcpyDeviceToHost));
  return (!b->first && was_written(b->device - b->border, b->border)) + was_written(b->device + b->count, b->border);
}

void free_buffer(test_buffer *b) {
  CHECK(cudaFree(b->allocation));
  free(b->before);
  free(b->after);
}
