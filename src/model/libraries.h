// The libraries whose statuses can be checked.
#pragma once
#include "src/public/report.h"

// clang-format off
// X(ID, key, title, status type, its success value, the include guard of its header)
#define CUCHECK__LIBRARIES(X) \
  X(CUDA, cuda, "CUDA runtime", cudaError_t, cudaSuccess, __DRIVER_TYPES_H__) \
  X(CUFFT, cufft, "cuFFT", cufftResult, CUFFT_SUCCESS, _CUFFT_H_) \
  X(CUBLAS, cublas, "cuBLAS", cublasStatus_t, CUBLAS_STATUS_SUCCESS, CUBLAS_API_H_) \
  X(DRIVER, driver, "CUDA driver", CUresult, CUDA_SUCCESS, __cuda_cuda_h__) \
  X(CURAND, curand, "cuRAND", curandStatus_t, CURAND_STATUS_SUCCESS, CURAND_H_) \
  X(CUSPARSE, cusparse, "cuSPARSE", cusparseStatus_t, CUSPARSE_STATUS_SUCCESS, CUSPARSE_H_) \
  X(CUSOLVER, cusolver, "cuSOLVER", cusolverStatus_t, CUSOLVER_STATUS_SUCCESS, CUSOLVER_COMMON_H_) \
  X(NVRTC, nvrtc, "NVRTC", nvrtcResult, NVRTC_SUCCESS, __NVRTC_H__) \
  X(NCCL, nccl, "NCCL", ncclResult_t, ncclSuccess, NCCL_H_) \
  X(CUDNN, cudnn, "cuDNN", cudnnStatus_t, CUDNN_STATUS_SUCCESS, CUDNN_H_)
// clang-format on

enum { CUCHECK__LIBRARY_COUNT = CUCHECK_CUDNN + 1 };

CUCHECK__API const char *cucheck__status_name(int library, int code) CUCHECK__SYMBOL(status_name);
CUCHECK__API const char *cucheck__status_text(int library, int code) CUCHECK__SYMBOL(status_text);
