// Settings, the launcher's rank and /proc/self/stat.
#include "fuzz.h"
#include "src/base/environment.h"
#include "src/report/settings.h"

FUZZ_TEXT(text) {
  static cucheck_report report;
  cucheck__begin_report(&report, "", 0, "", CUCHECK_CUDA, 1);
  setenv("RANK", text, 1);
  setenv("CUCHECK_FORMAT", text, 1);
  assert(cucheck__rank() >= -1);
  assert(cucheck__choose_format(&report, 0) != CUCHECK__JSON || strcasestr(text, "json"));
  assert(!cucheck__is_forked(text) || strchr(text, ')'));
}
