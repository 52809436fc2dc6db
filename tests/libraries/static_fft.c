// A program that holds its own cuFFT, as one that is linked statically does.
#include <cuda_runtime_api.h>

int cufftCreate(void **work_area) { return cudaMalloc(work_area, 64) != cudaSuccess; }

int main(void) {
  void *work_area;
  return cufftCreate(&work_area) != 0;
}
