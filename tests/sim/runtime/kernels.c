// Questions about kernels.
#include "runtime.h"

int find_function(const void *kernel, CUfunction *function) {
  CUkernel found;
  TRY(find_kernel(kernel, &found));
  return (int)DRIVER(cuKernelGetFunction)(function, found);
}

static int get_name(const char **name, const void *kernel) {
  CUkernel found;
  TRY(find_kernel(kernel, &found));
  return (int)DRIVER(cuKernelGetName)(name, found);
}

static int get_attributes(struct cudaFuncAttributes *into, CUfunction function) {
  int shared;
  *into = (struct cudaFuncAttributes){0};
  const struct {
    int *field;
    CUfunction_attribute attribute;
  } fields[] = {
      {&shared, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES},
      {&into->maxThreadsPerBlock, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK},
      {&into->numRegs, CU_FUNC_ATTRIBUTE_NUM_REGS},
      {&into->maxDynamicSharedSizeBytes, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES},
      {&into->ptxVersion, CU_FUNC_ATTRIBUTE_PTX_VERSION},
      {&into->binaryVersion, CU_FUNC_ATTRIBUTE_BINARY_VERSION},
  };
  for (size_t i = 0; i < COUNT(fields); i++)
    TRY(DRIVER(cuFuncGetAttribute)(fields[i].field, fields[i].attribute, function));
  into->sharedSizeBytes = (size_t)shared;
  return cudaSuccess;
}

cudaError_t cudaGetKernel(cudaKernel_t *found, const void *kernel) {
  return WITH_DRIVER(find_kernel(kernel, found));
}

cudaError_t cudaGetFuncBySymbol(cudaFunction_t *function, const void *kernel) {
  return WITH_CONTEXT(find_function(kernel, function));
}

cudaError_t cudaFuncGetName(const char **name, const void *kernel) {
  return WITH_CONTEXT(get_name(name, kernel));
}

// The real one clears the last error even when it succeeds.
cudaError_t cudaFuncGetParamInfo(const void *kernel, size_t index, size_t *offset, size_t *size) {
  cudaGetLastError();
  return WITH_FUNCTION(kernel, DRIVER(cuFuncGetParamInfo)(function, index, offset, size));
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *kernel) {
  return WITH_FUNCTION(kernel, get_attributes(attributes, function));
}

cudaError_t cudaFuncSetAttribute(const void *kernel, enum cudaFuncAttribute attribute, int value) {
  CUfunction_attribute same = (CUfunction_attribute)attribute;
  return WITH_FUNCTION(kernel, DRIVER(cuFuncSetAttribute)(function, same, value));
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *kernel,
                                                                   int threads, size_t shared,
                                                                   unsigned flags) {
  return WITH_FUNCTION(kernel, DRIVER(cuOccupancyMaxActiveBlocksPerMultiprocessor)(
                                   blocks, function, threads, shared));
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                          int threads, size_t shared) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, kernel, threads, shared, 0);
}
