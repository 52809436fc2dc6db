#include "tool/preload/records/contexts.h"
#include "tool/preload/records/allocations.h"
#include "tool/preload/incident/exit.h"
#include "tool/preload/incident/faults.h"
#include "tool/preload/guard/guards.h"
#include "tool/preload/incident/incidents.h"
#include "tool/preload/records/kernels.h"
#include "tool/preload/records/launches.h"

#include <unistd.h>

static context contexts[MOST_CONTEXTS];
static struct {
  _Atomic(CUcontext) handle;
  atomic_int references;
} primary[MOST_DEVICES];

context *context_at(int index) { return contexts[index].handle ? &contexts[index] : NULL; }

static context *find_context(CUcontext handle) {
  for (int i = 0; handle && i < MOST_CONTEXTS; i++)
    if (contexts[i].handle == handle) return &contexts[i];
  return NULL;
}

CUstreamCaptureMode relax_capture(void) {
  CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_RELAXED;
  REAL(cuThreadExchangeStreamCaptureMode)(&mode);
  return mode;
}

void restore_capture(CUstreamCaptureMode mode) { REAL(cuThreadExchangeStreamCaptureMode)(&mode); }

static void require_dumps(void) {
  static atomic_flag said;
  bool armed = false;
  size_t size = sizeof armed;
  CUresult status = REAL(cuCoredumpGetAttribute)(CU_COREDUMP_ENABLE_ON_EXCEPTION, &armed, &size);
  if (armed || cucheck_is_fatal((int)status) || atomic_flag_test_and_set(&said)) return;
  post(begin_incident(DUMPS_UNAVAILABLE, status));
}

static context *add_context(CUcontext handle) {
  CUdevice device = 0;
  CUstream stream = NULL;
  if (REAL(cuCtxGetDevice)(&device)) return NULL;
  if (box->guard) REAL(cuStreamCreate)(&stream, CU_STREAM_NON_BLOCKING);
  volatile uint32_t *marks = NULL;
  CUdeviceptr device_marks = box->dumps ? 0 : map_marks(&marks);
  uint64_t now = launch_count();
  if (!now) touch_launch_records();
  lock_records();
  context *known = find_context(handle);
  for (context *unused = contexts; !known && unused < contexts + MOST_CONTEXTS; unused++) {
    if (unused->handle) continue;
    known = unused;
    known->device = device, known->born = now, known->own_stream = stream;
    known->launched = false;
    unmap_marks(known->marks);
    known->marks = marks, known->device_marks = device_marks;
    known->handle = handle;
  }
  unlock_records();
  if (box->dumps) require_dumps();
  settle_at_exit();
  return known;
}

context *current_context(void) {
  CUcontext handle = NULL;
  if (REAL(cuCtxGetCurrent)(&handle) || !handle) return NULL;
  context *known = find_context(handle);
  return known ? known : add_context(handle);
}

// With dumps armed, a wait returns success for about 100 ms after a fault, and for longer on a busy
// GPU. But no further kernel runs until the dump is written, so a large memset waits for it however
// late it is.
static void run_one_more_kernel(void) {
  enum { BYTES = 1 << 20 };
  CUdeviceptr scratch = 0;
  if (REAL(cuMemAlloc)(&scratch, BYTES)) return;
  REAL(cuMemsetD8)(scratch, 0, BYTES);
  REAL(cuCtxSynchronize)();
  REAL(cuMemFree)(scratch);
}

static CUresult wait_for_late_fault(void) {
  enum { STEP_MS = 10, WINDOW_MS = 300, DUMP_MS = 120000 };
  CUresult status = CUDA_SUCCESS;
  run_one_more_kernel();
  for (int waited = 0; !status && waited < (dump_begun() ? DUMP_MS : WINDOW_MS);
       waited += STEP_MS) {
    usleep(STEP_MS * 1000);
    status = REAL(cuCtxSynchronize)();
  }
  return status;
}

void settle(context *ending) {
  if (!ending || has_faulted() || REAL(cuCtxPushCurrent)(ending->handle)) return;
  CUresult status = ending->launched ? REAL(cuCtxSynchronize)() : CUDA_SUCCESS;
  if (!status && ending->launched && box->dumps) status = wait_for_late_fault();
  if (cucheck_is_fatal((int)status))
    report_fault(status);
  else
    check_slack_in(ending->handle);
  REAL(cuCtxPopCurrent)(&(CUcontext){NULL});
}

static CUresult end_context(driver_call *made, CUcontext handle) {
  context *ending = find_context(handle);
  settle(ending);
  CUresult status = forward(made);
  if (status || !ending) return status;
  free_allocations_of(handle, current_stack(0));
  forget_kernels();
  ending->handle = NULL;
  return status;
}

CUresult on_retain(driver_call *made) {
  CUresult status = watch_for_fault(made);
  if (status) return status;
  unsigned device = ARGUMENT(made, 1, unsigned) % MOST_DEVICES;
  primary[device].handle = *ARGUMENT(made, 0, CUcontext *);
  primary[device].references++;
  return status;
}

CUresult on_release(driver_call *made) {
  unsigned device = ARGUMENT(made, 0, unsigned) % MOST_DEVICES;
  return --primary[device].references ? forward(made) : end_context(made, primary[device].handle);
}

CUresult on_reset(driver_call *made) {
  return end_context(made, primary[ARGUMENT(made, 0, unsigned) % MOST_DEVICES].handle);
}

CUresult on_destroy(driver_call *made) { return end_context(made, ARGUMENT(made, 0, CUcontext)); }
