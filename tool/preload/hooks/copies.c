// Copies and sets. Each handler reads its function's arguments as ranges of memory.
#include "tool/preload/hooks/hook.h"
#include "tool/preload/hooks/transfers.h"
#include "tool/preload/incident/incidents.h"
#include "tool/preload/records/progress.h"

#include <string.h>

// It is added to the variant of a copy that takes a stream.
enum { QUEUED = 1 << 8 };

static int form_of(const driver_call *call) { return call->hook->variant & ~QUEUED; }

static CUstream stream_at(const driver_call *call, int place) {
  if (!(call->hook->variant & QUEUED)) return NULL;
  return stream_argument(call, ARGUMENT(call, place, CUstream));
}

static CUresult run_transfer(const driver_call *call, transfer ranges) {
  return judge_transfer(call, attempt_transfer(call, &ranges), &ranges);
}

// Those before PEER are between plain addresses, and name no contexts.
typedef enum {
  UNIFIED,
  FROM_HOST,
  TO_HOST,
  ON_DEVICE,
  WITH_ATTRIBUTES,
  PEER,
  HOST_TO_ARRAY,
  DEVICE_TO_ARRAY,
  ARRAY_TO_HOST,
  ARRAY_TO_DEVICE
} flat_form;

enum { AN_ARRAY = -1 };

// Where a function's arguments are.
static const struct {
  int destination, source, bytes, stream;
  memory_side to, from;
} flat_forms[] = {
    [UNIFIED] = {0, 1, 2, 3, EITHER_SIDE, EITHER_SIDE},
    [FROM_HOST] = {0, 1, 2, 3, DEVICE_SIDE, HOST_SIDE},
    [TO_HOST] = {0, 1, 2, 3, HOST_SIDE, DEVICE_SIDE},
    [ON_DEVICE] = {0, 1, 2, 3, DEVICE_SIDE, DEVICE_SIDE},
    [WITH_ATTRIBUTES] = {0, 1, 2, 4, EITHER_SIDE, EITHER_SIDE},
    [PEER] = {0, 2, 4, 5, DEVICE_SIDE, DEVICE_SIDE},
    [HOST_TO_ARRAY] = {AN_ARRAY, 2, 3, 4, DEVICE_SIDE, HOST_SIDE},
    [DEVICE_TO_ARRAY] = {AN_ARRAY, 2, 3, 4, DEVICE_SIDE, DEVICE_SIDE},
    [ARRAY_TO_HOST] = {0, AN_ARRAY, 3, 4, HOST_SIDE, DEVICE_SIDE},
    [ARRAY_TO_DEVICE] = {0, AN_ARRAY, 3, 4, DEVICE_SIDE, DEVICE_SIDE},
};

static transfer_range flat_range(const driver_call *call, int place, size_t bytes,
                                 memory_side side) {
  if (place == AN_ARRAY) return (transfer_range){0};
  return (transfer_range){call->argument[place], bytes, side};
}

static CUresult on_copy(driver_call *call) {
  __auto_type form = &flat_forms[form_of(call)];
  size_t bytes = call->argument[form->bytes];
  transfer ranges = {flat_range(call, form->destination, bytes, form->to),
                     flat_range(call, form->source, bytes, form->from)};
  CUresult status = attempt_transfer(call, &ranges);
  if (status && form_of(call) < PEER) {
    CUDA_MEMCPY3D_PEER copy = {.srcMemoryType = CU_MEMORYTYPE_UNIFIED,
                               .srcDevice = ranges.source.address,
                               .dstMemoryType = CU_MEMORYTYPE_UNIFIED,
                               .dstDevice = ranges.destination.address,
                               .WidthInBytes = bytes,
                               .Height = 1,
                               .Depth = 1};
    status = retry_between_devices(call, status, &ranges, &copy, stream_at(call, form->stream));
  }
  return judge_transfer(call, status, &ranges);
}

// One end of a copy in two or three dimensions.
typedef struct {
  CUmemorytype type;
  const void *host;
  CUdeviceptr device;
  size_t x, y, z, pitch, height;
} box_end;

static transfer_range range_of_box(box_end end, const CUDA_MEMCPY3D_PEER *copy) {
  if (end.type == CU_MEMORYTYPE_ARRAY || !copy->Depth || !copy->Height) return (transfer_range){0};
  memory_side side = EITHER_SIDE;
  if (end.type == CU_MEMORYTYPE_HOST) side = HOST_SIDE;
  if (end.type == CU_MEMORYTYPE_DEVICE) side = DEVICE_SIDE;
  CUdeviceptr buffer = side == HOST_SIDE ? (uintptr_t)end.host : end.device;
  size_t skipped = (end.z * end.height + end.y) * end.pitch + end.x;
  size_t rows = (copy->Depth - 1) * end.height + copy->Height;
  return range_of_rows(buffer + skipped, side, copy->WidthInBytes, rows, end.pitch);
}

static transfer ranges_of_box(const CUDA_MEMCPY3D_PEER *copy) {
  box_end to = {copy->dstMemoryType, copy->dstHost, copy->dstDevice, copy->dstXInBytes,
                copy->dstY,          copy->dstZ,    copy->dstPitch,  copy->dstHeight};
  box_end from = {copy->srcMemoryType, copy->srcHost, copy->srcDevice, copy->srcXInBytes,
                  copy->srcY,          copy->srcZ,    copy->srcPitch,  copy->srcHeight};
  return (transfer){range_of_box(to, copy), range_of_box(from, copy)};
}

static CUresult copy_box(const driver_call *call, CUDA_MEMCPY3D_PEER copy) {
  transfer ranges = ranges_of_box(&copy);
  CUresult status = attempt_transfer(call, &ranges);
  if (form_of(call) != PEER)
    status = retry_between_devices(call, status, &ranges, &copy, stream_at(call, 1));
  return judge_transfer(call, status, &ranges);
}

static CUresult on_copy_2d(driver_call *call) {
  const CUDA_MEMCPY2D *given = ARGUMENT(call, 0, const CUDA_MEMCPY2D *);
  if (!given) return watch(call);
  return copy_box(call, (CUDA_MEMCPY3D_PEER){.srcXInBytes = given->srcXInBytes,
                                             .srcY = given->srcY,
                                             .srcMemoryType = given->srcMemoryType,
                                             .srcHost = given->srcHost,
                                             .srcDevice = given->srcDevice,
                                             .srcArray = given->srcArray,
                                             .srcPitch = given->srcPitch,
                                             .srcHeight = given->srcY + given->Height,
                                             .dstXInBytes = given->dstXInBytes,
                                             .dstY = given->dstY,
                                             .dstMemoryType = given->dstMemoryType,
                                             .dstHost = given->dstHost,
                                             .dstDevice = given->dstDevice,
                                             .dstArray = given->dstArray,
                                             .dstPitch = given->dstPitch,
                                             .dstHeight = given->dstY + given->Height,
                                             .WidthInBytes = given->WidthInBytes,
                                             .Height = given->Height,
                                             .Depth = 1});
}

_Static_assert(sizeof(CUDA_MEMCPY3D) == sizeof(CUDA_MEMCPY3D_PEER) &&
                   offsetof(CUDA_MEMCPY3D, reserved1) == offsetof(CUDA_MEMCPY3D_PEER, dstContext),
               "the two differ only in that one reserves the place of the other's contexts");

static CUresult on_copy_3d(driver_call *call) {
  CUDA_MEMCPY3D_PEER copy;
  if (!call->argument[0]) return watch(call);
  memcpy(&copy, ARGUMENT(call, 0, const void *), sizeof copy);
  return copy_box(call, copy);
}

// A batch that fails is judged by the first of its copies that has a bad range.
static CUresult run_batch(const driver_call *call, size_t count,
                          transfer (*ranges_at)(const driver_call *call, size_t index)) {
  for (size_t i = 0; i < count; i++) {
    transfer ranges = ranges_at(call, i);
    if (!must_refuse(&ranges)) continue;
    // The variant is the place of the argument that is told which copy failed, if there is one.
    size_t *failed_index =
        call->hook->variant ? ARGUMENT(call, call->hook->variant, size_t *) : NULL;
    if (failed_index) *failed_index = i;
    return run_transfer(call, ranges);
  }
  note_transfer();
  CUresult status = forward(call);
  transfer blamed = {0};
  for (size_t i = 0; status && i < count && !find_bad_range(&blamed); i++)
    blamed = ranges_at(call, i);
  return judge_transfer(call, status, &blamed);
}

static transfer flat_batch_ranges(const driver_call *call, size_t index) {
  size_t bytes = ARGUMENT(call, 2, const size_t *)[index];
  return (transfer){{ARGUMENT(call, 0, const CUdeviceptr *)[index], bytes, EITHER_SIDE},
                    {ARGUMENT(call, 1, const CUdeviceptr *)[index], bytes, EITHER_SIDE}};
}

static CUresult on_copy_batch(driver_call *call) {
  if (!call->argument[0] || !call->argument[1] || !call->argument[2]) return watch(call);
  return run_batch(call, call->argument[3], flat_batch_ranges);
}

#if CUDA_VERSION >= 12080
static transfer_range range_of_operand(const CUmemcpy3DOperand *operand, CUextent3D extent) {
  size_t row = operand->op.ptr.rowLength ? operand->op.ptr.rowLength : extent.width;
  size_t layer = operand->op.ptr.layerHeight ? operand->op.ptr.layerHeight : extent.height;
  size_t rows = extent.depth && extent.height ? (extent.depth - 1) * layer + extent.height : 0;
  if (operand->type != CU_MEMCPY_OPERAND_TYPE_POINTER) return (transfer_range){0};
  return range_of_rows(operand->op.ptr.ptr, EITHER_SIDE, extent.width, rows, row);
}

// Extents count an array's elements if there is one, so the ranges are then at least this long.
static transfer ranges_of_operation(const CUDA_MEMCPY3D_BATCH_OP *copy) {
  return (transfer){range_of_operand(&copy->dst, copy->extent),
                    range_of_operand(&copy->src, copy->extent)};
}

static transfer box_batch_ranges(const driver_call *call, size_t index) {
  return ranges_of_operation(ARGUMENT(call, 1, const CUDA_MEMCPY3D_BATCH_OP *) + index);
}

static CUresult on_copy_3d_batch(driver_call *call) {
  return call->argument[1] ? run_batch(call, call->argument[0], box_batch_ranges) : watch(call);
}

static CUresult on_copy_3d_operation(driver_call *call) {
  const CUDA_MEMCPY3D_BATCH_OP *copy = ARGUMENT(call, 0, const CUDA_MEMCPY3D_BATCH_OP *);
  return copy ? run_transfer(call, ranges_of_operation(copy)) : watch(call);
}

HOOK_ASYNC(cuMemcpy3DBatchAsync, on_copy_3d_batch, 2)
HOOK_ASYNC(cuMemcpy3DBatchAsync_v2, on_copy_3d_batch, 0)
HOOK_ASYNC(cuMemcpy3DWithAttributesAsync, on_copy_3d_operation, 0)
#endif

static CUresult run_set(const driver_call *call, transfer_range destination) {
  transfer ranges = {.destination = destination};
  CUresult status = retry_on_own_device(call, attempt_transfer(call, &ranges), &ranges);
  return judge_transfer(call, status, &ranges);
}

// The variant of a set is the size of its element.
static CUresult on_set(driver_call *call) {
  size_t bytes = ARGUMENT(call, 2, size_t) * (size_t)call->hook->variant;
  return run_set(call, (transfer_range){call->argument[0], bytes, DEVICE_SIDE});
}

static CUresult on_set_2d(driver_call *call) {
  size_t pitch = ARGUMENT(call, 1, size_t);
  size_t width = ARGUMENT(call, 3, size_t) * (size_t)call->hook->variant;
  size_t height = ARGUMENT(call, 4, size_t);
  transfer_range rows = range_of_rows(call->argument[0], DEVICE_SIDE, width, height, pitch);
  return run_set(call, rows);
}

static CUresult on_add_copy_node(driver_call *call) {
  CUDA_MEMCPY3D_PEER copy;
  if (!call->argument[4]) return watch(call);
  memcpy(&copy, ARGUMENT(call, 4, const void *), sizeof copy);
  return run_transfer(call, ranges_of_box(&copy));
}

// The header adds such a node in order to test a range, so a refusal is no failure.
static CUresult on_add_set_node(driver_call *call) {
  const CUDA_MEMSET_NODE_PARAMS *set = ARGUMENT(call, 4, const CUDA_MEMSET_NODE_PARAMS *);
  transfer ranges = {0};
  if (set)
    ranges.destination = range_of_rows(set->dst, DEVICE_SIDE, set->width * set->elementSize,
                                       set->height, set->pitch);
  return must_refuse(&ranges) ? CUDA_ERROR_INVALID_VALUE : watch_for_fault(call);
}

HOOK(cuGraphAddMemcpyNode, on_add_copy_node, 0)
HOOK(cuGraphAddMemsetNode, on_add_set_node, 0)

HOOK_SYNC(cuMemcpy, on_copy, UNIFIED)
HOOK_SYNC(cuMemcpyHtoD_v2, on_copy, FROM_HOST)
HOOK_SYNC(cuMemcpyDtoH_v2, on_copy, TO_HOST)
HOOK_SYNC(cuMemcpyDtoD_v2, on_copy, ON_DEVICE)
HOOK_SYNC(cuMemcpyPeer, on_copy, PEER)
HOOK_SYNC(cuMemcpyHtoA_v2, on_copy, HOST_TO_ARRAY)
HOOK_SYNC(cuMemcpyDtoA_v2, on_copy, DEVICE_TO_ARRAY)
HOOK_SYNC(cuMemcpyAtoH_v2, on_copy, ARRAY_TO_HOST)
HOOK_SYNC(cuMemcpyAtoD_v2, on_copy, ARRAY_TO_DEVICE)
HOOK_SYNC(cuMemcpyAtoA_v2, watch, 0)
HOOK_ASYNC(cuMemcpyAsync, on_copy, UNIFIED | QUEUED)
HOOK_ASYNC(cuMemcpyHtoDAsync_v2, on_copy, FROM_HOST | QUEUED)
HOOK_ASYNC(cuMemcpyDtoHAsync_v2, on_copy, TO_HOST | QUEUED)
HOOK_ASYNC(cuMemcpyDtoDAsync_v2, on_copy, ON_DEVICE | QUEUED)
HOOK_ASYNC(cuMemcpyWithAttributesAsync, on_copy, WITH_ATTRIBUTES | QUEUED)
HOOK_ASYNC(cuMemcpyPeerAsync, on_copy, PEER | QUEUED)
HOOK_ASYNC(cuMemcpyHtoAAsync_v2, on_copy, HOST_TO_ARRAY | QUEUED)
HOOK_ASYNC(cuMemcpyAtoHAsync_v2, on_copy, ARRAY_TO_HOST | QUEUED)

HOOK_SYNC(cuMemcpy2D_v2, on_copy_2d, 0)
HOOK_SYNC(cuMemcpy2DUnaligned_v2, on_copy_2d, 0)
HOOK_SYNC(cuMemcpy3D_v2, on_copy_3d, 0)
HOOK_SYNC(cuMemcpy3DPeer, on_copy_3d, PEER)
HOOK_ASYNC(cuMemcpy2DAsync_v2, on_copy_2d, QUEUED)
HOOK_ASYNC(cuMemcpy3DAsync_v2, on_copy_3d, QUEUED)
HOOK_ASYNC(cuMemcpy3DPeerAsync, on_copy_3d, PEER | QUEUED)
HOOK_ASYNC(cuMemcpyBatchAsync, on_copy_batch, 7)
HOOK_ASYNC(cuMemcpyBatchAsync_v2, on_copy_batch, 0)

HOOK_SYNC(cuMemsetD8_v2, on_set, 1)
HOOK_SYNC(cuMemsetD16_v2, on_set, 2)
HOOK_SYNC(cuMemsetD32_v2, on_set, 4)
HOOK_SYNC(cuMemsetD2D8_v2, on_set_2d, 1)
HOOK_SYNC(cuMemsetD2D16_v2, on_set_2d, 2)
HOOK_SYNC(cuMemsetD2D32_v2, on_set_2d, 4)
HOOK_ASYNC(cuMemsetD8Async, on_set, 1)
HOOK_ASYNC(cuMemsetD16Async, on_set, 2)
HOOK_ASYNC(cuMemsetD32Async, on_set, 4)
HOOK_ASYNC(cuMemsetD2D8Async, on_set_2d, 1)
HOOK_ASYNC(cuMemsetD2D16Async, on_set_2d, 2)
HOOK_ASYNC(cuMemsetD2D32Async, on_set_2d, 4)
