// Allocations and frees.
#include "tool/preload/hooks/memory.h"
#include "tool/preload/guard/guards.h"
#include "tool/preload/hooks/hook.h"
#include "tool/preload/incident/incidents.h"
#include "tool/preload/incident/slack.h"
#include "tool/preload/incident/start.h"

enum { PITCHED_MEMORY = PINNED_MEMORY + 1, NAMED_POOL }; // Variants, beside each memory_kind.

static int largest_first(const void *a, const void *b) {
  size_t first = ((const allocation *)a)->size, second = ((const allocation *)b)->size;
  return (first < second) - (first > second);
}

static void explain_shortage(incident *failure, const allocation *wanted) {
  failure->call.requested = wanted->size;
  failure->call.destination.expected = wanted->kind == PINNED_MEMORY ? HOST_SIDE : DEVICE_SIDE;
  failure->call.guard_padding = guard_padding(wanted->device);
  REAL(cuMemGetInfo)(&failure->call.free_memory, &failure->call.total_memory);
  size_t count = 0;
  allocation *list = list_allocations(&count);
  if (list) qsort(list, count, sizeof *list, largest_first);
  for (size_t i = 0, shown = 0; list && i < count && shown < CUCHECK__COUNT(failure->call.largest);
       i++)
    if (list[i].kind != PINNED_MEMORY && list[i].device == wanted->device)
      failure->call.largest[shown++] = describe_memory(failure, list[i].base, UINT64_MAX);
  free(list);
}

// Rows are padded as the driver pads them, to the alignment of textures.
static bool guard_pitched(const driver_call *call, allocation *wanted, const context *owner) {
  size_t *pitch = ARGUMENT(call, 1, size_t *), width = ARGUMENT(call, 2, size_t),
         height = ARGUMENT(call, 3, size_t);
  if (!pitch || width > INT32_MAX || height > INT32_MAX) return false;
  *pitch = (width + TEXTURE_ALIGNMENT - 1) / TEXTURE_ALIGNMENT * TEXTURE_ALIGNMENT;
  wanted->size = *pitch * height;
  return guard(wanted, owner, TEXTURE_ALIGNMENT);
}

static CUresult on_allocate(driver_call *call) {
  int variant = call->hook->variant;
  bool pitched = variant == PITCHED_MEMORY;
  CUdeviceptr *result = ARGUMENT(call, 0, CUdeviceptr *);
  context *owner = watch_current_context();
  allocation wanted = {.size = pitched ? ARGUMENT(call, 2, size_t) * ARGUMENT(call, 3, size_t)
                                       : ARGUMENT(call, 1, size_t),
                       .kind = pitched                 ? DEVICE_MEMORY
                               : variant == NAMED_POOL ? POOL_MEMORY
                                                       : (memory_kind)variant,
                       .context = owner ? owner->handle : NULL,
                       .device = owner ? owner->device : 0,
                       .allocated_at = current_stack(0)};
  // A library's kernels may read a little past its own buffers on purpose.
  bool guardable = run_mailbox->memory.guard && wanted.kind == DEVICE_MEMORY && wanted.size &&
                   result && owner && !made_by_library(wanted.allocated_at);
  bool guarded = guardable && (pitched ? guard_pitched(call, &wanted, owner)
                                       : guard(&wanted, owner, run_mailbox->memory.alignment));
  CUresult status = guarded ? CUDA_SUCCESS : forward(call);
  incident *failure = judge(call, status, FAILED_ALLOCATION, wanted.allocated_at);
  if (failure) explain_shortage(failure, &wanted);
  post_failed_call(failure);
  if (!result || !wanted.size) return status;
  note_request((memory_request){wanted.size, wanted.kind, result}, wanted.allocated_at, status);
  if (status) return status;
  if (guarded) *result = wanted.base;
  if (guardable && !guarded) {
    run_mailbox->memory.unguarded_count++;
    run_mailbox->memory.unguarded_bytes += wanted.size;
  }
  wanted.base = *result;
  if (pitched) wanted.size = *ARGUMENT(call, 1, size_t *) * ARGUMENT(call, 3, size_t);
  // A graph's memory comes and goes with its launches.
  if (wanted.kind != POOL_MEMORY ||
      !is_capturing(stream_argument(call, ARGUMENT(call, variant == NAMED_POOL ? 3 : 2, CUstream)),
                    NULL))
    record_allocation(&wanted);
  return status;
}

static CUresult free_guarded(const allocation *freed, stack_id at) {
  CUresult status = REAL(cuMemFree)(freed->twin);
  if (status) return status;
  check_slack(freed, at);
  unmap_guarded(freed);
  return status;
}

static CUresult on_free(driver_call *call) {
  CUdeviceptr address = ARGUMENT(call, 0, CUdeviceptr);
  if (!address) return watch_for_fault(call);
  bool in_stream = call->hook->variant == POOL_MEMORY;
  CUstream stream = stream_argument(call, ARGUMENT(call, 1, CUstream));
  if (in_stream && is_capturing(stream, NULL)) return watch(call);
  // Taken out first, since another thread may be given the address as soon as it is free.
  allocation freed;
  bool known = take_allocation(address, &freed);
  stack_id stack = current_stack(0);
  bool guarded = known && freed.twin && call->hook->variant != PINNED_MEMORY;
  CUresult status = guarded && in_stream ? REAL(cuStreamSynchronize)(stream) : CUDA_SUCCESS;
  if (!status) status = guarded ? free_guarded(&freed, stack) : forward(call);
  if (known && status) record_allocation(&freed);
  if (known && !status) record_free(freed, stack);
  incident *failure = judge(call, status, FAILED_FREE, stack);
  if (!failure) return status;
  failure->call.destination.memory = describe_memory(failure, address, UINT64_MAX);
  failure->call.destination.expected =
      call->hook->variant == PINNED_MEMORY ? HOST_SIDE : DEVICE_SIDE;
  post_failed_call(failure);
  return status;
}

void free_allocations_of(CUcontext destroyed, stack_id at) {
  size_t count = 0;
  allocation *list = list_allocations(&count), taken;
  for (size_t i = 0; i < count; i++) {
    // A pool's memory outlives the context, as would a guarded allocation if it were left mapped.
    if (list[i].context != destroyed || list[i].kind == POOL_MEMORY ||
        !take_allocation(list[i].base, &taken))
      continue;
    if (taken.mapping) unmap_guarded(&taken);
    record_free(taken, at);
  }
  free(list);
}

static CUresult on_peer_access(driver_call *call) {
  CUresult status = watch_for_fault(call); // programs try it to find out
  CUdevice reader = 0, holder = 0;
  if (status || !run_mailbox->memory.guard || REAL(cuCtxGetDevice)(&reader) ||
      REAL(cuCtxPushCurrent)(ARGUMENT(call, 0, CUcontext)))
    return status;
  REAL(cuCtxGetDevice)(&holder);
  REAL(cuCtxPopCurrent)(&(CUcontext){NULL});
  set_peer_access(reader, holder, call->hook->variant);
  return status;
}

HOOK(cuMemAlloc_v2, on_allocate, DEVICE_MEMORY)
HOOK(cuMemAllocPitch_v2, on_allocate, PITCHED_MEMORY)
HOOK(cuMemAllocManaged, on_allocate, MANAGED_MEMORY)
HOOK(cuMemAllocHost_v2, on_allocate, PINNED_MEMORY)
HOOK(cuMemHostAlloc, on_allocate, PINNED_MEMORY)
HOOK_ASYNC(cuMemAllocAsync, on_allocate, POOL_MEMORY)
HOOK_ASYNC(cuMemAllocFromPoolAsync, on_allocate, NAMED_POOL)
HOOK(cuMemFree_v2, on_free, DEVICE_MEMORY)
HOOK(cuMemFreeHost, on_free, PINNED_MEMORY)
HOOK_ASYNC(cuMemFreeAsync, on_free, POOL_MEMORY)
HOOK(cuCtxEnablePeerAccess, on_peer_access, true)
HOOK(cuCtxDisablePeerAccess, on_peer_access, false)
HOOK(cuMemHostRegister_v2, watch, 0)
HOOK(cuMemHostUnregister, watch, 0)
HOOK_ASYNC(cuMemPrefetchAsync, watch, 0)
HOOK_ASYNC(cuMemPrefetchAsync_v2, watch, 0)
HOOK(cuMemAdvise, watch, 0)
HOOK(cuMemAdvise_v2, watch, 0)
HOOK_ASYNC(cuStreamAttachMemAsync, watch, 0)
HOOK(cuMemMap, watch, 0)
HOOK(cuMemSetAccess, watch, 0)
HOOK(cuMemGetInfo_v2, watch_for_fault, 0)
HOOK(cuMemCreate, watch_for_fault, 0)
