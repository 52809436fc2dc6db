// Waits, events and capture.
#include "tests/sim/driver/driver.h"

CUresult cuStreamSynchronize(CUstream stream) {
  ENTER(NEEDS_HEALTH);
  FIND_STREAM(stream);
  TRY(check_unsafe_call());
  return wait_for_stream(stream);
}

CUresult cuStreamQuery(CUstream stream) {
  ENTER(NEEDS_HEALTH);
  FIND_STREAM(stream);
  milestone end;
  TRY(fault_of(stream->context));
  TRY(check_unsafe_call());
  TRY(end_of(stream, &end));
  return query(end);
}

CUresult cuStreamGetFlags(CUstream stream, unsigned *flags) {
  ENTER(NEEDS_HEALTH);
  FIND_STREAM(stream);
  *flags = stream->flags;
  return CUDA_SUCCESS;
}

CUresult cuStreamGetId(CUstream stream, unsigned long long *id) {
  ENTER(NEEDS_HEALTH);
  FIND_STREAM(stream);
  *id = stream->id;
  return CUDA_SUCCESS;
}

CUresult cuStreamGetCtx(CUstream stream, CUcontext *context) {
  ENTER(NEEDS_CONTEXT);
  FIND_STREAM(stream);
  *context = stream->context;
  return CUDA_SUCCESS;
}

CUresult cuEventRecordWithFlags(CUevent event, CUstream stream, unsigned flags) {
  ENTER(NEEDS_HEALTH);
  FIND_STREAM(stream);
  if (!is_handle(event, EVENT)) return CUDA_ERROR_INVALID_HANDLE;
  event->capture = stream->capture;
  return stream->capture ? CUDA_SUCCESS : end_of(stream, &event->recorded);
}

CUresult cuEventRecord(CUevent event, CUstream stream) {
  return cuEventRecordWithFlags(event, stream, 0);
}

// Waiting for an event that was recorded in a capture joins that capture.
CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags) {
  ENTER(NEEDS_HEALTH);
  FIND_STREAM(stream);
  if (!is_handle(event, EVENT)) return CUDA_ERROR_INVALID_HANDLE;
  if (event->capture) {
    if (!is_handle(event->capture, CAPTURE)) return CUDA_ERROR_INVALID_VALUE;
    stream->capture = event->capture;
    return CUDA_SUCCESS;
  }
  if (stream->capture) return invalidate(stream->capture, CUDA_ERROR_STREAM_CAPTURE_ISOLATION);
  return submit(stream, (work){.kind = WAIT_FOR_WORK, .awaited = event->recorded}, NULL);
}

// Only "greater or equal" is simulated.
CUresult cuStreamWaitValue32(CUstream stream, CUdeviceptr at, cuuint32_t value, unsigned flags) {
  ENTER(NEEDS_HEALTH);
  FIND_STREAM(stream);
  if (flags != CU_STREAM_WAIT_VALUE_GEQ) return CUDA_ERROR_NOT_SUPPORTED;
  if (!can_reach(stream->context, at)) return CUDA_ERROR_INVALID_VALUE;
  return submit(stream, (work){.kind = WAIT_FOR_VALUE, .from = at, .value = value}, NULL);
}

CUresult cuStreamBeginCapture(CUstream stream, CUstreamCaptureMode mode) {
  ENTER(NEEDS_HEALTH);
  FIND_STREAM(stream);
  if (stream == stream->context->legacy_stream) return CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED;
  if (stream->capture) return CUDA_ERROR_ILLEGAL_STATE;
  begin_capture(stream, mode);
  return CUDA_SUCCESS;
}

CUresult cuStreamEndCapture(CUstream stream, CUgraph *graph) {
  ENTER(NEEDS_HEALTH);
  FIND_STREAM(stream);
  capture *ending = stream->capture;
  if (!ending) return CUDA_ERROR_ILLEGAL_STATE;
  if (ending->origin != stream) return invalidate(ending, CUDA_ERROR_STREAM_CAPTURE_UNMATCHED);
  for (CUstream each = streams; each; each = each->next)
    if (each->capture == ending) each->capture = NULL;
  end_handle(ending);
  if (graph) *graph = ending->invalidated ? NULL : ending->graph;
  return ending->invalidated ? CUDA_ERROR_STREAM_CAPTURE_INVALIDATED : CUDA_SUCCESS;
}

// The legacy stream refuses the question while a blocking stream is captured, and does no harm.
static CUresult describe_capture(CUstream stream, CUstreamCaptureStatus *status, cuuint64_t *id,
                                 CUgraph *graph) {
  FIND_STREAM(stream);
  if (stream == stream->context->legacy_stream && blocking_capture(stream->context))
    return CUDA_ERROR_STREAM_CAPTURE_IMPLICIT;
  const capture *active = stream->capture;
  *status = CU_STREAM_CAPTURE_STATUS_NONE;
  if (!active) return CUDA_SUCCESS;
  *status =
      active->invalidated ? CU_STREAM_CAPTURE_STATUS_INVALIDATED : CU_STREAM_CAPTURE_STATUS_ACTIVE;
  if (id) *id = (uintptr_t)active;
  if (graph) *graph = active->graph;
  return CUDA_SUCCESS;
}

CUresult cuStreamIsCapturing(CUstream stream, CUstreamCaptureStatus *status) {
  ENTER(NEEDS_HEALTH);
  return describe_capture(stream, status, NULL, NULL);
}

// Toolkits declare one of these two versions each. The only dependency is the latest node.
CUresult STREAM_FORM(cuStreamGetCaptureInfo_v3)(CUstream stream, CUstreamCaptureStatus *status,
                                                cuuint64_t *id, CUgraph *graph,
                                                const CUgraphNode **dependencies,
                                                const CUgraphEdgeData **edges, size_t *count) {
  ENTER(NEEDS_HEALTH);
  CUgraph captured = NULL;
  TRY(describe_capture(stream, status, id, &captured));
  if (graph) *graph = captured;
  if (dependencies) *dependencies = captured ? &captured->last : NULL;
  if (edges) *edges = NULL;
  if (count) *count = captured && captured->last ? 1 : 0;
  return CUDA_SUCCESS;
}

CUresult STREAM_FORM(cuStreamGetCaptureInfo_v2)(CUstream stream, CUstreamCaptureStatus *status,
                                                cuuint64_t *id, CUgraph *graph,
                                                const CUgraphNode **dependencies, size_t *count) {
  return STREAM_FORM(cuStreamGetCaptureInfo_v3)(stream, status, id, graph, dependencies, NULL,
                                                count);
}
