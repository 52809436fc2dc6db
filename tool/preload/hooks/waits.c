// Calls that wait for the GPU, ask how far it has got, or hold back a stream.
#include "tool/preload/hooks/hook.h"
#include "tool/preload/incident/dump_pipe.h"
#include "tool/preload/incident/freed_pool.h"
#include "tool/preload/incident/incidents.h"
#include "tool/preload/incident/start.h"

// The variant is the position of the stream.
static CUstream stream_of(const driver_call *call) {
  return stream_argument(call, ARGUMENT(call, call->hook->variant, CUstream));
}

// A gate is anything in a stream that later work has to wait for, other than the GPU's own work.
static CUresult on_wait(driver_call *call) {
  CUresult status = watch(call);
  if (!status && !is_capturing(stream_of(call)))
    mark_wait(watch_current_context(), stream_of(call));
  return status;
}

// Unlike an event, it may be opened by work that has yet to be queued.
static CUresult on_gate(driver_call *call) {
  note_stream_gate();
  return on_wait(call);
}

// With dumps armed, a stream runs on after a fault. Its host functions must not see the garbage.
typedef struct {
  void *function;
  void *data;
} host_work;

static void run_host_function(void *queued) {
  host_work work = *(host_work *)queued;
  free(queued);
  if (!dump_begun()) ((CUhostFn)work.function)(work.data);
}

static void run_callback(CUstream stream, CUresult status, void *queued) {
  host_work work = *(host_work *)queued;
  free(queued);
  if (!status && dump_begun()) status = CUDA_ERROR_LAUNCH_FAILED;
  ((CUstreamCallback)work.function)(stream, status, work.data);
}

// A captured function is left alone, since a graph may run it any number of times.
static CUresult queue_host_work(driver_call *call, void *runner) {
  bool needs_runner =
      run_mailbox->process.dumps && call->argument[1] && !is_capturing(stream_of(call));
  host_work *work = needs_runner ? malloc(sizeof *work) : NULL;
  if (!work) return on_gate(call);
  *work = (host_work){ARGUMENT(call, 1, void *), ARGUMENT(call, 2, void *)};
  call->argument[1] = (uintptr_t)runner;
  call->argument[2] = (uintptr_t)work;
  CUresult status = on_gate(call);
  if (status) free(work);
  return status;
}

static CUresult on_host_function(driver_call *call) {
  return queue_host_work(call, (void *)run_host_function);
}

static CUresult on_callback(driver_call *call) {
  return queue_host_work(call, (void *)run_callback);
}

HOOK_ASYNC(cuStreamWaitEvent, on_wait, 0)
HOOK_ASYNC(cuStreamWaitValue32_v2, on_gate, 0)
HOOK_ASYNC(cuStreamWaitValue64_v2, on_gate, 0)
HOOK_ASYNC(cuStreamBatchMemOp_v2, on_gate, 0)
HOOK_ASYNC(cuWaitExternalSemaphoresAsync, on_gate, 3)
HOOK_ASYNC(cuLaunchHostFunc, on_host_function, 0)
HOOK_ASYNC(cuLaunchHostFunc_v2, on_host_function, 0)
HOOK_ASYNC(cuStreamAddCallback, on_callback, 0)

HOOK(cuCtxSynchronize, watch, 0)
HOOK(cuCtxSynchronize_v2, watch, 0)
HOOK_ASYNC(cuStreamSynchronize, watch, 0)
HOOK(cuStreamDestroy_v2, watch, 0)
HOOK(cuEventSynchronize, watch, 0)
HOOK(cuEventElapsedTime, watch, 0)
HOOK(cuEventElapsedTime_v2, watch, 0)

// Programs ask these in order to learn the answer, so only a fault counts.
HOOK_ASYNC(cuStreamQuery, watch_for_fault, 0)
HOOK(cuEventQuery, watch_for_fault, 0)
