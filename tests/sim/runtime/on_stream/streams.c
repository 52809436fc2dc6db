// Launches, waits, capture, and the driver's entry points.
#include "tests/sim/runtime/runtime.h"

static unsigned narrow(size_t shared) {
  return shared > UINT32_MAX ? UINT32_MAX : (unsigned)shared;
}

// As the real runtime does, this gives the driver a CUkernel in place of a CUfunction.
static int launch(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared,
                  cudaStream_t stream) {
  CUkernel found;
  TRY(find_kernel(kernel, &found));
  return (int)DRIVER(cuLaunchKernel)((CUfunction)found, grid.x, grid.y, grid.z, block.x, block.y,
                                     block.z, narrow(shared), stream, arguments, NULL);
}

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t shared, cudaStream_t stream) {
  return WITH_CONTEXT(launch(kernel, grid, block, arguments, shared, stream));
}

// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): nvcc chose the name.
cudaError_t STREAM_FORM(__cudaLaunchKernel)(cudaKernel_t kernel, dim3 grid, dim3 block,
                                            void **arguments, size_t shared, cudaStream_t stream) {
  return WITH_CONTEXT(launch(kernel, grid, block, arguments, shared, stream));
}

// The launch's attributes are ignored.
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *kernel,
                                void **arguments) {
  dim3 grid = config->gridDim;
  dim3 block = config->blockDim;
  CUlaunchConfig same = {
      grid.x,         grid.y, grid.z, block.x, block.y, block.z, narrow(config->dynamicSmemBytes),
      config->stream, NULL,   0};
  return WITH_FUNCTION(kernel, DRIVER(cuLaunchKernelEx)(&same, function, arguments, NULL));
}

cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t shared, cudaStream_t stream) {
  return WITH_FUNCTION(
      kernel, DRIVER(cuLaunchCooperativeKernel)(function, grid.x, grid.y, grid.z, block.x, block.y,
                                                block.z, narrow(shared), stream, arguments));
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream) {
  return WITH_CONTEXT(DRIVER(cuGraphLaunch)(executable, stream));
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data) {
  return WITH_CONTEXT(DRIVER(cuLaunchHostFunc)(stream, function, data));
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return WITH_CONTEXT(DRIVER(cuStreamSynchronize)(stream));
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return WITH_CONTEXT(DRIVER(cuStreamQuery)(stream));
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags) {
  return WITH_CONTEXT(DRIVER(cuStreamGetFlags)(stream, flags));
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long *id) {
  return WITH_CONTEXT(DRIVER(cuStreamGetId)(stream, id));
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return WITH_CONTEXT(DRIVER(cuEventRecord)(event, stream));
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  return WITH_CONTEXT(DRIVER(cuStreamWaitEvent)(stream, event, flags));
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode) {
  return WITH_CONTEXT(DRIVER(cuStreamBeginCapture)(stream, (CUstreamCaptureMode)mode));
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph) {
  return WITH_CONTEXT(DRIVER(cuStreamEndCapture)(stream, graph));
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus *status) {
  return WITH_CONTEXT(DRIVER(cuStreamIsCapturing)(stream, (CUstreamCaptureStatus *)status));
}

cudaError_t
STREAM_FORM(cudaGetDriverEntryPointByVersion)(const char *name, void **function, unsigned version,
                                              unsigned long long flags,
                                              enum cudaDriverEntryPointQueryResult *result) {
  return WITH_DRIVER(DRIVER(cuGetProcAddress)(name, function, (int)version,
                                              flags ? flags : LOOKUP_FLAGS,
                                              (CUdriverProcAddressQueryResult *)result));
}

cudaError_t STREAM_FORM(cudaGetDriverEntryPoint)(const char *name, void **function,
                                                 unsigned long long flags,
                                                 enum cudaDriverEntryPointQueryResult *result) {
  return STREAM_FORM(cudaGetDriverEntryPointByVersion)(name, function, CUDART_VERSION, flags,
                                                       result);
}
