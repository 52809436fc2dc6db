#include "tool/preload/incident/settle.h"
#include "src/model/status.h"
#include "tool/preload/incident/faults.h"
#include "tool/preload/incident/late_fault.h"
#include "tool/preload/incident/slack.h"
#include "tool/preload/records/progress.h"

static bool is_any_launch_running(void) {
  launch *running[MOST_STREAMS];
  int count = hold_running_launches(running);
  for (int i = 0; i < count; i++)
    release_launch(running[i]);
  return count;
}

// The mark makes the wait cover a fault in work that has no mark of its own, such as a memset.
static CUresult finish_work(context *ending) {
  if (!ending->launched) return CUDA_SUCCESS;
  mark_wait(ending, CU_STREAM_LEGACY);
  CUresult status = REAL(cuCtxSynchronize)();
  // The wait is refused while a capture is open.
  if (status && !cucheck__is_sticky((int)status) && is_any_launch_running())
    run_mailbox->process.launches_unfollowed = true;
  CUresult late = await_late_fault();
  return late ? late : status;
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
