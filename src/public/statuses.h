// The name of a status, and one sentence on it. They are never NULL, and need neither a GPU nor a
// link to any library.
#pragma once
#include "src/public/linkage.h"

CUCHECK__LOCAL const char *cucheck_cuda_name(int status);
CUCHECK__LOCAL const char *cucheck_cuda_text(int status);
CUCHECK__LOCAL const char *cucheck_cufft_name(int status);
CUCHECK__LOCAL const char *cucheck_cufft_text(int status);
CUCHECK__LOCAL const char *cucheck_cublas_name(int status);
CUCHECK__LOCAL const char *cucheck_cublas_text(int status);
CUCHECK__LOCAL const char *cucheck_driver_name(int status);
CUCHECK__LOCAL const char *cucheck_driver_text(int status);
CUCHECK__LOCAL const char *cucheck_curand_name(int status);
CUCHECK__LOCAL const char *cucheck_curand_text(int status);
CUCHECK__LOCAL const char *cucheck_cusparse_name(int status);
CUCHECK__LOCAL const char *cucheck_cusparse_text(int status);
CUCHECK__LOCAL const char *cucheck_cusolver_name(int status);
CUCHECK__LOCAL const char *cucheck_cusolver_text(int status);
CUCHECK__LOCAL const char *cucheck_nvrtc_name(int status);
CUCHECK__LOCAL const char *cucheck_nvrtc_text(int status);
CUCHECK__LOCAL const char *cucheck_nccl_name(int status);
CUCHECK__LOCAL const char *cucheck_nccl_text(int status);
CUCHECK__LOCAL const char *cucheck_cudnn_name(int status);
CUCHECK__LOCAL const char *cucheck_cudnn_text(int status);
