// Right and wrong uses of legacy cuBLAS, which takes its scalars by value.
#include "tests/command/scenario.h"

#include <cublas.h>

SCENARIO(overwritten_status) {
  OK(cublasInit());
  float *a = allocate<float>(64), *c = allocate<float>(64);
  cublasSgemm('n', 'x', 4, 4, 4, 1, a, 4, a, 4, 0, c, 4); // @overwritten_status
  cublasSscal(4, 2, c, 1);
  OK(cublasGetError());
}

SCENARIO(imaginary_alpha) {
  OK(cublasInit());
  cuComplex *x = allocate<cuComplex>(8), *y = allocate<cuComplex>(16);
  cublasCaxpy(16, {0, 0}, x, 1, y, 1);
  cublasCaxpy(16, {0, 1}, x, 1, y, 1); // @imaginary_alpha
}

SCENARIO(status_is_kept) {
  OK(cublasInit());
  float *a = allocate<float>(64), *c = allocate<float>(64);
  cublasSgemm('n', 'n', 4, 4, 4, 1, a, 4, a, 3, 0, c, 4); // @status_is_kept
  printf("status %d\n", cublasGetError());
}

template <class T> static T *on_device(T value) {
  T *copy = allocate<T>(1);
  OK(cublasSetVector(1, sizeof value, &value, 1, copy, 1));
  return copy;
}

SCENARIO(numbers_are_untouched) {
  OK(cublasInit());
  float *s = on_device(3.0f), *t = on_device(5.0f);
  cublasSgemm('n', 'n', 1, 1, 1, 2, s, 1, s, 1, 7, t, 1);
  REQUIRE(cublasSdot(1, s, 1, t, 1) == 3 * 53);

  cuComplex *c = on_device(cuComplex{1, 0}), *d = on_device(cuComplex{1, 0});
  cublasCgemm('n', 'n', 1, 1, 1, {2, 3}, c, 1, c, 1, {50, 70}, d, 1);
  cuComplex narrow = cublasCdotu(1, c, 1, d, 1);
  REQUIRE(narrow.x == 52 && narrow.y == 73);

  cuDoubleComplex *y = on_device(cuDoubleComplex{1, 0}), *z = on_device(cuDoubleComplex{1, 0});
  cublasZgemm('n', 'n', 1, 1, 1, {2, 3}, y, 1, y, 1, {50, 70}, z, 1);
  cuDoubleComplex wide = cublasZdotu(1, y, 1, z, 1);
  REQUIRE(wide.x == 52 && wide.y == 73);
  REQUIRE(cublasIzamax(1, z, 1) == 1);
  OK(cublasShutdown());
}
