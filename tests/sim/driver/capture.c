// What a stream capture forbids.
#include "driver.h"

// Its address also tells the threads apart.
static _Thread_local CUstreamCaptureMode thread_mode = CU_STREAM_CAPTURE_MODE_GLOBAL;

void begin_capture(CUstream stream, CUstreamCaptureMode mode) {
  stream->capture = new_handle(CAPTURE, sizeof(capture));
  *stream->capture = (capture){.graph = new_handle(GRAPH, sizeof(struct CUgraph_st)),
                               .origin = stream,
                               .mode = mode,
                               .thread = &thread_mode};
}

CUresult invalidate(capture *broken, CUresult status) {
  broken->invalidated = true;
  return status;
}

capture *blocking_capture(CUcontext context) {
  for (CUstream each = streams; each; each = each->next)
    if (each->context == context && each->capture && is_blocking(each)) return each->capture;
  return NULL;
}

static bool forbids_unsafe_calls(const capture *active) {
  if (thread_mode == CU_STREAM_CAPTURE_MODE_RELAXED) return false;
  if (active->thread == &thread_mode) return active->mode != CU_STREAM_CAPTURE_MODE_RELAXED;
  return thread_mode == CU_STREAM_CAPTURE_MODE_GLOBAL &&
         active->mode == CU_STREAM_CAPTURE_MODE_GLOBAL;
}

CUresult check_unsafe_call(void) {
  for (CUstream each = streams; each; each = each->next)
    if (each->capture && forbids_unsafe_calls(each->capture))
      return invalidate(each->capture, CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED);
  return CUDA_SUCCESS;
}

CUresult cuThreadExchangeStreamCaptureMode(CUstreamCaptureMode *mode) {
  ENTER(NEEDS_INIT);
  CUstreamCaptureMode previous = thread_mode;
  thread_mode = *mode;
  *mode = previous;
  return CUDA_SUCCESS;
}
