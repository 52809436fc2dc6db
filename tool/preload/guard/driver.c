#include "tool/preload/guard/driver.h"
#include "tool/preload/real/capture.h"
#include "tool/preload/real/driver.h"

#include <unistd.h>

static bool device_supports(CUdevice device, CUdevice_attribute attribute) {
  int supported = 0;
  REAL(cuDeviceGetAttribute)(&supported, attribute, device);
  return supported;
}

// Like the driver's own allocations, these can be shared with other processes and network cards.
static CUmemAllocationProp properties_for(CUdevice device) {
  CUmemAllocationProp properties = {
      .type = CU_MEM_ALLOCATION_TYPE_PINNED,
      .location = {.type = CU_MEM_LOCATION_TYPE_DEVICE, .id = device},
  };
  if (device_supports(device, CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED))
    properties.requestedHandleTypes = CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR;
  properties.allocFlags.gpuDirectRDMACapable =
      device_supports(device, CU_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_WITH_CUDA_VMM_SUPPORTED);
  return properties;
}

static CUresult measure(CUdevice device, device_memory *memory) {
  CUmemAllocationProp properties = properties_for(device);
  CUresult status = REAL(cuMemGetInfo)(&memory->free, &memory->total);
  if (status) return status;
  return REAL(cuMemGetAllocationGranularity)(&memory->page, &properties,
                                             CU_MEM_ALLOC_GRANULARITY_MINIMUM);
}

static CUresult allocate_token(CUdeviceptr *token) { return REAL(cuMemAlloc)(token, 1); }

static CUresult free_token(CUdeviceptr token) { return REAL(cuMemFree)(token); }

static CUresult create(CUmemGenericAllocationHandle *memory, size_t size, CUdevice device) {
  CUmemAllocationProp properties = properties_for(device);
  return REAL(cuMemCreate)(memory, size, &properties, 0);
}

static CUresult release(CUmemGenericAllocationHandle memory) { return REAL(cuMemRelease)(memory); }

static CUresult reserve(CUdeviceptr *start, size_t size) {
  return REAL(cuMemAddressReserve)(start, size, 0, 0, 0);
}

static CUresult unreserve(CUdeviceptr start, size_t size) {
  return REAL(cuMemAddressFree)(start, size);
}

static CUresult map(CUdeviceptr start, size_t size, CUmemGenericAllocationHandle memory) {
  return REAL(cuMemMap)(start, size, 0, memory, 0);
}

static CUresult unmap(CUdeviceptr start, size_t size) { return REAL(cuMemUnmap)(start, size); }

static CUresult set_access(CUdeviceptr start, size_t size, CUdevice reader, bool allowed) {
  CUmemAccessDesc access = {
      .location = {.type = CU_MEM_LOCATION_TYPE_DEVICE, .id = reader},
      .flags = allowed ? CU_MEM_ACCESS_FLAGS_PROT_READWRITE : CU_MEM_ACCESS_FLAGS_PROT_NONE,
  };
  return REAL(cuMemSetAccess)(start, size, &access, 1);
}

// Streams share the hardware's queues, so a write may be stuck behind a kernel that waits for this
// very thread. It is then left to finish later, which it does before any free returns.
static CUresult wait_briefly(CUstream stream) {
  enum { SPINS = 2000, NAPS = 200, NAP_MICROSECONDS = 1000 };
  for (int tries = 0; tries < SPINS + NAPS; tries++) {
    CUresult status = REAL(cuStreamQuery)(stream);
    if (status != CUDA_ERROR_NOT_READY) return status;
    if (tries >= SPINS) usleep(NAP_MICROSECONDS);
  }
  return CUDA_SUCCESS;
}

static CUresult write_memory(CUdeviceptr to, const void *from, size_t size) {
  CUstream stream = NULL;
  CUstreamCaptureMode mode = relax_capture();
  CUresult status = REAL(cuStreamCreate)(&stream, CU_STREAM_NON_BLOCKING);
  if (!status) status = REAL(cuMemcpyHtoDAsync)(to, from, size, stream);
  if (!status) status = wait_briefly(stream);
  if (stream) REAL(cuStreamDestroy)(stream);
  restore_capture(mode);
  return status;
}

static CUresult read_memory(void *to, CUdeviceptr from, size_t size) {
  CUstream stream = NULL;
  CUstreamCaptureMode mode = relax_capture();
  CUresult status = REAL(cuStreamCreate)(&stream, CU_STREAM_NON_BLOCKING);
  if (!status) status = REAL(cuMemcpyDtoHAsync)(to, from, size, stream);
  if (!status) status = REAL(cuStreamSynchronize)(stream);
  if (stream) REAL(cuStreamDestroy)(stream);
  restore_capture(mode);
  return status;
}

const guard_driver real_guard_driver = {
    .measure = measure,
    .allocate_token = allocate_token,
    .free_token = free_token,
    .create = create,
    .release = release,
    .reserve = reserve,
    .unreserve = unreserve,
    .map = map,
    .unmap = unmap,
    .set_access = set_access,
    .write = write_memory,
    .read = read_memory,
};
