#include "tool/preload/real/capture.h"
#include "tool/preload/real/driver.h"

bool is_capturing(CUstream stream, CUgraph *into) {
  CUstreamCaptureStatus capture = CU_STREAM_CAPTURE_STATUS_NONE;
  typedef CUresult (*query)(CUstream, CUstreamCaptureStatus *, cuuint64_t *, CUgraph *, void *,
                            void *);
  return stream != CU_STREAM_LEGACY &&
         !REAL_AS(query, cuStreamGetCaptureInfo_v2)(stream, &capture, NULL, into, NULL, NULL) &&
         capture;
}

CUstreamCaptureMode relax_capture(void) {
  CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_RELAXED;
  REAL(cuThreadExchangeStreamCaptureMode)(&mode);
  return mode;
}

void restore_capture(CUstreamCaptureMode mode) { REAL(cuThreadExchangeStreamCaptureMode)(&mode); }
