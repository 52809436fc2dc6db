// Contexts, each thread's stack of them, and peer access.
#include "driver.h"

enum { DEEPEST = 16 };

static CUcontext primary[SIM_MOST_DEVICES];
static _Thread_local CUcontext stack[DEEPEST];
static _Thread_local int depth;

CUcontext current_context(void) { return depth ? stack[depth - 1] : NULL; }

static CUcontext new_context(CUdevice device) {
  CUcontext context = new_handle(CONTEXT, sizeof *context);
  context->device = device;
  context->limits[CU_LIMIT_STACK_SIZE] = 1024;
  context->limits[CU_LIMIT_MALLOC_HEAP_SIZE] = 8 << 20;
  context->legacy_stream = new_stream(context, CU_STREAM_DEFAULT);
  return context;
}

static CUcontext primary_context(CUdevice device) {
  if (!primary[device]) primary[device] = new_context(device);
  return primary[device];
}

// As with the real driver, a reset does not bring a device back after a fault.
static void clear_context(CUcontext context) {
  end_streams_of(context);
  release_memory_of(context);
  context->legacy_stream = new_stream(context, CU_STREAM_DEFAULT);
  context->peers = 0;
  if (fault_of(context)) context->fault = CUDA_ERROR_DEVICE_UNAVAILABLE;
}

static CUresult push(CUcontext context) {
  if (!is_handle(context, CONTEXT)) return CUDA_ERROR_INVALID_CONTEXT;
  if (depth == DEEPEST) return CUDA_ERROR_OUT_OF_MEMORY;
  stack[depth++] = context;
  return CUDA_SUCCESS;
}

void sim_set_fault(int status) {
  lock_driver();
  CUcontext context = current_context() ? current_context() : primary_context(0);
  context->fault = (CUresult)status;
  context->late_fault = CUDA_SUCCESS;
  context->dumped = false;
  unlock_driver();
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
  ENTER(NEEDS_INIT);
  TRY(check_device(device));
  *context = primary_context(device);
  (*context)->references++;
  return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRelease(CUdevice device) {
  ENTER(NEEDS_INIT);
  TRY(check_device(device));
  CUcontext context = primary_context(device);
  if (!context->references) return CUDA_ERROR_INVALID_CONTEXT;
  if (--context->references == 0) clear_context(context);
  return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxReset(CUdevice device) {
  ENTER(NEEDS_INIT);
  TRY(check_device(device));
  clear_context(primary_context(device));
  return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxGetState(CUdevice device, unsigned *flags, int *active) {
  ENTER(NEEDS_INIT);
  TRY(check_device(device));
  *flags = 0;
  *active = primary_context(device)->references > 0;
  return CUDA_SUCCESS;
}

CUresult cuCtxCreate_v2(CUcontext *context, unsigned flags, CUdevice device) {
  ENTER(NEEDS_INIT);
  TRY(check_device(device));
  *context = new_context(device);
  return push(*context);
}

#if CUDA_VERSION >= 12050
CUresult cuCtxCreate_v4(CUcontext *context, CUctxCreateParams *parameters, unsigned flags,
                        CUdevice device) {
  return cuCtxCreate_v2(context, flags, device);
}
#endif

CUresult cuCtxDestroy(CUcontext context) {
  ENTER(NEEDS_INIT);
  if (!is_handle(context, CONTEXT)) return CUDA_ERROR_INVALID_CONTEXT;
  if (context == primary[context->device]) return CUDA_ERROR_INVALID_CONTEXT;
  clear_context(context);
  end_handle(context);
  if (context == current_context()) depth--;
  return CUDA_SUCCESS;
}

CUresult cuCtxPushCurrent(CUcontext context) {
  ENTER(NEEDS_INIT);
  return push(context);
}

CUresult cuCtxPopCurrent(CUcontext *context) {
  ENTER(NEEDS_INIT);
  if (!depth) return CUDA_ERROR_INVALID_CONTEXT;
  if (context) *context = current_context();
  depth--;
  return CUDA_SUCCESS;
}

CUresult cuCtxSetCurrent(CUcontext context) {
  ENTER(NEEDS_INIT);
  if (depth) depth--;
  return context ? push(context) : CUDA_SUCCESS;
}

CUresult cuCtxGetCurrent(CUcontext *context) {
  ENTER(NEEDS_INIT);
  *context = current_context();
  return CUDA_SUCCESS;
}

CUresult cuCtxGetDevice(CUdevice *device) {
  ENTER(NEEDS_CONTEXT);
  *device = current_context()->device;
  return CUDA_SUCCESS;
}

CUresult cuCtxGetLimit(size_t *value, CUlimit limit) {
  ENTER(NEEDS_HEALTH);
  if (limit >= CU_LIMIT_MAX) return CUDA_ERROR_UNSUPPORTED_LIMIT;
  *value = current_context()->limits[limit];
  return CUDA_SUCCESS;
}

CUresult cuCtxSetLimit(CUlimit limit, size_t value) {
  ENTER(NEEDS_HEALTH);
  if (limit >= CU_LIMIT_MAX) return CUDA_ERROR_UNSUPPORTED_LIMIT;
  current_context()->limits[limit] = value;
  return CUDA_SUCCESS;
}

CUresult cuCtxSynchronize(void) {
  ENTER(NEEDS_HEALTH);
  return wait_for_context(current_context());
}

CUresult cuCtxSynchronize_v2(CUcontext context) {
  ENTER(context ? NEEDS_INIT : NEEDS_HEALTH);
  if (context && !is_handle(context, CONTEXT)) return CUDA_ERROR_INVALID_CONTEXT;
  return wait_for_context(context ? context : current_context());
}

CUresult cuCtxEnablePeerAccess(CUcontext peer, unsigned flags) {
  ENTER(NEEDS_HEALTH);
  CUcontext context = current_context();
  if (!is_handle(peer, CONTEXT)) return CUDA_ERROR_INVALID_CONTEXT;
  if (peer->device == context->device) return CUDA_ERROR_PEER_ACCESS_UNSUPPORTED;
  if (context->peers & (1U << peer->device)) return CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED;
  context->peers |= 1U << peer->device;
  return CUDA_SUCCESS;
}

CUresult cuCtxDisablePeerAccess(CUcontext peer) {
  ENTER(NEEDS_HEALTH);
  CUcontext context = current_context();
  if (!is_handle(peer, CONTEXT)) return CUDA_ERROR_INVALID_CONTEXT;
  if (!(context->peers & (1U << peer->device))) return CUDA_ERROR_PEER_ACCESS_NOT_ENABLED;
  context->peers &= ~(1U << peer->device);
  return CUDA_SUCCESS;
}
