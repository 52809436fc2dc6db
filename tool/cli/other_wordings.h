// How other programs and libraries word a status when they do not name it. This file is data alone.
#pragma once
#include "src/model/status.h"

#define WORDING(LIBRARY, name, text) \
  { CUCHECK_##LIBRARY, CUCHECK__CODE(name), text }

// A _ stands for any one word.
static const struct {
  int library, code;
  const char *text;
} other_wordings[] = {
    // Older runtimes, and what a failed assert prints.
    WORDING(CUDA, cudaErrorDevicesUnavailable, "all CUDA-capable devices are busy or unavailable"),
    WORDING(CUDA, cudaErrorAssert, "block: [_,_,_], thread: [_,_,_] Assertion"),
    // PyTorch and TensorFlow.
    WORDING(CUDA, cudaErrorNoDevice, "No CUDA GPUs are available"),
    WORDING(CUDA, cudaErrorInsufficientDriver, "Found no NVIDIA driver"),
    WORDING(CUDA, cudaErrorInsufficientDriver, "NVIDIA driver on your system is too old"),
    WORDING(CUDA, cudaErrorInitializationError, "Cannot re-initialize CUDA in forked subprocess"),
    WORDING(CUDA, cudaErrorMemoryAllocation, "OOM when allocating tensor"),
    WORDING(CUBLAS, CUBLAS_STATUS_EXECUTION_FAILED, "the GPU program failed to execute"),
    // cublasGetStatusString, and what cuBLAS prints for a bad argument.
    WORDING(CUBLAS, CUBLAS_STATUS_NOT_INITIALIZED, "the library was not initialized"),
    WORDING(CUBLAS, CUBLAS_STATUS_ALLOC_FAILED, "the resource allocation failed"),
    WORDING(CUBLAS, CUBLAS_STATUS_INVALID_VALUE, "an unsupported value or parameter was passed"),
    WORDING(CUBLAS, CUBLAS_STATUS_ARCH_MISMATCH, "requires an architectural feature absent"),
    WORDING(CUBLAS, CUBLAS_STATUS_MAPPING_ERROR, "an access to GPU memory space failed"),
    WORDING(CUBLAS, CUBLAS_STATUS_EXECUTION_FAILED, "the function failed to launch on the GPU"),
    WORDING(CUBLAS, CUBLAS_STATUS_INTERNAL_ERROR, "an internal operation failed"),
    WORDING(CUBLAS, CUBLAS_STATUS_NOT_SUPPORTED, "the requested functionality is not supported"),
    WORDING(CUBLAS, CUBLAS_STATUS_INVALID_VALUE, "parameter number _ had an illegal value"),
};
