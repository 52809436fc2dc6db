// Launches of kernels and graphs.
#include "src/base/environment.h"
#include "src/probe/limits.h"
#include "tool/preload/hooks/hook.h"
#include "tool/preload/incident/freed_pool.h"
#include "tool/preload/incident/incidents.h"
#include "tool/preload/incident/launch_facts.h"
#include "tool/preload/incident/start.h"
#include "tool/preload/records/graph_nodes.h"
#include "tool/preload/records/graphs.h"
#include "tool/preload/records/progress.h"

// The driver, too, reads this once.
static bool launches_block;
static void read_launch_blocking(void) {
  launches_block = cucheck__is_switched_on("CUDA_LAUNCH_BLOCKING");
}

static CUresult capture_launch(driver_call *call, const launch *captured) {
  CUresult status = forward(call);
  CUgraphNode node = status || captured->is_graph ? NULL : last_captured_node(captured->stream);
  if (node) note_node(node, (node_notes){.stack = captured->stack, .accused = captured->accused});
  return status;
}

static CUresult queue_launch(driver_call *call, launch *next) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, read_launch_blocking);
  if (next->context && !next->context->launched) next->context->launched = true;
  // A large graph may be running before the call has queued the last of it.
  bool may_return_own_fault = (launches_block || next->is_graph) && !is_current_context_lost();
  record_launch(next);
  queue *into = begin_queueing(next);
  CUresult status = forward(call);
  end_queueing(into, next, !status || (may_return_own_fault && cucheck__is_sticky((int)status)));
  // With dumps armed, it is the mark that waits for a fault, and not the launch.
  if (!status && launches_block && run_mailbox->process.dumps)
    status = REAL(cuStreamSynchronize)(next->stream);
  return status;
}

static CUresult make_launch(driver_call *call, launch *next, CUstream stream) {
  next->context = watch_current_context();
  next->stream = stream_argument(call, stream);
  next->stack = current_stack((uintptr_t)next->kernel);
  next->accused |= check_pool_arguments(next);
  return is_capturing(next->stream) ? capture_launch(call, next) : queue_launch(call, next);
}

static int count_resident_blocks(CUfunction function, const launch *refused, CUdevice device) {
  int threads = (int)(refused->block[0] * refused->block[1] * refused->block[2]);
  int processors = 0;
  int blocks = 0;
  REAL(cuDeviceGetAttribute)(&processors, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, device);
  REAL(cuOccupancyMaxActiveBlocksPerMultiprocessor)(&blocks, function, threads, refused->shared);
  return blocks * processors;
}

static void probe_limits(incident *into, CUfunction function, const launch *refused) {
  if (!refused->kernel) return;
  if (!refused->kernel->is_function && REAL(cuKernelGetFunction)(&function, (CUkernel)function))
    return;
  cucheck__device_query of_device = (cucheck__device_query)(void *)REAL(cuDeviceGetAttribute);
  cucheck__function_query of_function = (cucheck__function_query)(void *)REAL(cuFuncGetAttribute);
  into->has_limits = cucheck__probe_limits(of_device, into->device, of_function, function,
                                           refused->shared, &into->limits);
  if (into->status == CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE)
    into->resident_blocks = count_resident_blocks(function, refused, into->device);
}

static CUresult launch_kernel(driver_call *call, const launch_request *request, CUstream stream) {
  launch *next = new_kernel_launch(request);
  if (!next) return watch(call);
  CUresult status = make_launch(call, next, stream);
  incident *failure = judge(call, status, FAILED_LAUNCH, next->stack);
  if (failure) {
    export_launch(failure, next, launch_count() + 1);
    probe_limits(failure, request->function, next);
    post(failure);
  }
  release_launch(next);
  return status;
}

enum { WITHOUT_EXTRA, WITH_EXTRA };

static CUresult on_launch(driver_call *call) {
  launch_request request = {.function = ARGUMENT(call, 0, CUfunction),
                            .shared = ARGUMENT(call, 7, unsigned),
                            .parameters = ARGUMENT(call, 9, void **)};
  for (int axis = 0; axis < 3; axis++) {
    request.grid[axis] = ARGUMENT(call, 1 + axis, unsigned);
    request.block[axis] = ARGUMENT(call, 4 + axis, unsigned);
  }
  if (call->hook->variant == WITH_EXTRA) request.extra = ARGUMENT(call, 10, void **);
  return launch_kernel(call, &request, ARGUMENT(call, 8, CUstream));
}

static CUresult on_configured_launch(driver_call *call) {
  const CUlaunchConfig *config = ARGUMENT(call, 0, const CUlaunchConfig *);
  if (!config) return watch(call);
  launch_request request = {.function = ARGUMENT(call, 1, CUfunction),
                            .grid = {config->gridDimX, config->gridDimY, config->gridDimZ},
                            .block = {config->blockDimX, config->blockDimY, config->blockDimZ},
                            .shared = config->sharedMemBytes,
                            .parameters = ARGUMENT(call, 2, void **),
                            .extra = ARGUMENT(call, 3, void **)};
  return launch_kernel(call, &request, config->hStream);
}

static CUresult on_graph_launch(driver_call *call) {
  launch *next = new_graph_launch(hold_contents(ARGUMENT(call, 0, CUgraphExec)));
  if (!next) return watch(call);
  CUresult status = make_launch(call, next, ARGUMENT(call, 1, CUstream));
  post(judge(call, status, OTHER_FAILURE, next->stack));
  release_launch(next);
  return status;
}

HOOK_ASYNC(cuLaunchKernel, on_launch, WITH_EXTRA)
HOOK_ASYNC(cuLaunchCooperativeKernel, on_launch, WITHOUT_EXTRA)
HOOK_ASYNC(cuLaunchKernelEx, on_configured_launch, 0)
HOOK_ASYNC(cuGraphLaunch, on_graph_launch, 0)
