// nvcc -I. -arch=native -c kernels/update_points.cu
// The tuned form of update_points_plain.cu. It reads memory less often, and keeps every thread busy
// whatever the field's shape.
#include "update_points.h"

#include "fields.cuh"

// Each thread climbs a column of `depth` points along z, so its neighbours below and above are
// already in registers.
template <class Index>
static __global__ void update_columns(float4 *__restrict__ next, const float4 *__restrict__ current,
                                      Index nx, Index ny, Index nz, int depth, float rate) {
  // A block covers blockDim.y rows, whose threads find their y neighbours in the cache. Where the
  // rows end, it goes on with the next ones, so no size leaves threads idle, and none meets the
  // limit of 65535 on grid.y and grid.z.
  Index along = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  Index row = along / nx * blockDim.y + threadIdx.y;
  Index x = along % nx;
  Index y = row % ny;
  Index z = row / ny * depth;
  if (z >= nz) return;

  Index plane = nx * ny;
  current += z * plane + y * nx + x;
  next += z * plane + y * nx + x;
  // The planes from z up that this thread reads, which include the one above its column.
  int planes = min(nz - z, Index(depth) + 1);

  // A point on a side reads itself in place of neighbours and drops the sum: with no branch, the
  // loads overlap.
  bool inside = x > 0 && x < nx - 1 && y > 0 && y < ny - 1;
  Index dx = inside ? 1 : 0;
  Index dy = inside ? nx : 0;

  float4 point = *current;
  float4 below = {};
  float4 ahead = {};
  if (z > 0) below = *(current - plane);
  if (planes > 1) ahead = current[plane];
#pragma unroll 1
  for (int step = 0; step < depth && step < planes; step++) {
    float4 above = ahead;
    // This is asked for one turn early, to hide the wait for memory.
    if (step + 2 < planes) ahead = current[2 * plane];
    float4 around = *(current - dx) + current[dx] + *(current - dy) + current[dy] + below + above;
    float4 diffused = diffuse(point, around, rate);
    *next = inside && z + step > 0 && step + 1 < planes ? diffused : point;
    below = point;
    point = above;
    current += plane;
    next += plane;
  }
}

cudaError_t update_points(float4 *next, const float4 *current, size_t nx, size_t ny, size_t nz,
                          float rate, cudaStream_t stream) {
  if (!nx || !ny || !nz) return cudaSuccess;
  if (cudaError_t status = check_fields(next, current, nx, ny, nz)) return status;

  // Columns share their end points. A large plane leaves the cache between the two reads, so its
  // columns are longer.
  int depth = nx * ny < 250000 ? 8 : 32;
  // Short rows fill a block by themselves.
  dim3 block = nx < 64 ? dim3(256) : dim3(32, 8);
  size_t rows = ny * ((nz + depth - 1) / depth);
  size_t bands = (rows + block.y - 1) / block.y;
  dim3 grid = cucheck_grid(nx * bands, block.x);
  // 32-bit indices are faster, where they reach.
  if (nx * ny * nz <= INT32_MAX)
    return CUCHECK_WARN_LAUNCH(update_columns<unsigned>, grid, block, 0, stream, next, current, nx,
                               ny, nz, depth, rate);
  return CUCHECK_WARN_LAUNCH(update_columns<size_t>, grid, block, 0, stream, next, current, nx, ny,
                             nz, depth, rate);
}
