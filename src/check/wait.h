// The waits of SYNC_CHECK and CUCHECK_SYNC_STREAM.
#pragma once
#include "src/check/fail.h"
#include "src/probe/forget.h"

// The capture of a non-blocking stream cannot be seen from another stream.
CUCHECK__COLD int cucheck__would_break_capture(const cucheck__check *check,
                                               cucheck__moment moment) {
  cucheck__words callee = cucheck__callee(check->site.text);
  if (moment == CUCHECK__WAIT_AFTER ? cucheck__begins_capture(callee.text)
                                    : cucheck__ends_capture(callee.text))
    return 1;
  // The legacy stream refuses the question while any blocking stream is being captured.
  enum cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
  cudaStream_t stream = check->scope == CUCHECK__DEVICE ? cudaStreamLegacy : check->stream;
  cudaError_t status = cudaStreamIsCapturing(stream, &capture);
  if (status != cudaErrorStreamCaptureImplicit) return !status && capture;
  cudaGetLastError();
  return 1;
}

// In the default mode, waiting for one stream breaks the capture of any other.
CUCHECK__COLD cudaError_t cucheck__wait_for_stream(cudaStream_t stream) {
  enum cudaStreamCaptureMode mode = cucheck__relax_capture();
  cudaError_t status = cudaStreamSynchronize(stream);
  cucheck__restore_capture(mode);
  return status;
}

// Returns the scope that is now known to be clean.
CUCHECK__COLD cucheck__scope cucheck__wait(const cucheck__check *check, cucheck__moment moment) {
  if (cucheck__would_break_capture(check, moment)) return CUCHECK__NO_WAIT;
  unsigned long long mark = cucheck__latest_launch_number();
  int whole_device = check->scope == CUCHECK__DEVICE;
  cudaError_t status =
      whole_device ? cudaDeviceSynchronize() : cucheck__wait_for_stream(check->stream);
  if (status) {
    cucheck__fail(check, CUCHECK_CUDA, (int)status, moment);
    return CUCHECK__NO_WAIT;
  }
  if (whole_device)
    cucheck__note_clean_wait(cucheck__span_of(NULL, mark), &check->site);
  else
    cucheck__forget(cucheck__span_of(check->stream, mark));
  return cucheck__faults_come_late() ? CUCHECK__NO_WAIT : check->scope;
}
