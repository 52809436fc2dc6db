// A user's program that ignores a failed call.
#include <cuda_runtime_api.h>

int main(void) {
  int local = 0;
  cudaFree(&local);
  return 0;
}
