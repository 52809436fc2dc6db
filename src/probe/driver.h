// Small questions for CUDA. The runtime finds the driver's functions, so nothing more is linked,
// and unlike the runtime's own they leave the last error alone.
#pragma once
#include "src/probe/limits.h"
#include "src/probe/shared_state.h"

// Stores the function, or NULL, in the function pointer at `function`.
CUCHECK__COLD void cucheck__find_in_driver(const char *name, void *function) {
  void *found = NULL;
#if CUDART_VERSION >= 13000
  cudaError_t status =
      cudaGetDriverEntryPointByVersion(name, &found, 12090, cudaEnableLegacyStream, NULL);
#elif CUDART_VERSION >= 12000
  cudaError_t status = cudaGetDriverEntryPoint(name, &found, cudaEnableLegacyStream, NULL);
#else
  cudaError_t status = cudaGetDriverEntryPoint(name, &found, cudaEnableLegacyStream);
#endif
  if (status) found = NULL;
  memcpy(function, &found, sizeof found);
}

CUCHECK__HOT cucheck__pointer_query cucheck__get_pointer_query(void) {
  cucheck__thread *thread = cucheck__this_thread();
  if (!thread->pointer_query)
    cucheck__find_in_driver("cuPointerGetAttributes", &thread->pointer_query);
  return thread->pointer_query;
}

// The driver answers sooner than the runtime, but only for a thread that has a context.
CUCHECK__HOT int cucheck__current_device(void) {
  cucheck__thread *thread = cucheck__this_thread();
  int device = 0;
  if (!thread->context_get_device)
    cucheck__find_in_driver("cuCtxGetDevice", &thread->context_get_device);
  if (thread->context_get_device && !thread->context_get_device(&device)) return device;
  return cudaGetDevice(&device) ? 0 : device;
}

CUCHECK__COLD void *cucheck__current_context(void) {
  int(CUDARTAPI * get_context)(void **);
  void *context = NULL;
  cucheck__find_in_driver("cuCtxGetCurrent", &get_context);
  return get_context && !get_context(&context) ? context : NULL;
}

CUCHECK__COLD int cucheck__reaches_host_memory(int device) {
  int reaches = 0;
  return !cudaDeviceGetAttribute(&reaches, cudaDevAttrPageableMemoryAccess, device) && reaches;
}

// Returns a sticky fault if there is one. It also gives this thread a context, if it had none.
CUCHECK__COLD int cucheck__probe_health(void) {
  size_t limit = 0;
  return (int)cudaDeviceGetLimit(&limit, cudaLimitStackSize);
}

CUCHECK__HOT int cucheck__is_capturing(cudaStream_t stream) {
  cucheck__thread *thread = cucheck__this_thread();
  int capture = cudaStreamCaptureStatusNone;
  if (stream == cudaStreamLegacy) return 0;
  if (!thread->stream_is_capturing)
    cucheck__find_in_driver("cuStreamIsCapturing", &thread->stream_is_capturing);
  if (thread->stream_is_capturing) thread->stream_is_capturing(stream, &capture);
  return capture != cudaStreamCaptureStatusNone;
}

// Lets this thread make calls that would otherwise break a capture under way on another stream.
// Returns the mode to restore, which is the relaxed one if CUDA did not change it.
CUCHECK__COLD enum cudaStreamCaptureMode cucheck__relax_capture(void) {
  enum cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
  cudaThreadExchangeStreamCaptureMode(&mode);
  return mode;
}

CUCHECK__COLD void cucheck__restore_capture(enum cudaStreamCaptureMode mode) {
  if (mode != cudaStreamCaptureModeRelaxed) cudaThreadExchangeStreamCaptureMode(&mode);
}

CUCHECK__HOT int cucheck__is_default_stream(cudaStream_t stream) {
  return stream == cudaStreamLegacy || stream == cudaStreamPerThread;
}

// Whether the stream and the legacy stream wait for each other.
CUCHECK__HOT int cucheck__is_blocking(cudaStream_t stream) {
  cucheck__thread *thread = cucheck__this_thread();
  unsigned flags = cudaStreamNonBlocking;
  if (cucheck__is_default_stream(stream)) return 1;
  if (!thread->stream_get_flags)
    cucheck__find_in_driver("cuStreamGetFlags", &thread->stream_get_flags);
  if (thread->stream_get_flags) thread->stream_get_flags(stream, &flags);
  return !(flags & cudaStreamNonBlocking);
}

// Returns a status. The limits are those on the current device.
CUCHECK__COLD int cucheck__probe_launch_limits(const cucheck__launch_call *call,
                                               cucheck__limits *limits) {
  int(CUDARTAPI * function_of_handle)(cudaFunction_t *, const void *);
  cucheck__device_query of_device;
  cucheck__function_query of_function;
  cucheck__find_in_driver("cuKernelGetFunction", &function_of_handle);
  cucheck__find_in_driver("cuDeviceGetAttribute", &of_device);
  cucheck__find_in_driver("cuFuncGetAttribute", &of_function);

  cudaFunction_t function = NULL;
  int status = cudaErrorNotSupported;
  if (!call->is_handle)
    status = (int)cudaGetFuncBySymbol(&function, call->kernel);
  else if (function_of_handle)
    status = function_of_handle(&function, call->kernel);
  if (status) return status;

  int device = cucheck__current_device();
  if (of_device && of_function &&
      cucheck__probe_limits(of_device, device, of_function, function, call->shape.shared, limits))
    return cudaSuccess;
  int health = cucheck__probe_health();
  return health ? health : (int)cudaErrorUnknown;
}
