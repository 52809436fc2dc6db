// A handler that ends a whole MPI job, so that no rank waits for ever for one that failed.
// Each worker takes as many MiB of device memory as the argument says, while rank 0 waits to add
// them up.
//   mpicc -I../.. -I/usr/local/cuda/include mpi_job.c -o mpi_job -L/usr/local/cuda/lib64 -lcudart
//   mpirun -n 2 ./mpi_job 16            works
//   mpirun -n 2 ./mpi_job 1000000000    fails on rank 1
#include "cucheck.h"

#include <mpi.h>

enum { CUDA_FAILED = 3 };

static void abort_job(const cucheck_report *report, const char *text, void *user) {
  (void)user;
  fputs(text, stderr);
  if (report->stops) MPI_Abort(MPI_COMM_WORLD, CUDA_FAILED);
}

static void work(int worker, size_t bytes) {
  int devices = 0;
  void *memory = NULL;
  CHECK(cudaGetDeviceCount(&devices));
  CHECK(cudaSetDevice(worker % devices));
  CHECK(cudaMalloc(&memory, bytes));
  SYNC_CHECK(cudaMemset(memory, 0, bytes));
  CHECK(cudaFree(memory));
}

int main(int argc, char **argv) {
  char *end = NULL;
  long mebibytes = argc == 2 ? strtol(argv[1], &end, 10) : 0, total = 0;
  if (mebibytes < 1 || mebibytes > INT32_MAX || *end) {
    fprintf(stderr, "usage: mpi_job MIB, from 1 to %d\n", INT32_MAX);
    return 2;
  }

  int rank = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  cucheck_set_handler(abort_job, NULL);

  long mine = rank ? mebibytes : 0;
  if (rank) work(rank - 1, (size_t)mine << 20);
  MPI_Reduce(&mine, &total, 1, MPI_LONG, MPI_SUM, 0, MPI_COMM_WORLD);
  if (!rank) printf("the workers used %ld MiB\n", total);

  cucheck_set_handler(NULL, NULL); // MPI_Abort cannot be called after MPI_Finalize
  MPI_Finalize();
  return 0;
}
