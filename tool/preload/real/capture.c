#include "tool/preload/real/capture.h"
#include "tool/preload/real/driver.h"

typedef struct {
  CUstreamCaptureStatus status;
  const CUgraphNode *last_nodes;
  size_t last_node_count;
} capture;

static capture capture_of(CUstream stream) {
  typedef CUresult (*query)(CUstream, CUstreamCaptureStatus *, cuuint64_t *, CUgraph *,
                            const CUgraphNode **, const CUgraphEdgeData **, size_t *);
  capture found = {0};
  const CUgraphEdgeData *edges = NULL;
  if (stream == CU_STREAM_LEGACY) return found;
  CUresult status = REAL_AS(query, cuStreamGetCaptureInfo_v3)(
      stream, &found.status, NULL, NULL, &found.last_nodes, &edges, &found.last_node_count);
  return status ? (capture){0} : found;
}

bool is_capturing(CUstream stream) {
  return capture_of(stream).status != CU_STREAM_CAPTURE_STATUS_NONE;
}

CUgraphNode last_captured_node(CUstream stream) {
  capture found = capture_of(stream);
  return found.last_node_count == 1 ? found.last_nodes[0] : NULL;
}

CUstreamCaptureMode relax_capture(void) {
  CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_RELAXED;
  REAL(cuThreadExchangeStreamCaptureMode)(&mode);
  return mode;
}

void restore_capture(CUstreamCaptureMode mode) { REAL(cuThreadExchangeStreamCaptureMode)(&mode); }
