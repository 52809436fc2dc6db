// CUCHECK_LAUNCH, CUCHECK_CONFIG, and a guard that fails in host code.
#pragma once
#include "src/check/guards.h"
#include "src/check/launch.h"
#include "src/check/life.h"
#include "src/check/watchers_body.h"

CUCHECK__EXPORT cudaError_t cucheck__check_shape(cucheck__site site, cucheck__mode mode,
                                                 const void *kernel, cucheck__shape shape) {
  cucheck__check check = cucheck__plain(site);
  check.mode = mode;
  cucheck__launch_call call;
  memset(&call, 0, sizeof call);
  call.kernel = kernel;
  call.shape = shape;

  cucheck__limits limits;
  int last_error = (int)cudaPeekAtLastError();
  int status = cucheck__probe_launch_limits(&call, &limits);
  cucheck_report report;
  cucheck__begin_failure(&report, &check, CUCHECK_CUDA,
                         status ? status : (int)cudaErrorInvalidConfiguration);
  if (!status && !cucheck__explain_shape(&report, &shape, &limits)) return cudaSuccess;
  return (cudaError_t)cucheck__finish_failure(&report, &check, CUCHECK__OWN_CHECK, last_error);
}

CUCHECK__HOT int cucheck__fits_in_dim3(const cucheck__shape *shape) {
  long long all_bits = shape->shared;
  for (int axis = 0; axis < 3; axis++)
    all_bits |= shape->grid.side[axis] | shape->block.side[axis];
  return all_bits >= 0 && all_bits <= UINT32_MAX;
}

CUCHECK__HOT dim3 cucheck__as_dim3(const cucheck__extent *extent) {
  const long long *side = extent->side;
  dim3 sides = {(unsigned)side[0], (unsigned)side[1], (unsigned)side[2]};
  return sides;
}

// CUDA judges the shape, so a launch that it accepts is never refused and a passing one asks for no
// limits. It cannot judge a count that would wrap on the way, so that one is not sent.
CUCHECK__EXPORT_HOT cudaError_t cucheck__check_launch(cucheck__site site, cucheck__mode mode,
                                                      const cucheck__launch_call *call) {
  const cucheck__shape *shape = &call->shape;
  cucheck__check check = cucheck__plain(site);
  check.mode = mode;
  cucheck__report_left_over(&check);
  if (!cucheck__fits_in_dim3(shape)) return cucheck__check_shape(site, mode, call->kernel, *shape);

  cudaError_t status = cudaLaunchKernel(call->kernel, cucheck__as_dim3(&shape->grid),
                                        cucheck__as_dim3(&shape->block), call->arguments,
                                        (size_t)shape->shared, call->stream);
  cucheck__saw_launch(call, status);
  cucheck__place_latest(&site, 0);
  if (!status) return status;
  return (cudaError_t)cucheck__fail(&check, CUCHECK_CUDA, (int)status, CUCHECK__IN_LAUNCH);
}

CUCHECK__EXPORT void cucheck__fail_on_host(const char *file, int line, const char *text,
                                           cucheck__integer index, cucheck__integer bound) {
  cucheck_report report;
  cucheck__begin_report(&report, file, line, text, CUCHECK_CUDA, 0);
  report.name = index.prefix ? "index out of range" : "assertion failed";
  report.message = "a guard failed in host code";
  if (index.prefix)
    CUCHECK__SAY(&report, CAUSE, index, "index %s%llu is outside [0, %s%llu)", index.prefix,
                 index.magnitude, bound.prefix, bound.magnitude);
  int aborts = cucheck__wants_abort(&report);
  cucheck__deliver(&report);
  cucheck__stop(aborts);
}
