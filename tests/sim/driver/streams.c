// Making streams and events, and the calls on events that take no stream.
#include "driver.h"

CUresult cuStreamCreateWithPriority(CUstream *stream, unsigned flags, int priority) {
  ENTER(NEEDS_HEALTH);
  if (!stream || flags > CU_STREAM_NON_BLOCKING) return CUDA_ERROR_INVALID_VALUE;
  *stream = new_stream(current_context(), flags);
  return CUDA_SUCCESS;
}

CUresult cuStreamCreate(CUstream *stream, unsigned flags) {
  return cuStreamCreateWithPriority(stream, flags, 0);
}

// Work that is already queued still runs.
CUresult cuStreamDestroy(CUstream stream) {
  ENTER(NEEDS_HEALTH);
  if (!is_handle(stream, STREAM)) return CUDA_ERROR_INVALID_HANDLE;
  end_handle(stream);
  return CUDA_SUCCESS;
}

CUresult cuEventCreate(CUevent *event, unsigned flags) {
  ENTER(NEEDS_HEALTH);
  *event = new_handle(EVENT, sizeof **event);
  return CUDA_SUCCESS;
}

CUresult cuEventDestroy(CUevent event) {
  ENTER(NEEDS_HEALTH);
  if (!is_handle(event, EVENT)) return CUDA_ERROR_INVALID_HANDLE;
  end_handle(event);
  return CUDA_SUCCESS;
}

static CUresult check_event(CUevent event) {
  if (!is_handle(event, EVENT)) return CUDA_ERROR_INVALID_HANDLE;
  if (event->capture) return invalidate(event->capture, CUDA_ERROR_CAPTURED_EVENT);
  return event->recorded.stream ? fault_of(event->recorded.stream->context) : CUDA_SUCCESS;
}

CUresult cuEventSynchronize(CUevent event) {
  ENTER(NEEDS_HEALTH);
  TRY(check_event(event));
  TRY(check_unsafe_call());
  return wait_for(event->recorded);
}

CUresult cuEventQuery(CUevent event) {
  ENTER(NEEDS_HEALTH);
  TRY(check_event(event));
  TRY(check_unsafe_call());
  return query(event->recorded);
}

// Work takes no time.
CUresult cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end) {
  ENTER(NEEDS_HEALTH);
  TRY(check_event(start));
  TRY(check_event(end));
  if (!start->recorded.stream || !end->recorded.stream) return CUDA_ERROR_INVALID_HANDLE;
  *milliseconds = 0;
  return query(end->recorded);
}
