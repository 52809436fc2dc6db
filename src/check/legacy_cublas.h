// Most of legacy cuBLAS returns nothing, and leaves its status for cublasGetError.
#pragma once
#include "src/check/fail.h"

CUCHECK__COLD int cucheck__calls_cublas(const cucheck__check *check) {
  cucheck__words callee = cucheck__callee(check->site.text);
  return cucheck__is_function_of(callee.text, "cublas");
}

// Reads and clears that status. A launch cannot set it, and leaves it for the next reader.
CUCHECK__COLD int cucheck__read_legacy_status(const cucheck__check *check) {
  if (cucheck__is_launch(check->site.text)) return 0;
  // cublasGetError starts cuBLAS, with calls that would break a capture in the default mode.
  enum cudaStreamCaptureMode mode = cucheck__relax_capture();
  int status = ((int (*)(void))check->legacy_status)();
  cucheck__restore_capture(mode);
  // That cuBLAS could not start says nothing about a function that may never use it.
  int could_not_start = status == CUCHECK__CODE(CUBLAS_STATUS_NOT_INITIALIZED);
  return could_not_start && !cucheck__calls_cublas(check) ? 0 : status;
}

// A cuBLAS call overwrites an old status. Any other function would take the blame for it.
CUCHECK__COLD void cucheck__report_old_legacy_status(const cucheck__check *check) {
  int status = cucheck__calls_cublas(check) ? 0 : cucheck__read_legacy_status(check);
  if (status) cucheck__fail(check, CUCHECK_CUBLAS, status, CUCHECK__LEFT_OVER);
}
