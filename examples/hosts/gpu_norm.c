// A MEX module in which a CUDA failure is a MATLAB error, and not the end of the session.
// gpu_norm(x) is the Euclidean norm of x, computed on the GPU.
//   cuda=/usr/local/cuda
//   mkoctfile --mex -I../.. -I$cuda/include gpu_norm.c -L$cuda/lib64 -lcublas -lcudart
#include "cucheck.h"

#include <cublas_v2.h>
#include <limits.h>
#include <mex.h>

// An error leaves mexFunction at once, so what it holds is kept where the handler can release it.
static cublasHandle_t blas;
static double *device_x;

static void release(void) {
  // Unchecked: after a kernel's fault these fail too, and that fault is the one to report.
  if (blas) cublasDestroy(blas);
  if (device_x) cudaFree(device_x);
  blas = NULL;
  device_x = NULL;
  // The session may unload this module, and another one must not find a handler that points into
  // it.
  cucheck_set_handler(NULL, NULL);
}

static void raise_error(const cucheck_report *report, const char *text, void *user) {
  (void)user;
  if (report->stops) {
    release();
    mexErrMsgIdAndTxt("gpu_norm:cuda", "%s", text);
  }
  mexWarnMsgIdAndTxt("gpu_norm:cuda", "%s", text);
}

void mexFunction(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[]) {
  if (nrhs != 1 || nlhs > 1 || !mxIsDouble(prhs[0]) || mxIsComplex(prhs[0]) ||
      mxIsSparse(prhs[0]) || mxGetNumberOfElements(prhs[0]) > INT_MAX)
    mexErrMsgIdAndTxt("gpu_norm:usage",
                      "expected one full, real, double array of fewer than 2^31 elements");
  size_t count = mxGetNumberOfElements(prhs[0]), bytes = count * sizeof *device_x;
  double norm = 0;

  cucheck_set_handler(raise_error, NULL);
  CHECK(cudaMalloc((void **)&device_x, bytes));
  CHECK(cudaMemcpy(device_x, mxGetData(prhs[0]), bytes, cudaMemcpyHostToDevice));
  CHECK(cublasCreate(&blas));
  CHECK(cublasDnrm2(blas, (int)count, device_x, 1, &norm));
  release();
  plhs[0] = mxCreateDoubleScalar(norm);
}
