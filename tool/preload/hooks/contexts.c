// The ends of contexts and modules.
#include "tool/preload/hooks/hook.h"
#include "tool/preload/hooks/memory.h"
#include "tool/preload/incident/incidents.h"
#include "tool/preload/incident/settle.h"
#include "tool/preload/records/kernels.h"

static struct {
  _Atomic(CUcontext) handle;
  atomic_int references;
} primary[MOST_DEVICES];

static CUresult end_context(driver_call *call, CUcontext handle) {
  context *ending = find_context(handle);
  settle(ending);
  CUresult status = forward(call);
  if (status || !ending) return status;
  free_allocations_of(handle, current_stack(0));
  forget_kernels();
  ending->handle = NULL;
  return status;
}

static CUresult on_retain(driver_call *call) {
  CUresult status = watch_for_fault(call);
  if (status) return status;
  unsigned device = ARGUMENT(call, 1, unsigned) % MOST_DEVICES;
  primary[device].handle = *ARGUMENT(call, 0, CUcontext *);
  primary[device].references++;
  return status;
}

static CUresult on_release(driver_call *call) {
  unsigned device = ARGUMENT(call, 0, unsigned) % MOST_DEVICES;
  return --primary[device].references ? forward(call) : end_context(call, primary[device].handle);
}

static CUresult on_reset(driver_call *call) {
  return end_context(call, primary[ARGUMENT(call, 0, unsigned) % MOST_DEVICES].handle);
}

static CUresult on_destroy(driver_call *call) {
  return end_context(call, ARGUMENT(call, 0, CUcontext));
}

static CUresult on_unload(driver_call *call) {
  CUresult status = forward(call);
  forget_kernels();
  return status;
}

HOOK(cuDevicePrimaryCtxRetain, on_retain, 0)
HOOK(cuDevicePrimaryCtxRelease, on_release, 0)
HOOK(cuDevicePrimaryCtxRelease_v2, on_release, 0)
HOOK(cuDevicePrimaryCtxReset, on_reset, 0)
HOOK(cuDevicePrimaryCtxReset_v2, on_reset, 0)
HOOK(cuCtxDestroy_v2, on_destroy, 0)
HOOK(cuModuleUnload, on_unload, 0)
HOOK(cuLibraryUnload, on_unload, 0)
