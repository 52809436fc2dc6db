// Making and freeing memory, streams and events.
#include "runtime.h"

// Unlike the driver, the runtime accepts a request for no bytes.
static int allocate_nothing(void **pointer) {
  if (!pointer) return cudaErrorInvalidValue;
  *pointer = NULL;
  return cudaSuccess;
}

static int get_attributes(struct cudaPointerAttributes *into, const void *pointer) {
  unsigned type = 0;
  unsigned managed = 0;
  CUpointer_attribute attributes[] = {
      CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_IS_MANAGED,
      CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, CU_POINTER_ATTRIBUTE_DEVICE_POINTER,
      CU_POINTER_ATTRIBUTE_HOST_POINTER};
  void *values[] = {&type, &managed, &into->device, &into->devicePointer, &into->hostPointer};
  TRY(DRIVER(cuPointerGetAttributes)(COUNT(values), attributes, values, address_of(pointer)));
  into->type = managed ? cudaMemoryTypeManaged : (enum cudaMemoryType)type;
  return cudaSuccess;
}

static int copy_peer(void *to, int to_device, const void *from, int from_device, size_t size) {
  CUcontext to_context;
  CUcontext from_context;
  TRY(primary_context(to_device, &to_context));
  TRY(primary_context(from_device, &from_context));
  return (int)DRIVER(cuMemcpyPeer)(address_of(to), to_context, address_of(from), from_context,
                                   size);
}

cudaError_t cudaMalloc(void **pointer, size_t size) {
  return WITH_CONTEXT(size ? (int)DRIVER(cuMemAlloc)((CUdeviceptr *)pointer, size)
                           : allocate_nothing(pointer));
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height) {
  return WITH_CONTEXT(DRIVER(cuMemAllocPitch)((CUdeviceptr *)pointer, pitch, width, height, 4));
}

cudaError_t cudaMallocManaged(void **pointer, size_t size, unsigned flags) {
  return WITH_CONTEXT(size ? (int)DRIVER(cuMemAllocManaged)((CUdeviceptr *)pointer, size, flags)
                           : allocate_nothing(pointer));
}

cudaError_t cudaHostAlloc(void **pointer, size_t size, unsigned flags) {
  return WITH_CONTEXT(size ? (int)DRIVER(cuMemHostAlloc)(pointer, size, flags)
                           : allocate_nothing(pointer));
}

cudaError_t cudaMallocHost(void **pointer, size_t size) { return cudaHostAlloc(pointer, size, 0); }
cudaError_t cudaFree(void *pointer) { return WITH_CONTEXT(DRIVER(cuMemFree)(address_of(pointer))); }
cudaError_t cudaFreeHost(void *pointer) { return WITH_CONTEXT(DRIVER(cuMemFreeHost)(pointer)); }

cudaError_t cudaHostRegister(void *pointer, size_t size, unsigned flags) {
  return WITH_CONTEXT(DRIVER(cuMemHostRegister)(pointer, size, flags));
}

cudaError_t cudaHostUnregister(void *pointer) {
  return WITH_CONTEXT(DRIVER(cuMemHostUnregister)(pointer));
}

cudaError_t cudaHostGetDevicePointer(void **alias, void *pointer, unsigned flags) {
  return WITH_CONTEXT(DRIVER(cuMemHostGetDevicePointer)((CUdeviceptr *)alias, pointer, flags));
}

cudaError_t cudaMemGetInfo(size_t *available, size_t *total) {
  return WITH_CONTEXT(DRIVER(cuMemGetInfo)(available, total));
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *into, const void *pointer) {
  return WITH_CONTEXT(get_attributes(into, pointer));
}

cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol) {
  size_t size;
  return WITH_CONTEXT(find_variable(symbol, (CUdeviceptr *)pointer, &size));
}

// Unlike the other copies, this one has no per-thread form.
cudaError_t cudaMemcpyPeer(void *to, int to_device, const void *from, int from_device,
                           size_t size) {
  return WITH_CONTEXT(copy_peer(to, to_device, from, from_device, size));
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
  return WITH_CONTEXT(DRIVER(cuStreamCreate)(stream, flags));
}

cudaError_t cudaStreamCreate(cudaStream_t *stream) {
  return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return WITH_CONTEXT(DRIVER(cuStreamDestroy)(stream));
}

cudaError_t cudaThreadExchangeStreamCaptureMode(enum cudaStreamCaptureMode *mode) {
  return WITH_DRIVER(DRIVER(cuThreadExchangeStreamCaptureMode)((CUstreamCaptureMode *)mode));
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
  return WITH_CONTEXT(DRIVER(cuEventCreate)(event, flags));
}

cudaError_t cudaEventCreate(cudaEvent_t *event) {
  return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return WITH_CONTEXT(DRIVER(cuEventDestroy)(event));
}

cudaError_t cudaEventQuery(cudaEvent_t event) { return WITH_CONTEXT(DRIVER(cuEventQuery)(event)); }

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return WITH_CONTEXT(DRIVER(cuEventSynchronize)(event));
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return WITH_CONTEXT(DRIVER(cuEventElapsedTime)(milliseconds, start, end));
}
