// nvcc -I. -arch=native examples/first.cu -lcufft -o first
// One correct launch, then mistakes and their reports. CHECK would stop at the first mistake, so
// these use the WARN checks, which report and go on.
#include "cucheck.h"
#include <cufft.h>

__global__ void fill_with_squares(int *squares, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) squares[i] = i * i;
}

static void announce(const char *what) {
  printf("\n== %s\n", what);
  fflush(stdout); // reports go to stderr, and should follow their heading
}

static void show_what_needs_a_gpu() {
  const int count = 1000, block = 256;
  int *squares, last;

  announce("A correct program prints no report");
  CHECK(cudaMalloc(&squares, count * sizeof *squares));
  fill_with_squares<<<cucheck_grid(count, block), block>>>(squares, count);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(&last, squares + count - 1, sizeof last, cudaMemcpyDeviceToHost));
  printf("%d squared is %d\n", count - 1, last);

  announce("A block with too many threads");
  fill_with_squares<<<1, dim3(64, 32)>>>(squares, count);
  CUCHECK_WARN(cudaGetLastError());

  announce("A buffer that is too short");
  CUCHECK_WARN_POINTER(squares, count * sizeof(double));

  announce("More memory than the GPU has");
  void *everything;
  CUCHECK_WARN(cudaMalloc(&everything, size_t{1} << 44));

  announce("A kernel that faults, noticed by a later call");
  CHECK(cudaFree(squares));
  squares = nullptr;
  fill_with_squares<<<cucheck_grid(count, block), block>>>(squares, count);
  CUCHECK_WARN(cudaDeviceSynchronize());
}

int main() {
  int devices = 0;
  announce("Looking for a GPU");
  if (!CUCHECK_WARN(cudaGetDeviceCount(&devices))) printf("found %d\n", devices);

  announce("A cuFFT plan of no points");
  cufftHandle plan;
  CUCHECK_WARN(cufftPlan1d(&plan, 0, CUFFT_C2C, 1));

  if (devices)
    show_what_needs_a_gpu();
  else
    puts("\nThe reports on launches, pointers, memory and faults need a GPU. The first report says "
         "what is missing.");
}
