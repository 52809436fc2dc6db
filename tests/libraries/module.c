// A module that is linked against one version of the fake cuBLAS, as a Python extension would be.
#include <cublas.h>
#include <stdio.h>

void show_version(void) { printf("version %g\n", cublasSasum(0, NULL, 1)); }

void show_numbers(void) {
  cuDoubleComplex *memory = NULL;
  cudaMallocHost((void **)&memory, 64 * sizeof *memory);
  cublasZgemm('n', 't', 1, 2, 3, (cuDoubleComplex){0.5, 1.5}, memory + 8, 4, memory + 32, 5,
              (cuDoubleComplex){2.5, 3.5}, memory, 6);
  for (int i = 1; i <= 3; i++) {
    cuDoubleComplex number = cublasZdotu(i, memory, 1, memory, 1);
    printf("%g %g ", number.x, number.y);
  }
}

void make_mistake(void) {
  cublasSgemm('n', 'n', 4, 4, 4, 1, NULL, 3, NULL, 4, 0, NULL, 4); // @in_module
  puts("went on");
}
