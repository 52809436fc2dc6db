// Copies, fills and allocations in stream order.
#include "tests/sim/runtime/runtime.h"

static int copy(void *to, const void *from, size_t size, enum cudaMemcpyKind kind) {
  switch (kind) {
  case cudaMemcpyHostToDevice:
    return (int)DRIVER(cuMemcpyHtoD)(address_of(to), from, size);
  case cudaMemcpyDeviceToHost:
    return (int)DRIVER(cuMemcpyDtoH)(to, address_of(from), size);
  case cudaMemcpyDeviceToDevice:
    return (int)DRIVER(cuMemcpyDtoD)(address_of(to), address_of(from), size);
  case cudaMemcpyHostToHost:
  case cudaMemcpyDefault:
    return (int)DRIVER(cuMemcpy)(address_of(to), address_of(from), size);
  default:
    return cudaErrorInvalidMemcpyDirection;
  }
}

static int copy_async(void *to, const void *from, size_t size, enum cudaMemcpyKind kind,
                      cudaStream_t stream) {
  switch (kind) {
  case cudaMemcpyHostToDevice:
    return (int)DRIVER(cuMemcpyHtoDAsync)(address_of(to), from, size, stream);
  case cudaMemcpyDeviceToHost:
    return (int)DRIVER(cuMemcpyDtoHAsync)(to, address_of(from), size, stream);
  case cudaMemcpyDeviceToDevice:
    return (int)DRIVER(cuMemcpyDtoDAsync)(address_of(to), address_of(from), size, stream);
  case cudaMemcpyHostToHost:
  case cudaMemcpyDefault:
    return (int)DRIVER(cuMemcpyAsync)(address_of(to), address_of(from), size, stream);
  default:
    return cudaErrorInvalidMemcpyDirection;
  }
}

static int copy_2d(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                   size_t height) {
  if (width > to_pitch || width > from_pitch) return cudaErrorInvalidPitchValue;
  CUDA_MEMCPY2D rows = {.dstMemoryType = CU_MEMORYTYPE_UNIFIED,
                        .dstDevice = address_of(to),
                        .dstPitch = to_pitch,
                        .srcMemoryType = CU_MEMORYTYPE_UNIFIED,
                        .srcDevice = address_of(from),
                        .srcPitch = from_pitch,
                        .WidthInBytes = width,
                        .Height = height};
  return (int)DRIVER(cuMemcpy2DUnaligned)(&rows);
}

static int find_part(const void *symbol, size_t offset, size_t size, void **part) {
  CUdeviceptr address;
  size_t whole;
  TRY(find_variable(symbol, &address, &whole));
  if (offset > whole || size > whole - offset) return cudaErrorInvalidValue;
  *part = (void *)(uintptr_t)(address + offset);
  return cudaSuccess;
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t size, enum cudaMemcpyKind kind) {
  return WITH_CONTEXT(copy(to, from, size, kind));
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, enum cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return WITH_CONTEXT(copy_async(to, from, size, kind, stream));
}

cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                         size_t width, size_t height, enum cudaMemcpyKind kind) {
  return WITH_CONTEXT(copy_2d(to, to_pitch, from, from_pitch, width, height));
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset,
                               enum cudaMemcpyKind kind) {
  void *to = NULL;
  TRY(WITH_CONTEXT(find_part(symbol, offset, size, &to)));
  return cudaMemcpy(to, from, size, kind);
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset,
                                 enum cudaMemcpyKind kind) {
  void *from = NULL;
  TRY(WITH_CONTEXT(find_part(symbol, offset, size, &from)));
  return cudaMemcpy(to, from, size, kind);
}

cudaError_t cudaMemset(void *to, int value, size_t size) {
  return WITH_CONTEXT(DRIVER(cuMemsetD8)(address_of(to), (unsigned char)value, size));
}

cudaError_t cudaMemsetAsync(void *to, int value, size_t size, cudaStream_t stream) {
  return WITH_CONTEXT(DRIVER(cuMemsetD8Async)(address_of(to), (unsigned char)value, size, stream));
}

cudaError_t cudaMemset2D(void *to, size_t pitch, int value, size_t width, size_t height) {
  return WITH_CONTEXT(
      DRIVER(cuMemsetD2D8)(address_of(to), pitch, (unsigned char)value, width, height));
}

cudaError_t cudaMallocAsync(void **pointer, size_t size, cudaStream_t stream) {
  return WITH_CONTEXT(DRIVER(cuMemAllocAsync)((CUdeviceptr *)pointer, size, stream));
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream) {
  return WITH_CONTEXT(DRIVER(cuMemFreeAsync)(address_of(pointer), stream));
}
