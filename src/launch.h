// CUCHECK_LAUNCH, CUCHECK_CONFIG and cucheck_grid, which take a count or a dim3 wherever <<<>>>
// does.
#pragma once
#include "macros.h"
#include "preconditions.h"

#ifdef __cplusplus
namespace cucheck_detail {
struct extent : cucheck_extent {
  template <class X, class Y = int, class Z = int,
            class = decltype(static_cast<long long>(*static_cast<X *>(nullptr)))>
  extent(X x, Y y = 1, Z z = 1)
      : cucheck_extent{
            {static_cast<long long>(x), static_cast<long long>(y), static_cast<long long>(z)}} {}
  extent(dim3 sides) : extent(sides.x, sides.y, sides.z) {}
  extent(uint3 sides) : extent(sides.x, sides.y, sides.z) {}
};

// Keeps a parameter out of deduction, so that its argument converts as it would in a call of the
// kernel.
template <class T> struct same { typedef T type; };
// A reference travels as an address.
template <class T> struct same<T &> {
  struct type {
    T *address;
    type(T &object) : address(__builtin_addressof(object)) {}
  };
};

template <class T> CUCHECK_INLINE void note(cucheck_launch &launch, const T &, long) {
  launch.argument_count++;
}
template <class T, class = decltype(static_cast<const volatile void *>(static_cast<T *>(nullptr)))>
CUCHECK_INLINE void note(cucheck_launch &launch, T *const &pointer, int) {
  if (launch.pointer_count < static_cast<int>(sizeof launch.pointers / sizeof *launch.pointers)) {
    launch.positions[launch.pointer_count] = launch.argument_count;
    launch.pointers[launch.pointer_count++] = reinterpret_cast<uintptr_t>(pointer);
  }
  launch.argument_count++;
}

template <class... Parameters>
static cudaError_t launch(const char *site, size_t site_size, cucheck_mode mode, int per_thread,
                          void (*kernel)(Parameters...), extent grid, extent block, extent shared,
                          cudaStream_t stream, typename same<Parameters>::type... arguments) {
  cucheck_shape shape = {grid, block, shared.side[0]};
  cucheck_launch record;
  record.argument_count = record.pointer_count = 0;
  void *addresses[] = {
      (note(record, arguments, 0), static_cast<void *>(__builtin_addressof(arguments)))...,
      nullptr};
  return cucheck_launch_kernel(site, site_size, mode, CUCHECK_ADDRESS(kernel), &shape,
                               cucheck_stream_or(stream, per_thread), addresses, &record);
}

CUCHECK_INLINE launched stopped_on_failure(cudaError_t) { return launched(); }

CUCHECK_INLINE void config(const char *site, const void *kernel, extent grid, extent block,
                           extent shared) {
  cucheck_shape shape = {grid, block, shared.side[0]};
  cucheck_check_shape(site, CUCHECK_STOPS, kernel, &shape, cudaSuccess);
}
template <class... Parameters>
CUCHECK_INLINE void config(const char *site, void (*kernel)(Parameters...), extent grid,
                           extent block, extent shared) {
  config(site, CUCHECK_ADDRESS(kernel), grid, block, shared);
}
} // namespace cucheck_detail

#define CUCHECK_LAUNCH_(site, mode, ...) \
  ::cucheck_detail::launch(site, sizeof site, mode, CUCHECK_PER_THREAD, __VA_ARGS__)
#define CUCHECK_LAUNCH(...) \
  ::cucheck_detail::stopped_on_failure( \
      CUCHECK_LAUNCH_(CUCHECK_SITE("CUCHECK_LAUNCH", #__VA_ARGS__), CUCHECK_STOPS, __VA_ARGS__))
#define CUCHECK_WARN_LAUNCH(...) \
  CUCHECK_LAUNCH_(CUCHECK_SITE("CUCHECK_WARN_LAUNCH", #__VA_ARGS__), CUCHECK_WARNS, __VA_ARGS__)
#define CUCHECK_CONFIG(...) \
  do \
    ::cucheck_detail::config(CUCHECK_SITE("CUCHECK_CONFIG", #__VA_ARGS__), __VA_ARGS__); \
  while (0)

CUCHECK_INLINE dim3 cucheck_grid(cucheck_detail::extent size, cucheck_detail::extent block) {
  return cucheck_cover(size, block);
}
template <class X, class Y>
CUCHECK_INLINE dim3 cucheck_grid(X nx, Y ny, cucheck_detail::extent block) {
  return cucheck_grid({nx, ny}, block);
}
template <class X, class Y, class Z>
CUCHECK_INLINE dim3 cucheck_grid(X nx, Y ny, Z nz, cucheck_detail::extent block) {
  return cucheck_grid({nx, ny, nz}, block);
}

#else
CUCHECK_INLINE cucheck_extent cucheck_extent_of(long long x, long long y, long long z) {
  return (cucheck_extent){{x, y, z}};
}
#define CUCHECK_SIDES(value) _Generic((value), dim3 : (value), default : (dim3){0, 0, 0})
#define CUCHECK_LENGTH(value) ((long long)_Generic((value), dim3 : 0, default : (value)))
CUCHECK_INLINE cucheck_extent cucheck_either_extent(int is_dim3, dim3 sides, long long count) {
  return is_dim3 ? cucheck_extent_of(sides.x, sides.y, sides.z) : cucheck_extent_of(count, 1, 1);
}
#define CUCHECK_EXTENT(value) \
  cucheck_either_extent(_Generic((value), dim3 : 1, default : 0), CUCHECK_SIDES(value), \
                        CUCHECK_LENGTH(value))

#define CUCHECK_CONFIG(kernel, grid, block, shared) \
  do \
    cucheck_check_shape( \
        CUCHECK_SITE("CUCHECK_CONFIG", #kernel ", " #grid ", " #block ", " #shared), \
        CUCHECK_STOPS, CUCHECK_ADDRESS(kernel), \
        &(cucheck_shape){CUCHECK_EXTENT(grid), CUCHECK_EXTENT(block), (long long)(shared)}, \
        cudaSuccess); \
  while (0)

#define cucheck_grid(...) \
  CUCHECK_JOIN(CUCHECK_GRID_, CUCHECK_ARGUMENT_COUNT(__VA_ARGS__), )(__VA_ARGS__)
#define CUCHECK_GRID_2(size, block) cucheck_cover(CUCHECK_EXTENT(size), CUCHECK_EXTENT(block))
#define CUCHECK_GRID_3(nx, ny, block) CUCHECK_GRID_4(nx, ny, 1, block)
#define CUCHECK_GRID_4(nx, ny, nz, block) \
  cucheck_cover(cucheck_extent_of((long long)(nx), (long long)(ny), (long long)(nz)), \
                CUCHECK_EXTENT(block))
#endif
