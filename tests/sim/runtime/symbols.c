// The size of a device variable.
#include "runtime.h"

cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol) {
  CUdeviceptr address;
  return WITH_CONTEXT(find_variable(symbol, &address, size));
}
