// A cuBLAS and a cuFFT for the simulated CUDA, on which the real ones cannot run. They compute
// nothing. The calls that do work return $FAKE_STATUS, and some numbers are handed back.
#include <cuComplex.h>
#include <stdlib.h>

static int chosen_status(void) {
  const char *status = getenv("FAKE_STATUS");
  return status ? (int)strtol(status, NULL, 10) : 0;
}

#define SUCCEEDS(name) \
  int name(void) { return 0; }
#define WORKS(name) \
  int name(void) { return chosen_status(); }

// clang-format off
SUCCEEDS(cublasInit) SUCCEEDS(cublasShutdown) SUCCEEDS(cublasSdot) SUCCEEDS(cublasIzamax)
SUCCEEDS(cublasCgemm) SUCCEEDS(cublasCdotu) SUCCEEDS(cublasGetError) SUCCEEDS(cublasDestroy_v2)
WORKS(cublasSgemm) WORKS(cublasSscal) WORKS(cublasCaxpy) WORKS(cublasSetVector)
WORKS(cublasSgemm_v2) WORKS(cublasSaxpy_v2) WORKS(cublasScopy_v2) WORKS(cublasSdot_v2)
WORKS(cublasGemmEx) WORKS(cublasSgeam) WORKS(cublasSgemmBatched) WORKS(cublasSgemmStridedBatched)
SUCCEEDS(cufftDestroy) SUCCEEDS(cufftSetAutoAllocation) SUCCEEDS(cufftSetWorkArea)
SUCCEEDS(cufftXtMakePlanMany)
WORKS(cufftExecC2C) WORKS(cufftExecR2C) WORKS(cufftXtExec)
    // clang-format on

    static int pointer_mode;

int cublasCreate_v2(int **handle) {
  *handle = &pointer_mode;
  return 0;
}

int cublasSetPointerMode_v2(int *handle, int mode) {
  *handle = mode;
  return 0;
}

int cublasGetPointerMode_v2(const int *handle, int *mode) {
  *mode = *handle;
  return 0;
}

#ifndef MAJOR_VERSION
#define MAJOR_VERSION 0
#endif

// It shows which version was called.
float cublasSasum(void) { return MAJOR_VERSION; }

// This one has the most numbers by value, among integers and pointers.
void cublasZgemm(char transa, char transb, int m, int n, int k, cuDoubleComplex alpha, const void *a, int lda,
                 const void *b, int ldb, cuDoubleComplex beta, cuDoubleComplex *c, int ldc) {
  (void)a;
  (void)b;
  c[0] = alpha;
  c[1] = beta;
  c[2] = make_cuDoubleComplex(transa + transb, m + n + k + lda + ldb + ldc);
}

cuDoubleComplex cublasZdotu(int n, const cuDoubleComplex *x) { return x[n - 1]; }

static size_t work_size;

int cufftCreate(int *plan) {
  static int plans;
  *plan = ++plans;
  work_size = 0;
  return 0;
}

int cufftMakePlan1d(int plan, int size, int type, int batch, size_t *needed) {
  (void)type;
  work_size = (size_t)size * (size_t)batch * sizeof(cuComplex);
  *needed = work_size;
  return plan > 0 ? 0 : 1;
}

int cufftGetSize(int plan, size_t *needed) {
  (void)plan;
  *needed = work_size;
  return 0;
}

// It calls its own entry points, and is linked so that those calls can be intercepted.
int cufftPlan1d(int *plan, int size, int type, int batch) {
  size_t needed;
  return cufftCreate(plan) || cufftMakePlan1d(*plan, size, type, batch, &needed);
}

int cufftPlanMany(int *plan) { return cufftCreate(plan) ? 1 : chosen_status(); }
