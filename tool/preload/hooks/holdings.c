// Arrays, and memory that the program maps for itself.
#include "tool/preload/records/holdings.h"
#include "tool/preload/hooks/formats.h"
#include "tool/preload/hooks/hook.h"
#include "tool/preload/incident/incidents.h"
#include "tool/preload/incident/start.h"
#include "tool/preload/incident/usage.h"

static holding plan_holding(size_t size) {
  const context *owner = watch_current_context();
  if (owner) note_first_use(owner->device);
  return (holding){.size = size,
                   .context = owner ? owner->handle : NULL,
                   .device = owner ? owner->device : 0,
                   .made_at = current_stack(0)};
}

static size_t at_least_one(size_t extent) { return extent ? extent : 1; }

static CUresult create_array(const driver_call *call, const CUDA_ARRAY3D_DESCRIPTOR *shape) {
  bool has_memory = !(shape->Flags & (CUDA_ARRAY3D_SPARSE | CUDA_ARRAY3D_DEFERRED_MAPPING));
  size_t elements = shape->Width * at_least_one(shape->Height) * at_least_one(shape->Depth);
  holding plan = plan_holding(elements * shape->NumChannels * channel_size(shape->Format));
  CUresult status =
      conclude_allocation(call, forward(call), plan.made_at, plan.size, DEVICE_MEMORY);
  if (status || !has_memory) return status;
  plan.handle = *ARGUMENT(call, 0, uintptr_t *);
  record_holding(plan);
  return status;
}

static CUresult on_create_array(driver_call *call) {
  const CUDA_ARRAY_DESCRIPTOR *flat = ARGUMENT(call, 1, const CUDA_ARRAY_DESCRIPTOR *);
  if (!flat) return watch(call);
  CUDA_ARRAY3D_DESCRIPTOR shape = {.Width = flat->Width,
                                   .Height = flat->Height,
                                   .Format = flat->Format,
                                   .NumChannels = flat->NumChannels};
  return create_array(call, &shape);
}

static CUresult on_create_3d_array(driver_call *call) {
  const CUDA_ARRAY3D_DESCRIPTOR *shape = ARGUMENT(call, 1, const CUDA_ARRAY3D_DESCRIPTOR *);
  return shape ? create_array(call, shape) : watch(call);
}

static CUresult on_destroy_array(driver_call *call) {
  drop_holding(call->argument[0]);
  return watch(call);
}

// Programs try which kinds of physical memory they can have, so only a shortage is of interest.
static CUresult on_create_memory(driver_call *call) {
  holding plan = plan_holding(ARGUMENT(call, 1, size_t));
  CUresult status = watch_for_fault(call);
  if (status && status != CUDA_ERROR_OUT_OF_MEMORY) return status;
  return conclude_allocation(call, status, plan.made_at, plan.size, DEVICE_MEMORY);
}

// Physical memory lasts as long as it is mapped, whatever has become of its handle.
static CUresult on_map(driver_call *call) {
  holding plan = plan_holding(ARGUMENT(call, 1, size_t));
  plan.handle = call->argument[0];
  plan.context = NULL;
  CUresult status = watch(call);
  if (!status) record_holding(plan);
  return status;
}

// One call may undo several neighbouring mappings.
static CUresult on_unmap(driver_call *call) {
  uintptr_t start = call->argument[0];
  for (size_t done = 0, size = 1; size && done < call->argument[1]; done += size)
    size = drop_holding(start + done);
  return watch(call);
}

HOOK(cuArrayCreate_v2, on_create_array, 0)
HOOK(cuArray3DCreate_v2, on_create_3d_array, 0)
HOOK(cuMipmappedArrayCreate, on_create_3d_array, 0)
HOOK(cuArrayDestroy, on_destroy_array, 0)
HOOK(cuMipmappedArrayDestroy, on_destroy_array, 0)
HOOK(cuMemCreate, on_create_memory, 0)
HOOK(cuMemMap, on_map, 0)
HOOK(cuMemUnmap, on_unmap, 0)
HOOK(cuMemSetAccess, watch, 0)
