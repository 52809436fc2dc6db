#include "bench/unwatched.h"

static __global__ void empty(void *, void *, void *) {}

void launch_without_header(void *first, void *second, void *third, cudaStream_t stream) {
  empty<<<1, 1, 0, stream>>>(first, second, third);
}

void wait_without_header() { cudaDeviceSynchronize(); }
