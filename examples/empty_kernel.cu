// nvcc -I. -arch=native examples/empty_kernel.cu -o empty_kernel
// This is the launch of kernels/update_points_plain.cu over 480x240x240 points, and it fails even
// with the kernel's body removed. With no body, only the launch is left to be wrong. Here the grid
// and the block, both dim3, have changed places. The report names the limit that this breaks.
#include "cucheck.h"
#include "story.h"

__global__ void update_nothing() {}

int main(int argc, char **argv) {
  dim3 block(8, 8, 8);
  dim3 grid = cucheck_grid(480, 240, 240, block);
  if (is_fixed(argc, argv))
    update_nothing<<<grid, block>>>();
  else
    update_nothing<<<block, grid>>>();
  CHECK(cudaGetLastError());      // did CUDA accept the launch?
  CHECK(cudaDeviceSynchronize()); // did the kernel run without a fault?
  printf("%ux%ux%u blocks of %ux%ux%u threads ran\n", grid.x, grid.y, grid.z, block.x, block.y,
         block.z);
}
