// Keeps the history, and each thread's latest refusal, in step with the calls that are watched.
#pragma once
#include "src/base/expression.h"
#include "src/check/watchers.h"
#include "src/probe/forget.h"
#include "src/probe/remember.h"

// `call` is empty for a kernel's launch.
CUCHECK__COLD cucheck__refusal *cucheck__keep_refusal(const char *call, cudaError_t status) {
  cucheck__thread *thread = cucheck__this_thread();
  cucheck__refusal *refusal = &thread->refusal;
  memset(refusal, 0, sizeof *refusal);
  refusal->status = (int)status;
  cucheck__copy(refusal->call, sizeof refusal->call, call);
  if (status == cudaErrorCudartUnloading && !cucheck__is_clean_up(call)) thread->lost_work = 1;
  if (cucheck__is_sticky((int)status)) thread->has_met_fault = 1;
  return refusal;
}

// The limits are taken now, while the kernel's device is current and its attributes unchanged.
CUCHECK__COLD void cucheck__keep_refused_launch(const cucheck__launch_call *call,
                                                cudaError_t status) {
  cucheck__process *process = cucheck__lock();
  cucheck__record *record = cucheck__record_of(process, call);
  cucheck__unlock();
  cucheck__this_thread()->latest_record = NULL;
  cucheck__refusal *refusal = cucheck__keep_refusal("", status);
  refusal->kernel = record ? &record->kernel : NULL;
  refusal->shape = call->shape;
  if (cucheck__property_of(CUCHECK_CUDA, (int)status) == CUCHECK__IS_BAD_SHAPE)
    refusal->has_limits = !cucheck__probe_launch_limits(call, &refusal->limits);
}

// Once the program has read a refusal and gone on to other calls, it has dealt with it.
CUCHECK__HOT void cucheck__drop_handled_refusal(void) {
  cucheck__refusal *refusal = &cucheck__this_thread()->refusal;
  if (refusal->was_read) refusal->status = 0;
}

// A query that finds work unfinished has not failed.
CUCHECK__HOT int cucheck__succeeded(const char *call, cudaError_t status) {
  cucheck__drop_handled_refusal();
  if (status && status != cudaErrorNotReady) cucheck__keep_refusal(call, status);
  return !status;
}

CUCHECK__EXPORT_HOT cudaError_t cucheck__saw_launch(const cucheck__launch_call *call,
                                                    cudaError_t status) {
  cucheck__drop_handled_refusal();
  cucheck__this_thread()->is_configured = 0;
  if (!status || cucheck__is_sticky((int)status))
    cucheck__remember(call, 1, (int)status);
  else
    cucheck__keep_refused_launch(call, status);
  return status;
}

CUCHECK__EXPORT_HOT void cucheck__saw_configuration(const cucheck__shape *shape,
                                                    cudaStream_t stream) {
  cucheck__thread *thread = cucheck__this_thread();
  cucheck__remember_configured();
  thread->is_configured = 1;
  thread->configured_shape = *shape;
  thread->configured_stream = stream;
}

CUCHECK__EXPORT_HOT cudaError_t cucheck__saw_graph_launch(cudaStream_t stream, cudaError_t status) {
  cucheck__launch_call call;
  memset(&call, 0, sizeof call);
  call.stream = stream;
  if (!status || cucheck__is_sticky((int)status)) cucheck__remember(&call, 1, (int)status);
  return cucheck__saw_call("cudaGraphLaunch", status);
}

CUCHECK__EXPORT_HOT cudaError_t cucheck__saw_last_error(cudaError_t status) {
  cucheck__drop_handled_refusal();
  cucheck__thread *thread = cucheck__this_thread();
  thread->refusal.was_read = 1;
  if (!status) return status;
  thread->is_configured = 0; // that launch may be what was refused
  if (cucheck__is_sticky((int)status)) thread->has_met_fault = 1;
  return status;
}

CUCHECK__EXPORT unsigned long long cucheck__mark(void) { return cucheck__latest_launch_number(); }

CUCHECK__EXPORT cudaError_t cucheck__saw_wait(const char *call, unsigned long long mark,
                                              cudaStream_t stream, cudaError_t status) {
  if (cucheck__succeeded(call, status) && mark) cucheck__forget(cucheck__span_of(stream, mark));
  return status;
}

CUCHECK__COLD int cucheck__is_on_host(const void *address) {
  struct cudaPointerAttributes attributes;
  if (!address || cudaPointerGetAttributes(&attributes, address)) return 0;
  return attributes.type == cudaMemoryTypeUnregistered || attributes.type == cudaMemoryTypeHost;
}

// A copy to or from the host waits for the work before it. One within the device does not.
CUCHECK__COLD int cucheck__has_waited(const cucheck__copy_call *copy) {
  if (!copy->row_bytes || !copy->rows) return 0;
  if (copy->kind != cudaMemcpyDefault) return copy->kind != cudaMemcpyDeviceToDevice;
  return cucheck__is_on_host(copy->destination) || cucheck__is_on_host(copy->source);
}

CUCHECK__EXPORT cudaError_t cucheck__saw_copy(const char *call, unsigned long long mark,
                                              cudaStream_t stream, const cucheck__copy_call *copy,
                                              cudaError_t status) {
  if (!cucheck__succeeded(call, status))
    cucheck__this_thread()->refusal.copy = *copy;
  else if (mark && cucheck__has_waited(copy))
    cucheck__forget(cucheck__span_of(stream, mark));
  return status;
}

CUCHECK__EXPORT cudaError_t cucheck__saw_event_record(unsigned long long mark, cudaEvent_t event,
                                                      cudaStream_t stream, cudaError_t status) {
  if (cucheck__succeeded("cudaEventRecord", status) && mark && !cucheck__is_capturing(stream))
    cucheck__note_event(event, cucheck__span_of(stream, mark));
  return status;
}

CUCHECK__EXPORT cudaError_t cucheck__saw_event_wait(const char *call, cudaEvent_t event,
                                                    cudaError_t status) {
  if (cucheck__succeeded(call, status)) cucheck__forget(cucheck__span_of_event(event));
  return status;
}

CUCHECK__EXPORT cudaError_t cucheck__saw_call(const char *call, cudaError_t status) {
  cucheck__succeeded(call, status);
  return status;
}

CUCHECK__EXPORT size_t cucheck__size_before_free(const void *buffer) {
  const cucheck__history *history = cucheck__lock()->history;
  int may_be_in_use = history && history->unfinished;
  cucheck__unlock();
  return may_be_in_use ? cucheck__locate(cucheck__get_pointer_query(), (uintptr_t)buffer).size : 0;
}

// cudaFree waits for the work that uses its buffer.
CUCHECK__EXPORT cudaError_t cucheck__saw_free(const void *buffer, size_t size, cudaError_t status) {
  if (cucheck__succeeded("cudaFree", status)) cucheck__forget(cucheck__note_free(buffer, size));
  return status;
}

CUCHECK__EXPORT cudaError_t cucheck__saw_free_async(const void *buffer, size_t size,
                                                    cudaError_t status) {
  if (cucheck__succeeded("cudaFreeAsync", status)) cucheck__note_free(buffer, size);
  return status;
}
