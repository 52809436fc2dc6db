// nvcc -I. -arch=native -c kernels/update_points_plain.cu
// One thread for each point of a 3D field. Read this before update_points.cu, which is faster.
#include "update_points.h"

#include "fields.cuh"

static __device__ float4 updated(const float4 *point, bool on_face, size_t row, size_t plane,
                                 float rate) {
  // A point on a face lacks a neighbour, and reading it would leave the field.
  if (on_face) return *point;
  float4 around = *(point - 1) + *(point + 1) + *(point - row) + *(point + row) + *(point - plane) +
                  *(point + plane);
  return diffuse(*point, around, rate);
}

static __global__ void update_each_point(float4 *next, const float4 *current, size_t nx, size_t ny,
                                         size_t nz, float rate) {
  // Widened first: the product of two unsigned ints wraps at 2^32.
  size_t first_x = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  size_t first_y = size_t{blockIdx.y} * blockDim.y + threadIdx.y;
  size_t first_z = size_t{blockIdx.z} * blockDim.z + threadIdx.z;

  // The grid is rounded up to whole blocks along every axis, so every axis needs its own guard:
  // z < nz, y < ny and x < nx. One guard on the index would let a thread with x >= nx into the next
  // row. A loop turns more than once only where the field is longer than the largest grid.
  for (size_t z = first_z; z < nz; z += size_t{gridDim.z} * blockDim.z) {
    for (size_t y = first_y; y < ny; y += size_t{gridDim.y} * blockDim.y) {
      for (size_t x = first_x; x < nx; x += size_t{gridDim.x} * blockDim.x) {
        size_t i = (z * ny + y) * nx + x;
        bool on_face = x == 0 || x == nx - 1 || y == 0 || y == ny - 1 || z == 0 || z == nz - 1;
        next[i] = updated(current + i, on_face, nx, nx * ny, rate);
      }
    }
  }
}

cudaError_t update_points_plain(float4 *next, const float4 *current, size_t nx, size_t ny,
                                size_t nz, float rate, cudaStream_t stream) {
  // CUDA refuses a grid of no blocks.
  if (!nx || !ny || !nz) return cudaSuccess;
  if (cudaError_t status = check_fields(next, current, nx, ny, nz)) return status;

  // The sides multiply: this block has 512 threads, and the limit is 1024.
  const dim3 block(8, 8, 8);
  dim3 grid = cucheck_grid(nx, ny, nz, block);
  // These are the grid's limits on every current GPU. The kernel's loops cover the rest.
  if (grid.x > INT32_MAX) grid.x = INT32_MAX;
  if (grid.y > 65535) grid.y = 65535;
  if (grid.z > 65535) grid.z = 65535;
  return CUCHECK_WARN_LAUNCH(update_each_point, grid, block, 0, stream, next, current, nx, ny, nz,
                             rate);
}
