#include "tool/preload/incident/settle.h"
#include "tool/preload/incident/faults.h"
#include "tool/preload/incident/slack.h"
#include "src/model/status.h"

#include <unistd.h>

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
  if (!status && ending->launched && run_mailbox->process.dumps) status = wait_for_late_fault();
  if (cucheck__is_sticky((int)status))
    report_fault(status);
  else
    check_slack_in(ending->handle);
  REAL(cuCtxPopCurrent)(&(CUcontext){NULL});
}
