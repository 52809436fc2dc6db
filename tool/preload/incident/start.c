#include "tool/preload/incident/start.h"
#include "tool/preload/incident/exit.h"
#include "tool/preload/incident/late_fault.h"
#include "tool/preload/incident/post.h"
#include "tool/preload/real/loader.h"
#include "src/model/status.h"

void record_start(CUresult status) {
  if (status) {
    run_mailbox->process.start_failure = (int)status;
    return;
  }
  bool is_first = !atomic_exchange(&run_mailbox->process.started, true);
  if (is_first && !find_in_loaded_driver("cuKernelGetParamInfo"))
    post(begin_process_finding(OLD_DRIVER, status));
}

static void require_dumps(void) {
  static atomic_flag said;
  bool armed = false;
  size_t size = sizeof armed;
  CUresult status = REAL(cuCoredumpGetAttribute)(CU_COREDUMP_ENABLE_ON_EXCEPTION, &armed, &size);
  if (armed) armed = watch_for_dump();
  if (armed || cucheck__is_sticky((int)status) || atomic_flag_test_and_set(&said)) return;
  post(begin_process_finding(DUMPS_UNAVAILABLE, status));
}

context *watch_current_context(void) {
  context *current = current_context();
  if (!current || current->watched || atomic_exchange(&current->watched, true)) return current;
  if (run_mailbox->process.dumps) require_dumps();
  settle_at_exit();
  return current;
}
