// Copies of one layer between contexts. Each end must be open only to the context named for it.
#include "tests/sim/driver/driver.h"

static CUdeviceptr start_of(CUmemorytype type, const void *host, CUdeviceptr device) {
  return type == CU_MEMORYTYPE_HOST ? (uintptr_t)host : device;
}

static bool is_open(CUcontext context, CUdeviceptr start, size_t pitch, const work *job) {
  const region *found = find_known(start);
  if (!found) return start && !is_device_address(start);
  size_t span = (job->height - 1) * pitch + job->width;
  return can_reach(context, start) && span <= found->base + found->size - start;
}

CUresult cuMemcpy3DPeerAsync(const CUDA_MEMCPY3D_PEER *given, CUstream stream) {
  ENTER(NEEDS_HEALTH);
  FIND_STREAM(stream);
  if (stream->capture) return CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED;
  if (given->Depth != 1) return CUDA_ERROR_NOT_SUPPORTED;
  work job = {.kind = COPY,
              .to = start_of(given->dstMemoryType, given->dstHost, given->dstDevice),
              .from = start_of(given->srcMemoryType, given->srcHost, given->srcDevice),
              .to_pitch = given->dstPitch,
              .from_pitch = given->srcPitch,
              .width = given->WidthInBytes,
              .height = given->Height};
  job.to += given->dstY * given->dstPitch + given->dstXInBytes;
  job.from += given->srcY * given->srcPitch + given->srcXInBytes;
  if (!is_open(given->dstContext, job.to, job.to_pitch, &job) ||
      !is_open(given->srcContext, job.from, job.from_pitch, &job))
    return CUDA_ERROR_INVALID_VALUE;
  TRY(submit(stream, job, NULL));
  bool is_pageable = !find_known(job.to) || !find_known(job.from);
  return is_pageable ? wait_for_stream(stream) : CUDA_SUCCESS;
}
