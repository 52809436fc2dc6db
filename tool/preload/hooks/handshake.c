// What the header's checks call when they find these symbols, so that one failure gets one report.
#include "src/base/text.h"
#include "src/model/status.h"
#include "tool/preload/incident/failures.h"

// A newer header may know more libraries.
static bool is_known(int library) { return library >= 0 && library < CUCHECK__LIBRARY_COUNT; }

// It returns nonzero if the command has the report, and the header should print none.
EXPORTED int cucheck_command_take_report(int library, int status, const char *file, int line,
                                         const char *expression, int stops) {
  check_facts check = {
      .present = true, .stops = stops, .library = library, .status = status, .line = line};
  cucheck__copy_path(check.file, sizeof check.file, file);
  cucheck__copy(check.expression, sizeof check.expression, expression);
  return attach() && is_known(library) && take_check(check);
}

EXPORTED void cucheck_command_expect(int library, int status) {
  if (attach() && is_known(library)) expect_failure(library, status);
}

EXPORTED void cucheck_command_forget_failure(void) {
  if (attach()) allow_latest_failure();
}
