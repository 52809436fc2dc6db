// cucheck_grid, and the extents that it and the launch checks take: a count, or a dim3.
#pragma once
#include "src/base/compiler.h"
#include "src/base/preprocessor.h"
#include "src/model/shape.h"

CUCHECK__INLINE unsigned cucheck__blocks_to_cover(long long length, long long block) {
  unsigned long long items = (unsigned long long)length;
  unsigned long long step = (unsigned long long)block;
  if (!step) return 0;
  unsigned long long count = items / step + (items % step != 0);
  return count > UINT32_MAX ? UINT32_MAX : (unsigned)count;
}

CUCHECK__INLINE dim3 cucheck__cover(cucheck__extent extent, cucheck__extent block) {
  dim3 grid = {cucheck__blocks_to_cover(extent.side[0], block.side[0]),
               cucheck__blocks_to_cover(extent.side[1], block.side[1]),
               cucheck__blocks_to_cover(extent.side[2], block.side[2])};
  return grid;
}

#ifdef __cplusplus
struct cucheck__any_extent : cucheck__extent {
  template <class X, class Y = int, class Z = int,
            class = decltype(static_cast<long long>(*static_cast<X *>(nullptr)))>
  cucheck__any_extent(X x, Y y = 1, Z z = 1)
      : cucheck__extent{{(long long)x, (long long)y, (long long)z}} {}
  cucheck__any_extent(dim3 sides) : cucheck__any_extent(sides.x, sides.y, sides.z) {}
  cucheck__any_extent(uint3 sides) : cucheck__any_extent(sides.x, sides.y, sides.z) {}
};

CUCHECK__INLINE dim3 cucheck_grid(cucheck__any_extent size, cucheck__any_extent block) {
  return cucheck__cover(size, block);
}
template <class X, class Y>
CUCHECK__INLINE dim3 cucheck_grid(X nx, Y ny, cucheck__any_extent block) {
  return cucheck_grid({nx, ny}, block);
}
template <class X, class Y, class Z>
CUCHECK__INLINE dim3 cucheck_grid(X nx, Y ny, Z nz, cucheck__any_extent block) {
  return cucheck_grid({nx, ny, nz}, block);
}

#else
CUCHECK__INLINE cucheck__extent cucheck__extent_of(long long x, long long y, long long z) {
  return (cucheck__extent){{x, y, z}};
}

CUCHECK__INLINE cucheck__extent cucheck__either_extent(int is_dim3, dim3 sides, long long count) {
  return is_dim3 ? cucheck__extent_of(sides.x, sides.y, sides.z) : cucheck__extent_of(count, 1, 1);
}

// Only the argument of the value's own type evaluates it.
// clang-format off
#define CUCHECK__EXTENT(value) cucheck__either_extent( \
  _Generic((value), dim3: 1, default: 0), \
  _Generic((value), dim3: (value), default: (dim3){0, 0, 0}), \
  (long long)_Generic((value), dim3: 0, default: (value)))
// clang-format on

#define CUCHECK__GRID(...) \
  CUCHECK__JOIN(CUCHECK__GRID_, CUCHECK__ARGUMENT_COUNT(__VA_ARGS__), )(__VA_ARGS__)
#define CUCHECK__GRID_2(size, block) cucheck__cover(CUCHECK__EXTENT(size), CUCHECK__EXTENT(block))
#define CUCHECK__GRID_3(nx, ny, block) CUCHECK__GRID_4(nx, ny, 1, block)
#define CUCHECK__GRID_4(nx, ny, nz, block) \
  cucheck__cover(cucheck__extent_of((long long)(nx), (long long)(ny), (long long)(nz)), \
                 CUCHECK__EXTENT(block))
#endif
