// Launches of kernels, graphs and host functions.
#include "tests/sim/driver/driver.h"

static CUresult launch(const CUlaunchConfig *config, CUfunction function, void **arguments,
                       void **extra) {
  CUstream stream = config->hStream;
  FIND_STREAM(stream);
  if (stream->context != current_context()) return CUDA_ERROR_INVALID_HANDLE;
  CUDA_KERNEL_NODE_PARAMS parameters = {.func = function,
                                        .gridDimX = config->gridDimX,
                                        .gridDimY = config->gridDimY,
                                        .gridDimZ = config->gridDimZ,
                                        .blockDimX = config->blockDimX,
                                        .blockDimY = config->blockDimY,
                                        .blockDimZ = config->blockDimZ,
                                        .sharedMemBytes = config->sharedMemBytes,
                                        .kernelParams = arguments,
                                        .extra = extra};
  work *prepared;
  TRY(prepare_launch(&parameters, &prepared));
  CUresult status = submit(stream, *prepared, prepared->payload);
  free(prepared);
  if (status || stream->capture || !setting("CUDA_LAUNCH_BLOCKING", 0)) return status;
  return wait_for_stream(stream);
}

CUresult cuLaunchKernelEx(const CUlaunchConfig *config, CUfunction function, void **arguments,
                          void **extra) {
  ENTER(NEEDS_HEALTH);
  return config ? launch(config, function, arguments, extra) : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                        unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared,
                        CUstream stream, void **arguments, void **extra) {
  ENTER(NEEDS_HEALTH);
  CUlaunchConfig config = {grid_x,  grid_y, grid_z, block_x, block_y,
                           block_z, shared, stream, NULL,    0};
  return launch(&config, function, arguments, extra);
}

CUresult cuLaunchCooperativeKernel(CUfunction function, unsigned grid_x, unsigned grid_y,
                                   unsigned grid_z, unsigned block_x, unsigned block_y,
                                   unsigned block_z, unsigned shared, CUstream stream,
                                   void **arguments) {
  ENTER(NEEDS_HEALTH);
  size_t threads = (size_t)block_x * block_y * block_z;
  if (!threads) return CUDA_ERROR_INVALID_VALUE;
  int room = resident_blocks(threads) * device_attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
  if ((size_t)grid_x * grid_y * grid_z > (size_t)room)
    return CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE;
  CUlaunchConfig config = {grid_x,  grid_y, grid_z, block_x, block_y,
                           block_z, shared, stream, NULL,    0};
  return launch(&config, function, arguments, NULL);
}

static CUresult submit_graph(CUstream stream, CUgraph graph) {
  for (CUgraphNode each = graph->first; each; each = each->next)
    TRY(each->child ? submit_graph(stream, each->child)
                    : submit(stream, *each->work, each->work->payload));
  return CUDA_SUCCESS;
}

CUresult cuGraphLaunch(CUgraphExec executable, CUstream stream) {
  ENTER(NEEDS_HEALTH);
  FIND_STREAM(stream);
  if (!is_handle(executable, EXECUTABLE)) return CUDA_ERROR_INVALID_VALUE;
  return submit_graph(stream, executable->graph);
}

// The function runs inside the call that waits for it, with the driver locked.
CUresult cuLaunchHostFunc(CUstream stream, CUhostFn function, void *data) {
  ENTER(NEEDS_HEALTH);
  FIND_STREAM(stream);
  work call = {.kind = HOST_CALL, .host_function = function, .host_data = data};
  return submit(stream, call, NULL);
}
