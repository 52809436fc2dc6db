#include "tool/preload/incident/settle.h"
#include "src/model/status.h"
#include "tool/preload/incident/faults.h"
#include "tool/preload/incident/late_fault.h"
#include "tool/preload/incident/slack.h"
#include "tool/preload/records/progress.h"

// The mark makes the wait cover a fault in work that has no mark of its own, such as a memset.
static CUresult finish_work(context *ending) {
  if (!ending->launched) return CUDA_SUCCESS;
  mark_wait(ending, CU_STREAM_LEGACY);
  CUresult status = REAL(cuCtxSynchronize)();
  return status ? status : await_late_fault();
}

void settle(context *ending) {
  if (has_faulted() || !push_context(ending)) return;
  CUresult status = finish_work(ending);
  if (cucheck__is_sticky((int)status))
    report_fault(status);
  else
    check_slack_in(ending->handle);
  pop_context();
}
