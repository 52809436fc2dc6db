// What the header's checks call when they find these symbols, so that one failure gets one report.
#include "src/base/text.h"
#include "src/model/status.h"
#include "src/public/report.h"
#include "tool/preload/incident/failures.h"

// A newer header may know more libraries.
static bool is_known(int library) { return library >= 0 && library < CUCHECK__LIBRARY_COUNT; }

// The check that is about to be offered. It is too large for the thread storage of a preloaded
// library, and checks seldom fail.
static THREAD_OWN check_facts *offered;

static bool begin_offer(void) {
  if (!offered && attach()) offered = calloc(1, sizeof *offered);
  return offered;
}

// The header passes each finding here before it offers the report.
EXPORTED void cucheck_command_add_finding(int kind, const char *id, const char *text) {
  if (!begin_offer() || kind == CUCHECK_NOTE || kind == CUCHECK_STATE) return;
  for (int i = 0; i < MOST_CHECK_FINDINGS; i++) {
    if (*offered->findings[i].id) continue;
    offered->findings[i].kind = kind;
    cucheck__copy(offered->findings[i].id, sizeof offered->findings[i].id, id);
    cucheck__copy(offered->findings[i].text, sizeof offered->findings[i].text, text);
    return;
  }
}

// It returns nonzero if the command has the report, and the header should print none.
EXPORTED int cucheck_command_take_report(int library, int status, const char *file, int line,
                                         const char *expression, int stops) {
  if (!begin_offer()) return false;
  offered->present = true;
  offered->stops = stops;
  offered->library = library;
  offered->status = status;
  offered->line = line;
  cucheck__copy_path(offered->file, sizeof offered->file, file);
  cucheck__copy(offered->expression, sizeof offered->expression, expression);
  bool taken = !run_mailbox->process.closed && is_known(library) && take_check(offered);
  free(offered);
  offered = NULL;
  return taken;
}

EXPORTED void cucheck_command_expect(int library, int status) {
  if (attach() && is_known(library)) expect_failure(library, status);
}

EXPORTED void cucheck_command_forget_failure(void) {
  if (attach()) allow_latest_failure();
}
