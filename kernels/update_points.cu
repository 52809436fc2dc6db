// nvcc -I. -arch=native -c kernels/update_points.cu
// conjugate_multiply.cu explains the checks that both files make.
#include "update_points.h"

#include "arguments.h"

static __device__ float4 operator+(float4 a, float4 b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}
static __device__ float4 operator*(float k, float4 a) {
  return {k * a.x, k * a.y, k * a.z, k * a.w};
}

// Each thread climbs a column of `depth` points along z, so its neighbours below and above are
// already in registers.
template <class Index>
static __global__ void update_columns(float4 *__restrict__ next, const float4 *__restrict__ current,
                                      Index nx, Index ny, Index nz, int depth, float rate) {
  // A block covers blockDim.y rows, whose threads find their y neighbours in the cache. Where the
  // rows end, it goes on with the next ones, so no size leaves threads idle, and none meets the
  // limit of 65535 on grid.y and grid.z.
  Index along = Index{blockIdx.x} * blockDim.x + threadIdx.x,
        row = along / nx * blockDim.y + threadIdx.y;
  Index x = along % nx, y = row % ny, z = row / ny * depth, plane = nx * ny;
  if (z >= nz) return;
  current += z * plane + y * nx + x;
  next += z * plane + y * nx + x;
  int planes = min(nz - z, Index(depth) + 1); // from z up, with the one above the column

  // A point on a side reads itself in place of neighbours and drops the sum: with no branch, the
  // loads overlap.
  bool inside = x > 0 && x < nx - 1 && y > 0 && y < ny - 1;
  Index dx = inside ? 1 : 0, dy = inside ? nx : 0;
  float4 c = *current, below = {}, ahead = {};
  if (z > 0) below = *(current - plane);
  if (planes > 1) ahead = current[plane];
#pragma unroll 1
  for (int k = 0; k < depth && k < planes; k++, current += plane, next += plane) {
    float4 above = ahead;
    if (k + 2 < planes)
      ahead = current[2 * plane]; // asked for one turn early, to hide the wait for memory
    float4 around = *(current - dx) + current[dx] + *(current - dy) + current[dy] + below + above;
    float4 diffused = c + rate * (around + -6 * c);
    *next = inside && z + k > 0 && k + 1 < planes ? diffused : c;
    below = c;
    c = above;
  }
}

cudaError_t update_points(float4 *next, const float4 *current, size_t nx, size_t ny, size_t nz,
                          float rate, cudaStream_t stream) {
  if (!nx || !ny || !nz) return cudaSuccess;

  REQUIRE(size_fits(sizeof *next, nx, ny, nz));
  size_t bytes = nx * ny * nz * sizeof *next;

  if (cudaError_t status = CUCHECK_WARN_POINTER(next, bytes)) return status;
  if (cudaError_t status = CUCHECK_WARN_POINTER(current, bytes)) return status;
  REQUIRE(is_aligned(next));
  REQUIRE(is_aligned(current));
  REQUIRE(!overlap(next, current, bytes));

  // Columns share their end points. A large plane leaves the cache between the two reads, so its
  // columns are longer.
  int depth = nx * ny < 250000 ? 8 : 32;
  // Short rows fill a block by themselves.
  dim3 block = nx < 64 ? dim3(256) : dim3(32, 8);
  size_t rows = ny * ((nz + depth - 1) / depth), bands = (rows + block.y - 1) / block.y;
  dim3 grid = cucheck_grid(nx * bands, block.x);
  // 32-bit indices are faster, where they reach.
  if (nx * ny * nz <= INT32_MAX)
    return CUCHECK_WARN_LAUNCH(update_columns<unsigned>, grid, block, 0, stream, next, current, nx,
                               ny, nz, depth, rate);
  return CUCHECK_WARN_LAUNCH(update_columns<size_t>, grid, block, 0, stream, next, current, nx, ny,
                             nz, depth, rate);
}
