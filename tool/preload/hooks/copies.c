// Copies and sets, each reduced to the ranges that it touches.
#include "tool/preload/hooks/hook.h"
#include "tool/preload/incident/incidents.h"
#include "tool/preload/records/allocations.h"

enum { FLAT, FROM_HOST, TO_HOST, ON_DEVICE, PEER };

typedef struct {
  CUdeviceptr address;
  size_t bytes;
  memory_side side;
} range;

// The driver would refuse this, but of a guarded allocation it knows only the pages.
static bool overruns_guarded(range used) {
  allocation holder;
  return used.bytes && run_mailbox->memory.guard && find_allocation(used.address, &holder) &&
         holder.mapping &&
         (!is_inside(&holder, used.address) ||
          used.bytes > holder.base + holder.size - used.address);
}

static operand_facts describe_range(incident *into, range used) {
  return (operand_facts){describe_memory(into, used.bytes ? used.address : 0, UINT64_MAX),
                         used.side, used.bytes};
}

static CUresult transfer(driver_call *call, range destination, range source) {
  CUresult status = overruns_guarded(destination) || overruns_guarded(source)
                        ? CUDA_ERROR_INVALID_VALUE
                        : forward(call);
  incident *failure = judge(call, status, FAILED_COPY, 0);
  if (!failure) return status;
  failure->call.destination = describe_range(failure, destination);
  failure->call.source = describe_range(failure, source);
  post_failed_call(failure);
  return status;
}

static CUresult on_copy(driver_call *call) {
  int kind = call->hook->variant;
  size_t bytes = ARGUMENT(call, kind == PEER ? 4 : 2, size_t);
  memory_side to = kind == FLAT ? EITHER_SIDE : kind == TO_HOST ? HOST_SIDE : DEVICE_SIDE;
  memory_side from = kind == FLAT ? EITHER_SIDE : kind == FROM_HOST ? HOST_SIDE : DEVICE_SIDE;
  return transfer(call, (range){call->argument[0], bytes, to},
                  (range){call->argument[kind == PEER ? 2 : 1], bytes, from});
}

// `rows` rows of `width` bytes, `pitch` apart, from `skipped` bytes into the buffer. An array has
// no address.
static range rows_of(CUmemorytype type, const void *host, CUdeviceptr device, size_t skipped,
                     size_t width, size_t rows, size_t pitch) {
  if (type == CU_MEMORYTYPE_ARRAY || !width || !rows) return (range){0};
  return (range){(type == CU_MEMORYTYPE_HOST ? (uintptr_t)host : device) + skipped,
                 (rows - 1) * pitch + width,
                 type == CU_MEMORYTYPE_HOST     ? HOST_SIDE
                 : type == CU_MEMORYTYPE_DEVICE ? DEVICE_SIDE
                                                : EITHER_SIDE};
}

#define ROWS(copy, end, first_row, rows) \
  rows_of((copy)->end##MemoryType, (copy)->end##Host, (copy)->end##Device, \
          ((first_row) + (copy)->end##Y) * (copy)->end##Pitch + (copy)->end##XInBytes, \
          (copy)->WidthInBytes, rows, (copy)->end##Pitch)
#define SLICES(copy, end) \
  ROWS(copy, end, (copy)->end##Z *(copy)->end##Height, \
       (copy)->Depth && (copy)->Height \
           ? ((copy)->Depth - 1) * (copy)->end##Height + (copy)->Height \
           : 0)

static CUresult on_copy_2d(driver_call *call) {
  const CUDA_MEMCPY2D *copy = ARGUMENT(call, 0, const CUDA_MEMCPY2D *);
  return copy ? transfer(call, ROWS(copy, dst, 0, copy->Height), ROWS(copy, src, 0, copy->Height))
              : watch(call);
}

static CUresult on_copy_3d(driver_call *call) {
  const CUDA_MEMCPY3D *copy = ARGUMENT(call, 0, const CUDA_MEMCPY3D *);
  return copy ? transfer(call, SLICES(copy, dst), SLICES(copy, src)) : watch(call);
}

static CUresult on_set(driver_call *call) {
  return transfer(
      call,
      (range){call->argument[0], call->argument[2] * (size_t)call->hook->variant, DEVICE_SIDE},
      (range){0});
}

static CUresult on_set_2d(driver_call *call) {
  const uintptr_t *argument = call->argument; // address, pitch, value, width, height
  return transfer(
      call,
      rows_of(CU_MEMORYTYPE_DEVICE, NULL, argument[0], 0, argument[3], argument[4], argument[1]),
      (range){0});
}

HOOK_SYNC(cuMemcpy, on_copy, FLAT)
HOOK_ASYNC(cuMemcpyAsync, on_copy, FLAT)
HOOK_SYNC(cuMemcpyHtoD_v2, on_copy, FROM_HOST)
HOOK_ASYNC(cuMemcpyHtoDAsync_v2, on_copy, FROM_HOST)
HOOK_SYNC(cuMemcpyDtoH_v2, on_copy, TO_HOST)
HOOK_ASYNC(cuMemcpyDtoHAsync_v2, on_copy, TO_HOST)
HOOK_SYNC(cuMemcpyDtoD_v2, on_copy, ON_DEVICE)
HOOK_ASYNC(cuMemcpyDtoDAsync_v2, on_copy, ON_DEVICE)
HOOK_SYNC(cuMemcpyPeer, on_copy, PEER)
HOOK_ASYNC(cuMemcpyPeerAsync, on_copy, PEER)
HOOK_SYNC(cuMemcpy2D_v2, on_copy_2d, 0)
HOOK_SYNC(cuMemcpy2DUnaligned_v2, on_copy_2d, 0)
HOOK_ASYNC(cuMemcpy2DAsync_v2, on_copy_2d, 0)
HOOK_SYNC(cuMemcpy3D_v2, on_copy_3d, 0)
HOOK_ASYNC(cuMemcpy3DAsync_v2, on_copy_3d, 0)
HOOK_SYNC(cuMemsetD8_v2, on_set, 1)
HOOK_SYNC(cuMemsetD16_v2, on_set, 2)
HOOK_SYNC(cuMemsetD32_v2, on_set, 4)
HOOK_ASYNC(cuMemsetD8Async, on_set, 1)
HOOK_ASYNC(cuMemsetD16Async, on_set, 2)
HOOK_ASYNC(cuMemsetD32Async, on_set, 4)
HOOK_SYNC(cuMemsetD2D8_v2, on_set_2d, 1)
HOOK_ASYNC(cuMemsetD2D8Async, on_set_2d, 1)
HOOK_SYNC(cuMemcpy3DPeer, watch, 0)
HOOK_ASYNC(cuMemcpy3DPeerAsync, watch, 0)
