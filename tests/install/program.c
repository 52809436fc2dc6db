// A user's program, compiled as C, C++ and CUDA.
#include <cucheck.h>
#include <stdio.h>

void choose_device(void);

int main(void) {
  puts(CUCHECK_VERSION);
  CHECK((cudaError_t)cudaSuccess);
  choose_device();
  return 0;
}
