#include "tool/preload/hooks/transfers.h"
#include "tool/preload/guard/guards.h"
#include "tool/preload/incident/incidents.h"
#include "tool/preload/incident/late_fault.h"
#include "tool/preload/records/progress.h"
#include "tool/preload/records/addresses.h"

static THREAD_OWN const transfer *volatile in_progress;

const transfer *current_transfer(void) { return in_progress; }

transfer_range range_of_rows(CUdeviceptr start, memory_side side, size_t width, size_t rows,
                             size_t pitch) {
  if (!width || !rows) return (transfer_range){0};
  return (transfer_range){start, (rows - 1) * pitch + width, side};
}

static bool fits(const allocation *holder, transfer_range range) {
  return is_inside(holder, range.address) &&
         range.bytes <= holder->base + holder->size - range.address;
}

// The driver refuses freed pool memory too. But if it is left to work out the direction, it takes
// that for host memory, and crashes.
static bool must_refuse_range(transfer_range range) {
  allocation holder;
  if (!range.bytes || range.side == HOST_SIDE || !find_record(range.address, &holder)) return false;
  if (holder.freed) return is_freed_pool_memory(range.address, &holder);
  return is_guarded(&holder) && !fits(&holder, range);
}

bool must_refuse(const transfer *ranges) {
  return must_refuse_range(ranges->destination) || must_refuse_range(ranges->source);
}

CUresult attempt_transfer(const driver_call *call, const transfer *ranges) {
  *logged_reason = 0;
  if (must_refuse(ranges)) return CUDA_ERROR_INVALID_VALUE;
  bool may_reach_host = ranges->destination.side != DEVICE_SIDE;
  CUresult status =
      may_reach_host ? await_fault_before_copy(call, ranges->destination.address) : CUDA_SUCCESS;
  if (status) return status;
  note_transfer();
  in_progress = ranges;
  status = forward(call);
  in_progress = NULL;
  return status;
}

static bool is_bad(transfer_range range) {
  allocation holder;
  if (!range.bytes) return false;
  if (find_allocation(range.address, &holder)) return !fits(&holder, range);
  return !is_host_memory(range.address);
}

static operand_facts describe_range(incident *into, transfer_range range) {
  CUdeviceptr address = range.bytes ? range.address : 0;
  return (operand_facts){describe_memory(into, address, UINT64_MAX), range.side, range.bytes};
}

const transfer_range *find_bad_range(const transfer *ranges) {
  if (is_bad(ranges->destination)) return &ranges->destination;
  return is_bad(ranges->source) ? &ranges->source : NULL;
}

CUresult judge_transfer(const driver_call *call, CUresult status, const transfer *ranges) {
  const transfer_range *bad = status ? find_bad_range(ranges) : NULL;
  incident *failed = bad ? judge_range(call, status, FAILED_COPY, 0, bad->address, bad->bytes)
                         : judge(call, status, FAILED_COPY, 0);
  if (!failed) return status;
  failed->call.destination = describe_range(failed, ranges->destination);
  failed->call.source = describe_range(failed, ranges->source);
  post(failed);
  return status;
}

// One end of a copy. What is not device memory counts as the current device's.
typedef struct {
  CUcontext context;
  CUdevice device;
  bool guarded, on_device;
} copy_end;

static copy_end locate_end(transfer_range range, copy_end current) {
  allocation holder;
  if (!range.bytes || !find_allocation(range.address, &holder) || holder.kind == PINNED_MEMORY)
    return current;
  return (copy_end){holder.context, holder.device, is_guarded(&holder), true};
}

static bool is_closed(copy_end end, copy_end other, copy_end current) {
  return end.guarded && (!can_reach(process_guards(), end.device, current.device) ||
                         !can_reach(process_guards(), end.device, other.device));
}

// A copy that names the wrong side for an allocation was refused rightly.
static bool is_on_stated_side(transfer_range range, copy_end end) {
  if (range.side == HOST_SIDE) return !end.on_device;
  return range.side == EITHER_SIDE || !is_host_memory(range.address) || end.on_device;
}

static CUresult copy_between_contexts(const driver_call *call, const CUDA_MEMCPY3D_PEER *copy,
                                      CUstream stream) {
  if (stream) return REAL(cuMemcpy3DPeerAsync)(copy, stream);
  // Unlike the copy that it stands for, a peer copy may return before it is done.
  stream = stream_argument(call, NULL);
  CUresult status = REAL(cuMemcpy3DPeerAsync)(copy, stream);
  return status ? status : REAL(cuStreamSynchronize)(stream);
}

CUresult retry_between_devices(const driver_call *call, CUresult status, const transfer *ranges,
                               CUDA_MEMCPY3D_PEER *copy, CUstream stream) {
  copy_end current = {0};
  if (status != CUDA_ERROR_INVALID_VALUE || must_refuse(ranges)) return status;
  if (REAL(cuCtxGetCurrent)(&current.context) || REAL(cuCtxGetDevice)(&current.device))
    return status;
  copy_end to = locate_end(ranges->destination, current);
  copy_end from = locate_end(ranges->source, current);
  if (!is_closed(to, from, current) && !is_closed(from, to, current)) return status;
  if (!is_on_stated_side(ranges->destination, to) || !is_on_stated_side(ranges->source, from))
    return status;
  copy->dstContext = to.context;
  copy->srcContext = from.context;
  return copy_between_contexts(call, copy, stream);
}

CUresult retry_on_own_device(const driver_call *call, CUresult status, const transfer *ranges) {
  copy_end current = {0};
  if (status != CUDA_ERROR_INVALID_VALUE || REAL(cuCtxGetDevice)(&current.device)) return status;
  copy_end to = locate_end(ranges->destination, current);
  if (!is_closed(to, current, current) || REAL(cuCtxPushCurrent)(to.context)) return status;
  status = attempt_transfer(call, ranges);
  pop_context();
  return status;
}
