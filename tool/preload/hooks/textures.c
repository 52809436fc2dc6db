// Textures and surfaces.
#include "tool/preload/hooks/formats.h"
#include "tool/preload/hooks/hook.h"
#include "tool/preload/incident/incidents.h"
#include "tool/preload/records/addresses.h"

static int device_limit(const incident *posted, CUdevice_attribute attribute) {
  int value = 0;
  REAL(cuDeviceGetAttribute)(&value, attribute, posted->device);
  return value;
}

static void export_linear(incident *posted, const CUDA_RESOURCE_DESC *resource) {
  texture_facts *texture = &posted->texture;
  size_t texel = channel_size(resource->res.linear.format) * resource->res.linear.numChannels;
  size_t widest = 0;
  REAL(cuDeviceGetTexture1DLinearMaxWidth)
  (&widest, resource->res.linear.format, resource->res.linear.numChannels, posted->device);
  texture->kind = LINEAR_TEXTURE;
  texture->memory = describe_memory(posted, resource->res.linear.devPtr, UINT64_MAX);
  texture->width = texel ? resource->res.linear.sizeInBytes / texel : 0;
  texture->limit.width = (int)widest;
}

static void export_pitched(incident *posted, const CUDA_RESOURCE_DESC *resource) {
  texture_facts *texture = &posted->texture;
  texture->kind = PITCHED_TEXTURE;
  texture->memory = describe_memory(posted, resource->res.pitch2D.devPtr, UINT64_MAX);
  texture->width = resource->res.pitch2D.width;
  texture->height = resource->res.pitch2D.height;
  texture->pitch = resource->res.pitch2D.pitchInBytes;
  texture->limit.pitch_alignment =
      device_limit(posted, CU_DEVICE_ATTRIBUTE_TEXTURE_PITCH_ALIGNMENT);
  texture->limit.width = device_limit(posted, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_WIDTH);
  texture->limit.height = device_limit(posted, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_HEIGHT);
  texture->limit.pitch = device_limit(posted, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_PITCH);
}

static CUresult on_create_texture(driver_call *call) {
  const CUDA_RESOURCE_DESC *resource = ARGUMENT(call, 1, const CUDA_RESOURCE_DESC *);
  CUresult status = forward(call);
  incident *posted = judge(call, status, OTHER_FAILURE, 0);
  if (posted && resource && status == CUDA_ERROR_INVALID_VALUE) {
    posted->texture.limit.alignment = device_limit(posted, CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT);
    if (resource->resType == CU_RESOURCE_TYPE_LINEAR) export_linear(posted, resource);
    if (resource->resType == CU_RESOURCE_TYPE_PITCH2D) export_pitched(posted, resource);
  }
  post(posted);
  return status;
}

HOOK(cuTexObjectCreate, on_create_texture, 0)
HOOK(cuSurfObjectCreate, watch, 0)
