// nvcc -I. examples/failed_alloc.c -lcublas -o failed_alloc
// A program asks cublasAlloc for all of the GPU's memory. Unchecked, it would go on without a
// buffer, and every later call would fail as if CUDA were broken. The report says how much was
// free, and that CUDA is still usable.
#include "cucheck.h"
#include "story.h"
#include <cublas.h>

enum { MIB = 1 << 20, LEAST_MIB = 16 };

int main(int argc, char **argv) {
  bool fixed = is_fixed(argc, argv);
  size_t available, total;
  CHECK(cublasInit());
  CHECK(cudaMemGetInfo(&available, &total));

  // cublasAlloc counts in an int, so the unit is a MiB.
  int mebibytes = (int)(total / MIB);
  void *workspace;
  if (!fixed) {
    CHECK(cublasAlloc(mebibytes, MIB, &workspace));
  } else if (CUCHECK_ALLOW(cublasAlloc(mebibytes, MIB, &workspace), CUBLAS_STATUS_ALLOC_FAILED)) {
    // A refusal is expected and has a plan. Any other failure would still have stopped the program.
    mebibytes = LEAST_MIB;
    CHECK(cublasAlloc(mebibytes, MIB, &workspace));
  }

  float values[] = {1, 2, 3};
  CHECK(cublasSetVector(3, sizeof *values, values, 1, workspace, 1));
  CHECK(cublasSscal(3, 2, workspace, 1));
  CHECK(cublasGetVector(3, sizeof *values, workspace, 1, values, 1));
  printf("in a workspace of %d MiB, cuBLAS doubled 1 2 3 to %g %g %g\n", mebibytes, values[0],
         values[1], values[2]);
  CHECK(cublasFree(workspace));
  CHECK(cublasShutdown());
}
