// Launches of kernels and graphs.
#include "tool/preload/hooks/hook.h"
#include "tool/preload/incident/incidents.h"
#include "tool/preload/incident/start.h"
#include "tool/preload/records/launches.h"

enum { PLAIN_LAUNCH, COOPERATIVE_LAUNCH, CONFIGURED_LAUNCH };
enum { INSTANTIATE, UPDATE, DESTROY };

static void probe_limits(incident *into, CUfunction function, const launch *refused) {
  cucheck__limits *limits = &into->limits;
  int processors = 0;
  if (!refused->kernel ||
      (!refused->kernel->is_function && REAL(cuKernelGetFunction)(&function, (CUkernel)function)))
    return;
  __auto_type of_device = REAL(cuDeviceGetAttribute);
  __auto_type of_kernel = REAL(cuFuncGetAttribute);
  if (of_kernel(&limits->kernel_threads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function)) return;
  of_kernel(&limits->kernel_registers, CU_FUNC_ATTRIBUTE_NUM_REGS, function);
  of_kernel(&limits->static_shared, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, function);
  of_kernel(&limits->dynamic_shared, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, function);
  for (int i = 0; i < 3; i++) {
    of_device(&limits->grid[i], CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X + i, into->device);
    of_device(&limits->block[i], CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X + i, into->device);
    of_kernel(&limits->cluster[i], CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH + i, function);
  }
  of_device(&limits->registers, CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK, into->device);
  of_device(&limits->shared_opt_in, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN,
            into->device);
  of_device(&limits->threads, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK, into->device);
  if (into->status != CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE) return;
  of_device(&processors, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, into->device);
  REAL(cuOccupancyMaxActiveBlocksPerMultiprocessor)
  (&into->resident_blocks, function,
   (int)(refused->block[0] * refused->block[1] * refused->block[2]), refused->shared);
  into->resident_blocks *= processors;
}

static CUresult on_launch(driver_call *call) {
  launch record;
  memset(&record, 0, offsetof(launch, words));
  bool configured = call->hook->variant == CONFIGURED_LAUNCH;
  CUfunction function = ARGUMENT(call, configured ? 1 : 0, CUfunction);
  if (configured) {
    const CUlaunchConfig *config = ARGUMENT(call, 0, const CUlaunchConfig *);
    if (!config) return watch(call);
    memcpy(record.grid, (unsigned[]){config->gridDimX, config->gridDimY, config->gridDimZ},
           sizeof record.grid);
    memcpy(record.block, (unsigned[]){config->blockDimX, config->blockDimY, config->blockDimZ},
           sizeof record.block);
    record.shared = config->sharedMemBytes;
    record.stream = stream_argument(call, config->hStream);
  } else {
    for (int i = 0; i < 3; i++)
      record.grid[i] = ARGUMENT(call, 1 + i, unsigned),
      record.block[i] = ARGUMENT(call, 4 + i, unsigned);
    record.shared = ARGUMENT(call, 7, unsigned);
    record.stream = stream_argument(call, ARGUMENT(call, 8, CUstream));
  }
  record.kernel = describe_kernel(function);
  copy_parameters(&record, ARGUMENT(call, configured ? 2 : 9, void **),
                  call->hook->variant == COOPERATIVE_LAUNCH
                      ? NULL
                      : ARGUMENT(call, configured ? 3 : 10, void **));
  record.context = watch_current_context();
  CUresult status = launch_and_record(call, &record);
  incident *failure = judge(call, status, FAILED_LAUNCH, record.stack);
  if (!failure) return status;
  export_launch(failure, &record, record.number);
  probe_limits(failure, function, &record);
  post_failed_call(failure);
  return status;
}

static CUresult on_graph_launch(driver_call *call) {
  launch record = {.exec = ARGUMENT(call, 0, CUgraphExec),
                   .stream = stream_argument(call, ARGUMENT(call, 1, CUstream))};
  record.context = watch_current_context();
  CUresult status = launch_and_record(call, &record);
  post_failed_call(judge(call, status, OTHER_FAILURE, record.stack));
  return status;
}

// Hands the kernels captured into a graph over to its executable. Handles are reused, so old claims
// are dropped.
static CUresult on_graph_change(driver_call *call) {
  int change = call->hook->variant;
  CUresult status =
      change == UPDATE ? watch_for_fault(call) : watch(call); // an update is meant to be tried
  if (status) return status;
  CUgraph graph = ARGUMENT(call, change == DESTROY ? 0 : 1, CUgraph);
  CUgraphExec exec = change == DESTROY  ? NULL
                     : change == UPDATE ? ARGUMENT(call, 0, CUgraphExec)
                                        : *ARGUMENT(call, 0, CUgraphExec *);
  lock_records();
  for (launch *kept = captures; kept < captures + CAPTURES_KEPT && kept < captures + next_capture;
       kept++) {
    if (kept->exec == exec) kept->exec = NULL;
    if (kept->graph == graph) kept->graph = NULL, kept->exec = exec;
  }
  unlock_records();
  return status;
}

HOOK_ASYNC(cuLaunchKernel, on_launch, PLAIN_LAUNCH)
HOOK_ASYNC(cuLaunchCooperativeKernel, on_launch, COOPERATIVE_LAUNCH)
HOOK_ASYNC(cuLaunchKernelEx, on_launch, CONFIGURED_LAUNCH)
HOOK_ASYNC(cuGraphLaunch, on_graph_launch, 0)
HOOK(cuGraphInstantiate_v2, on_graph_change, INSTANTIATE)
HOOK(cuGraphInstantiateWithFlags, on_graph_change, INSTANTIATE)
HOOK_ASYNC(cuGraphInstantiateWithParams, on_graph_change, INSTANTIATE)
HOOK(cuGraphExecUpdate, on_graph_change, UPDATE)
HOOK(cuGraphExecUpdate_v2, on_graph_change, UPDATE)
HOOK(cuGraphDestroy, on_graph_change, DESTROY)
HOOK(cuGraphAddKernelNode_v2, watch, 0)
HOOK(cuGraphAddMemcpyNode, watch, 0)
HOOK(cuGraphAddDependencies, watch, 0)
HOOK(cuGraphAddDependencies_v2, watch, 0)
HOOK(cuGraphKernelNodeSetParams_v2, watch, 0)
HOOK(cuGraphExecKernelNodeSetParams_v2, watch, 0)
