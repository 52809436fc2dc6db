// The start and the end of a stream's capture.
#include "tool/preload/records/captures.h"
#include "tool/preload/hooks/hook.h"
#include "tool/preload/incident/incidents.h"

// The variant is the position of the mode among the arguments.
static CUresult on_begin(driver_call *call) {
  CUresult status = watch(call);
  if (!status)
    record_capture(stream_argument(call, ARGUMENT(call, 0, CUstream)),
                   ARGUMENT(call, call->hook->variant, CUstreamCaptureMode), current_stack(0));
  return status;
}

static CUresult on_end(driver_call *call) {
  CUstream stream = stream_argument(call, ARGUMENT(call, 0, CUstream));
  CUresult status = watch(call);
  CUstreamCaptureStatus state = CU_STREAM_CAPTURE_STATUS_NONE;
  // Some failures end the capture, and others leave it under way.
  if (status) REAL(cuStreamIsCapturing)(stream, &state);
  if (state == CU_STREAM_CAPTURE_STATUS_NONE) record_end_of_capture(stream);
  return status;
}

HOOK_ASYNC(cuStreamBeginCapture_v2, on_begin, 1)
HOOK_ASYNC(cuStreamBeginCaptureToGraph, on_begin, 5)
HOOK_ASYNC(cuStreamEndCapture, on_end, 0)
