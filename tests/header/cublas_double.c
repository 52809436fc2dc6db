// Legacy cuBLAS with nothing to report, for policy_program.
#include <cublas.h>

cublasStatus cublasGetError(void) { return CUBLAS_STATUS_SUCCESS; }
