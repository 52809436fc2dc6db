// Copies, fills and allocations in stream order.
#include "tests/sim/driver/driver.h"

typedef enum { ANYWHERE, ON_DEVICE, ON_HOST } side;

static bool is_pageable(CUdeviceptr address) { return !find_in(regions, address); }

// A copy needs no peer access to ordinary memory, but a mapping must be open to this device.
static CUresult check_range(CUdeviceptr start, size_t pitch, const work *job, side expected) {
  if (job->height > 1 && pitch < job->width) return CUDA_ERROR_INVALID_VALUE;
  if (!start || (expected == ON_HOST && is_device_address(start))) return CUDA_ERROR_INVALID_VALUE;
  const region *found = find_known(start);
  if (!found)
    return expected == ON_DEVICE || is_device_address(start) ? CUDA_ERROR_INVALID_VALUE
                                                             : CUDA_SUCCESS;
  if (found->kind == MAPPING && !can_reach(current_context(), start))
    return CUDA_ERROR_INVALID_VALUE;
  size_t span = (job->height - 1) * pitch + job->width;
  return span <= found->base + found->size - start ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

static work flat(CUdeviceptr to, CUdeviceptr from, size_t size) {
  return (work){.kind = COPY, .to = to, .from = from, .width = size, .height = 1};
}

// A blocking copy within device memory does not wait. An asynchronous one waits if it writes
// pageable memory, and reads pageable memory at once.
static CUresult copy(work job, side to, side from, CUstream stream, bool blocking) {
  FIND_STREAM(stream);
  if (!job.width || !job.height) return CUDA_SUCCESS;
  TRY(check_range(job.to, job.to_pitch, &job, to));
  TRY(check_range(job.from, job.from_pitch, &job, from));
  bool on_device = is_device_address(job.to) && is_device_address(job.from);
  bool waits = blocking ? !on_device : is_pageable(job.to);
  const void *staged = NULL;
  if (!waits && !stream->capture && is_pageable(job.from)) {
    if (job.height > 1) {
      waits = true;
    } else {
      staged = bytes_at(job.from);
      job.payload_size = job.width;
      job.from = 0;
    }
  }
  TRY(submit(stream, job, staged));
  return waits && (blocking || !stream->capture) ? wait_for_stream(stream) : CUDA_SUCCESS;
}

static CUresult copy_2d(const CUDA_MEMCPY2D *given, CUstream stream, bool blocking) {
  bool to_host = given->dstMemoryType == CU_MEMORYTYPE_HOST;
  bool from_host = given->srcMemoryType == CU_MEMORYTYPE_HOST;
  work job = flat(to_host ? (uintptr_t)given->dstHost : given->dstDevice,
                  from_host ? (uintptr_t)given->srcHost : given->srcDevice, given->WidthInBytes);
  job.to += given->dstY * given->dstPitch + given->dstXInBytes;
  job.from += given->srcY * given->srcPitch + given->srcXInBytes;
  job.to_pitch = given->dstPitch;
  job.from_pitch = given->srcPitch;
  job.height = given->Height;
  return copy(job, to_host ? ON_HOST : ANYWHERE, from_host ? ON_HOST : ANYWHERE, stream, blocking);
}

static CUresult fill(CUdeviceptr to, size_t pitch, uint64_t value, size_t value_size, size_t count,
                     size_t height, CUstream stream) {
  FIND_STREAM(stream);
  if (!count || !height) return CUDA_SUCCESS;
  work job = {.kind = FILL,
              .to = to,
              .to_pitch = pitch,
              .width = count * value_size,
              .height = height,
              .value = value,
              .value_size = value_size};
  if (to % value_size) return CUDA_ERROR_INVALID_VALUE;
  TRY(check_range(to, pitch, &job, ON_DEVICE));
  return submit(stream, job, NULL);
}

// Defines a copy's blocking and asynchronous forms.
#define COPIES(blocking_name, async_name, to_type, to_side, from_type, from_side) \
  CUresult blocking_name(to_type to, from_type from, size_t size) { \
    ENTER(NEEDS_HEALTH); \
    return copy(flat((uintptr_t)to, (uintptr_t)from, size), to_side, from_side, NULL, true); \
  } \
  CUresult async_name(to_type to, from_type from, size_t size, CUstream stream) { \
    ENTER(NEEDS_HEALTH); \
    return copy(flat((uintptr_t)to, (uintptr_t)from, size), to_side, from_side, stream, false); \
  }

COPIES(cuMemcpy, cuMemcpyAsync, CUdeviceptr, ANYWHERE, CUdeviceptr, ANYWHERE)
COPIES(cuMemcpyHtoD, cuMemcpyHtoDAsync, CUdeviceptr, ON_DEVICE, const void *, ON_HOST)
COPIES(cuMemcpyDtoH, cuMemcpyDtoHAsync, void *, ON_HOST, CUdeviceptr, ON_DEVICE)
COPIES(cuMemcpyDtoD, cuMemcpyDtoDAsync, CUdeviceptr, ON_DEVICE, CUdeviceptr, ON_DEVICE)

CUresult cuMemcpyPeerAsync(CUdeviceptr to, CUcontext to_context, CUdeviceptr from,
                           CUcontext from_context, size_t size, CUstream stream) {
  ENTER(NEEDS_HEALTH);
  return copy(flat(to, from, size), ON_DEVICE, ON_DEVICE, stream, false);
}

CUresult cuMemcpyPeer(CUdeviceptr to, CUcontext to_context, CUdeviceptr from,
                      CUcontext from_context, size_t size) {
  ENTER(NEEDS_HEALTH);
  return copy(flat(to, from, size), ON_DEVICE, ON_DEVICE, NULL, true);
}

CUresult cuMemcpy2D(const CUDA_MEMCPY2D *given) {
  ENTER(NEEDS_HEALTH);
  return copy_2d(given, NULL, true);
}

CUresult cuMemcpy2DUnaligned(const CUDA_MEMCPY2D *given) { return cuMemcpy2D(given); }

CUresult cuMemcpy2DAsync(const CUDA_MEMCPY2D *given, CUstream stream) {
  ENTER(NEEDS_HEALTH);
  return copy_2d(given, stream, false);
}

// Defines the four fills for one size of value. None of them waits.
#define FILLS(bits, type) \
  CUresult cuMemsetD##bits(CUdeviceptr to, type value, size_t count) { \
    ENTER(NEEDS_HEALTH); \
    return fill(to, 0, value, sizeof value, count, 1, NULL); \
  } \
  CUresult cuMemsetD##bits##Async(CUdeviceptr to, type value, size_t count, CUstream stream) { \
    ENTER(NEEDS_HEALTH); \
    return fill(to, 0, value, sizeof value, count, 1, stream); \
  } \
  CUresult cuMemsetD2D##bits(CUdeviceptr to, size_t pitch, type value, size_t count, \
                             size_t height) { \
    ENTER(NEEDS_HEALTH); \
    return fill(to, pitch, value, sizeof value, count, height, NULL); \
  } \
  CUresult cuMemsetD2D##bits##Async(CUdeviceptr to, size_t pitch, type value, size_t count, \
                                    size_t height, CUstream stream) { \
    ENTER(NEEDS_HEALTH); \
    return fill(to, pitch, value, sizeof value, count, height, stream); \
  }

FILLS(8, unsigned char)
FILLS(16, unsigned short)
FILLS(32, unsigned)

CUresult cuStreamWriteValue32(CUstream stream, CUdeviceptr to, cuuint32_t value, unsigned flags) {
  ENTER(NEEDS_HEALTH);
  return fill(to, 0, value, sizeof value, 1, 1, stream);
}

CUresult cuStreamWriteValue64(CUstream stream, CUdeviceptr to, cuuint64_t value, unsigned flags) {
  ENTER(NEEDS_HEALTH);
  return fill(to, 0, value, sizeof value, 1, 1, stream);
}

CUresult cuMemAllocAsync(CUdeviceptr *address, size_t size, CUstream stream) {
  ENTER(NEEDS_HEALTH);
  FIND_STREAM(stream);
  TRY(submit(stream, (work){.kind = ALLOCATE}, NULL));
  return allocate(address, size, POOL);
}

CUresult cuMemFreeAsync(CUdeviceptr address, CUstream stream) {
  ENTER(NEEDS_HEALTH);
  FIND_STREAM(stream);
  if (!address) return CUDA_SUCCESS;
  if (!allocation_at(address)) return CUDA_ERROR_INVALID_VALUE;
  // A graph may be launched again, so its allocations are kept.
  if (stream->capture) return submit(stream, (work){.kind = FREE}, NULL);
  allocation_at(address)->forgotten = true;
  return submit(stream, (work){.kind = FREE, .to = address}, NULL);
}
