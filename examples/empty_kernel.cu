// nvcc -I. -arch=native examples/empty_kernel.cu -o empty_kernel
// A kernel over 480x240x240 points fails even with its body removed. With no body, only the launch
// is left to be wrong. Here the grid and the block, both dim3, have changed places; the report
// names the limit that this breaks.
#include "cucheck.h"
#include "story.h"

__global__ void update_nothing() {}

int main(int argc, char **argv) {
  dim3 block(8, 8, 8), grid = cucheck_grid(480, 240, 240, block);
  if (is_fixed(argc, argv))
    CUCHECK_LAUNCH(update_nothing, grid, block, 0, 0);
  else
    CUCHECK_LAUNCH(update_nothing, block, grid, 0, 0);
  SYNC_CHECK();
  printf("%ux%ux%u blocks of %ux%ux%u threads ran\n", grid.x, grid.y, grid.z, block.x, block.y,
         block.z);
}
