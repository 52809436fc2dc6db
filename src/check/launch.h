// What CUCHECK_LAUNCH and CUCHECK_CONFIG expand to.
#pragma once
#include "src/check/dispatch.h"
#include "src/check/grid.h"
#include "src/model/calls.h"

CUCHECK__API cudaError_t cucheck__check_launch(cucheck__site site, cucheck__mode mode,
                                               const cucheck__launch_call *call)
    CUCHECK__SYMBOL(check_launch);
CUCHECK__API cudaError_t cucheck__check_shape(cucheck__site site, cucheck__mode mode,
                                              const void *kernel, cucheck__shape shape)
    CUCHECK__SYMBOL(check_shape);

#ifdef __cplusplus
// The demangler is in the C++ runtime, which only a file that launches kernels comes to need.
CUCHECK__INLINE cucheck__file *cucheck__this_file() {
#ifdef __GNUC__
  static cucheck__file file = {0, abi::__cxa_demangle};
#else
  static cucheck__file file = {0, nullptr};
#endif
  return &file;
}

// Keeps a parameter out of deduction, so that its argument converts as in a call of the kernel.
template <class T> struct cucheck__argument { typedef T type; };
// A reference travels as an address.
template <class T> struct cucheck__argument<T &> {
  struct type {
    T *address;
    type(T &object) : address(__builtin_addressof(object)) {}
  };
};

// A pointer to a function does not count, since it is not in any allocation.
template <class T, class = const volatile void *> struct cucheck__is_pointer {
  static const char value = 0;
};
template <class T>
struct cucheck__is_pointer<T *, decltype(static_cast<const volatile void *>((T *)nullptr))> {
  static const char value = 1;
};

template <class... Parameters>
static cudaError_t
cucheck__launch_kernel(cucheck__site site, cucheck__mode mode, void (*kernel)(Parameters...),
                       cucheck__any_extent grid, cucheck__any_extent block,
                       cucheck__any_extent shared, cudaStream_t stream,
                       typename cucheck__argument<Parameters>::type... arguments) {
  static const char is_pointer[] = {cucheck__is_pointer<Parameters>::value..., 0};
  void *addresses[] = {(void *)__builtin_addressof(arguments)..., nullptr};
  cucheck__launch_call call = {};
  call.kernel = CUCHECK__ADDRESS(kernel);
  call.shape = {grid, block, shared.side[0]};
  call.arguments = addresses;
  call.stream = cucheck__explicit_stream(stream);
  call.file = cucheck__this_file();
  call.is_pointer = is_pointer;
  call.parameter_count = sizeof...(Parameters);
  return cucheck__check_launch(site, mode, &call);
}

CUCHECK__INLINE cucheck__launched cucheck__has_stopped_if_failed(cudaError_t) { return {}; }

CUCHECK__INLINE void cucheck__config(cucheck__site site, const void *kernel,
                                     cucheck__any_extent grid, cucheck__any_extent block,
                                     cucheck__any_extent shared) {
  cucheck__check_shape(site, CUCHECK__STOPS, kernel, {grid, block, shared.side[0]});
}
template <class... Parameters>
CUCHECK__INLINE void cucheck__config(cucheck__site site, void (*kernel)(Parameters...),
                                     cucheck__any_extent grid, cucheck__any_extent block,
                                     cucheck__any_extent shared) {
  cucheck__config(site, CUCHECK__ADDRESS(kernel), grid, block, shared);
}
#define CUCHECK__CONFIG cucheck__config

#else
#define CUCHECK__CONFIG(site, kernel, grid, block, shared) \
  cucheck__check_shape( \
      site, CUCHECK__STOPS, CUCHECK__ADDRESS(kernel), \
      (cucheck__shape){CUCHECK__EXTENT(grid), CUCHECK__EXTENT(block), (long long)(shared)})
#endif
