#include "tool/preload/incident/start.h"
#include "tool/preload/incident/exit.h"
#include "tool/preload/incident/post.h"
#include "src/model/status.h"

static void require_dumps(void) {
  static atomic_flag said;
  bool armed = false;
  size_t size = sizeof armed;
  CUresult status = REAL(cuCoredumpGetAttribute)(CU_COREDUMP_ENABLE_ON_EXCEPTION, &armed, &size);
  if (armed || cucheck__is_sticky((int)status) || atomic_flag_test_and_set(&said)) return;
  incident *found = begin_incident(PROCESS_FINDING, status);
  if (found) found->of_process.kind = DUMPS_UNAVAILABLE;
  post(found);
}

context *watch_current_context(void) {
  context *current = current_context();
  if (!current || current->watched || atomic_exchange(&current->watched, true)) return current;
  if (run_mailbox->process.dumps) require_dumps();
  settle_at_exit();
  return current;
}
