// Allocations and frees.
#include "tool/preload/records/allocations.h"
#include "tool/preload/guard/guards.h"
#include "tool/preload/incident/incidents.h"
#include "tool/preload/records/launches.h"

static int largest_first(const void *a, const void *b) {
  size_t first = ((const allocation *)a)->size, second = ((const allocation *)b)->size;
  return (first < second) - (first > second);
}

static void explain_shortage(incident *failure, const allocation *wanted) {
  failure->requested = wanted->size;
  failure->destination.expected = wanted->kind == PINNED_MEMORY ? HOST_SIDE : DEVICE_SIDE;
  failure->guard_padding = guard_padding(wanted->device);
  REAL(cuMemGetInfo)(&failure->free_memory, &failure->total_memory);
  size_t count = 0;
  allocation *list = list_allocations(&count);
  if (list) qsort(list, count, sizeof *list, largest_first);
  for (size_t i = 0, shown = 0; list && i < count && shown < CUCHECK_COUNT(failure->largest); i++)
    if (list[i].kind != PINNED_MEMORY && list[i].device == wanted->device)
      failure->largest[shown++] = describe_memory(failure, list[i].base, UINT64_MAX);
  free(list);
}

// Rows are padded as the driver pads them, to the alignment of textures.
static bool guard_pitched(const driver_call *made, allocation *wanted, const context *owner) {
  size_t *pitch = ARGUMENT(made, 1, size_t *), width = ARGUMENT(made, 2, size_t),
         height = ARGUMENT(made, 3, size_t);
  if (!pitch || width > INT32_MAX || height > INT32_MAX) return false;
  *pitch = (width + TEXTURE_ALIGNMENT - 1) / TEXTURE_ALIGNMENT * TEXTURE_ALIGNMENT;
  wanted->size = *pitch * height;
  return guard(wanted, owner, TEXTURE_ALIGNMENT);
}

CUresult on_allocate(driver_call *made) {
  int variant = made->hook->variant;
  bool pitched = variant == PITCHED_MEMORY;
  CUdeviceptr *result = ARGUMENT(made, 0, CUdeviceptr *);
  context *owner = current_context();
  allocation wanted = {.size = pitched ? ARGUMENT(made, 2, size_t) * ARGUMENT(made, 3, size_t)
                                       : ARGUMENT(made, 1, size_t),
                       .kind = pitched                 ? DEVICE_MEMORY
                               : variant == NAMED_POOL ? POOL_MEMORY
                                                       : (memory_kind)variant,
                       .context = owner ? owner->handle : NULL,
                       .device = owner ? owner->device : 0,
                       .allocated_at = current_stack(0)};
  // A library's kernels may read a little past its own buffers on purpose.
  bool guardable = box->guard && wanted.kind == DEVICE_MEMORY && wanted.size && result && owner &&
                   !made_by_library(wanted.allocated_at);
  bool guarded = guardable && (pitched ? guard_pitched(made, &wanted, owner)
                                       : guard(&wanted, owner, box->alignment));
  CUresult status = guarded ? CUDA_SUCCESS : forward(made);
  incident *failure = judge(made, status, FAILED_ALLOCATION, wanted.allocated_at);
  if (failure) explain_shortage(failure, &wanted);
  post(failure);
  if (!result || !wanted.size) return status;
  note_request((memory_request){wanted.size, wanted.kind, result}, wanted.allocated_at, status);
  if (status) return status;
  if (guarded) *result = wanted.base;
  if (guardable && !guarded) {
    box->unguarded_count++;
    box->unguarded_bytes += wanted.size;
  }
  wanted.base = *result;
  if (pitched) wanted.size = *ARGUMENT(made, 1, size_t *) * ARGUMENT(made, 3, size_t);
  // A graph's memory comes and goes with its launches.
  if (wanted.kind != POOL_MEMORY ||
      !is_capturing(stream_argument(made, ARGUMENT(made, variant == NAMED_POOL ? 3 : 2, CUstream)),
                    NULL))
    record_allocation(&wanted);
  return status;
}

CUresult on_free(driver_call *made) {
  CUdeviceptr address = ARGUMENT(made, 0, CUdeviceptr);
  if (!address) return watch_for_fault(made);
  bool in_stream = made->hook->variant == POOL_MEMORY;
  CUstream stream = stream_argument(made, ARGUMENT(made, 1, CUstream));
  if (in_stream && is_capturing(stream, NULL)) return watch(made);
  // Taken out first, since another thread may be given the address as soon as it is free.
  allocation freed;
  bool known = take_allocation(address, &freed);
  stack_id stack = current_stack(0);
  bool guarded = known && freed.twin && made->hook->variant != PINNED_MEMORY;
  CUresult status = guarded && in_stream ? REAL(cuStreamSynchronize)(stream) : CUDA_SUCCESS;
  if (!status) status = guarded ? free_guarded(&freed, stack) : forward(made);
  if (known && status) record_allocation(&freed);
  if (known && !status) record_free(freed, stack);
  incident *failure = judge(made, status, FAILED_FREE, stack);
  if (!failure) return status;
  failure->destination.memory = describe_memory(failure, address, UINT64_MAX);
  failure->destination.expected = made->hook->variant == PINNED_MEMORY ? HOST_SIDE : DEVICE_SIDE;
  post(failure);
  return status;
}
