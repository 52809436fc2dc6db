// The ends of contexts and modules.
#include "tool/preload/hooks/hook.h"
#include "tool/preload/hooks/memory.h"
#include "tool/preload/incident/incidents.h"
#include "tool/preload/incident/settle.h"
#include "tool/preload/records/progress.h"

typedef struct {
  _Atomic(CUcontext) handle;
  atomic_int references;
} primary_context;

static primary_context primaries[MOST_DEVICES];

static primary_context *primary_of(const driver_call *call, int device_index) {
  return &primaries[ARGUMENT(call, device_index, unsigned) % MOST_DEVICES];
}

// If the context turns out to live on, it is recorded anew when it is next used.
static CUresult leave_context(driver_call *call, CUcontext handle) {
  context *ending = find_context(handle);
  if (ending) {
    settle(ending);
    forget_progress_of(ending);
    forget_context(ending);
  }
  CUresult status = forward(call);
  forget_kernels();
  return status;
}

static CUresult end_context(driver_call *call, CUcontext handle) {
  CUresult status = leave_context(call, handle);
  if (!status && handle) free_allocations_of(handle, current_stack(0));
  return status;
}

static CUresult on_retain(driver_call *call) {
  CUresult status = watch_for_fault(call);
  if (status) return status;
  primary_of(call, 1)->handle = *ARGUMENT(call, 0, CUcontext *);
  primary_of(call, 1)->references++;
  return status;
}

static CUresult on_release(driver_call *call) {
  primary_context *primary = primary_of(call, 0);
  return --primary->references ? forward(call) : end_context(call, primary->handle);
}

static CUresult on_reset(driver_call *call) {
  return end_context(call, primary_of(call, 0)->handle);
}

static CUresult on_destroy(driver_call *call) {
  return end_context(call, ARGUMENT(call, 0, CUcontext));
}

// The context is current, and is destroyed unless cuCtxAttach has given it other users.
static CUresult on_detach(driver_call *call) {
  CUcontext handle = ARGUMENT(call, 0, CUcontext);
  CUcontext current = NULL;
  CUresult status = leave_context(call, handle);
  REAL(cuCtxGetCurrent)(&current);
  if (!status && current != handle) free_allocations_of(handle, current_stack(0));
  return status;
}

// A green context's memory belongs to the primary context, and outlives it.
static CUresult on_destroy_green(driver_call *call) {
  CUcontext handle = NULL;
  REAL(cuCtxFromGreenCtx)(&handle, ARGUMENT(call, 0, CUgreenCtx));
  return leave_context(call, handle);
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
HOOK(cuCtxDetach, on_detach, 0)
HOOK(cuGreenCtxDestroy, on_destroy_green, 0)
HOOK(cuModuleUnload, on_unload, 0)
HOOK(cuLibraryUnload, on_unload, 0)
