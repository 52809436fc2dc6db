// Why a call is not allowed during a stream capture, and which capture that is.
#include "tool/diagnose/findings.h"
#include "tool/diagnose/library_ids.h"

#include <cuda.h>

typedef struct {
  const char *cause, *advice;
} capture_rule;

static capture_rule rule_of_unsupported_call(const incident *posted) {
  if (cucheck__starts_with(posted->call.name, "cuCtxSynchronize"))
    return (capture_rule){"waiting for the whole device breaks every capture on it, whatever its "
                          "mode or thread",
                          "wait after the capture has ended, or for one stream that is not being "
                          "captured"};
  if (posted->capture.on_its_stream)
    return (capture_rule){"this stream is being captured: its work is recorded and does not run, "
                          "so it cannot be waited for or queried",
                          "make the call after cudaStreamEndCapture and the graph's launch"};
  bool is_own = posted->capture.thread == posted->capture.caller;
  if (!is_own && posted->capture.mode == CU_STREAM_CAPTURE_MODE_GLOBAL)
    return (capture_rule){"a capture in global mode forbids every thread to allocate, free or wait",
                          "begin the capture with cudaStreamCaptureModeThreadLocal"};
  if (is_own && posted->capture.mode != CU_STREAM_CAPTURE_MODE_RELAXED)
    return (capture_rule){"a thread that is capturing must not allocate, free, wait or make a call "
                          "that cannot be recorded",
                          "make the call before the capture begins; cudaMallocAsync and "
                          "cudaFreeAsync can be captured"};
  return (capture_rule){"this call cannot be made while that capture is under way",
                        "make it before the capture begins, or after it ends"};
}

static capture_rule rule_of_call(const incident *posted) {
  switch (posted->status) {
  case CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED:
    return rule_of_unsupported_call(posted);
  case CUDA_ERROR_STREAM_CAPTURE_INVALIDATED:
    return (capture_rule){"an earlier call failed during this capture, which broke it",
                          "check every call between the capture's beginning and this one"};
  case CUDA_ERROR_STREAM_CAPTURE_MERGE:
    return (capture_rule){"the stream and the event belong to two different captures",
                          "end one capture first, and add its graph to the other as a child"};
  case CUDA_ERROR_STREAM_CAPTURE_UNMATCHED:
    return (capture_rule){"this stream only joined the capture, through an event",
                          "end the capture on the stream that began it"};
  case CUDA_ERROR_STREAM_CAPTURE_UNJOINED:
    return (capture_rule){
        "another stream joined the capture through an event, and this one has not "
        "waited for its work",
        "record an event at the end of that stream, and make this one wait for it"};
  case CUDA_ERROR_STREAM_CAPTURE_ISOLATION:
    return (capture_rule){
        "a stream that is being captured cannot wait for work outside the capture",
        "wait before the capture begins, or pass cudaEventWaitExternal"};
  case CUDA_ERROR_STREAM_CAPTURE_IMPLICIT:
    return (capture_rule){
        "this call uses the default stream, which would wait for a stream that is "
        "being captured",
        "give it the captured stream (a copy needs its Async form, and a library "
        "its SetStream call)"};
  case CUDA_ERROR_CAPTURED_EVENT:
    return (capture_rule){"the event was recorded in a capture, so it stands for no work that runs",
                          "record it outside the capture, or with cudaEventRecordExternal"};
  case CUDA_ERROR_STREAM_CAPTURE_WRONG_THREAD:
    return (capture_rule){"only the thread that began a capture may end it",
                          "end it there, or begin it with cudaStreamCaptureModeRelaxed"};
  default:
    return (capture_rule){"this stream is being captured already", "end that capture first"};
  }
}

static const char *name_mode(int mode) {
  if (mode == CU_STREAM_CAPTURE_MODE_GLOBAL) return "global";
  return mode == CU_STREAM_CAPTURE_MODE_THREAD_LOCAL ? "thread-local" : "relaxed";
}

void explain_capture(cucheck_report *report, incident_view *view) {
  const capture_facts *capture = &view->incident->capture;
  if (!capture->known) return;
  capture_rule rule = rule_of_call(view->incident);
  wording origin = {""};
  if (capture->thread == capture->caller)
    CUCHECK__APPEND(origin.text, "on this thread");
  else
    CUCHECK__APPEND(origin.text, "on another thread (%d; this is %d)", capture->thread,
                    capture->caller);
  CUCHECK__APPEND(origin.text, ", in %s mode", name_mode(capture->mode));
  if (capture->others && !capture->on_its_stream)
    CUCHECK__APPEND(origin.text, "; it is one of %d under way", capture->others + 1);
  CUCHECK__SAY(report, CAUSE, breaks_capture, "%s", rule.cause);
  CUCHECK__SAY(report, NOTE, capture, "the capture began at %s, %s",
               describe_calls(view, capture->began_at).text, origin.text);
  CUCHECK__SAY(report, NEXT, keep_capture, "%s", rule.advice);
}
