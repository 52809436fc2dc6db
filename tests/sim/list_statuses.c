// Prints the real runtime's names and sentences as rows of a table, for the simulated one.
#include <cuda_runtime_api.h>
#include <stdio.h>
#include <string.h>

int main(void) {
  for (int status = cudaSuccess; status <= cudaErrorUnknown; status++) {
    const char *name = cudaGetErrorName((cudaError_t)status);
    if (strncmp(name, "cuda", 4) != 0) continue;
    printf("[%d] = {\"%s\", \"%s\"},\n", status, name, cudaGetErrorString((cudaError_t)status));
  }
}
