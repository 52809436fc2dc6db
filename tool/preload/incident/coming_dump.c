#include "tool/preload/incident/coming_dump.h"
#include "src/base/environment.h"
#include "tool/preload/incident/dump_pipe.h"
#include "tool/protocol/clock.h"

#include <glob.h>

enum { LOOKS = 10, BETWEEN_LOOKS_US = 20000 };

static bool is_busy_driver_thread(const char *stat_path) {
  char stat[64];
  cucheck__read_file(stat_path, stat, sizeof stat);
  return strstr(stat, "(cuda-EvtHandlr) R") || strstr(stat, "(cuda-EvtHandlr) D");
}

static bool is_driver_busy(void) {
  glob_t threads;
  if (glob("/proc/self/task/*/stat", GLOB_NOSORT, NULL, &threads)) return false;
  bool busy = false;
  for (size_t i = 0; i < threads.gl_pathc && !busy; i++)
    busy = is_busy_driver_thread(threads.gl_pathv[i]);
  globfree(&threads);
  return busy;
}

bool is_dump_coming(double first_asked) {
  if (!run_mailbox->process.dumps || seconds_now() - first_asked > DUMP_ON_DEMAND_SECONDS)
    return false;
  for (int i = 0; i < LOOKS; i++) {
    if (dump_begun() || is_driver_busy()) return true;
    usleep(BETWEEN_LOOKS_US);
  }
  return false;
}

// One look settles the usual case, so that a process with no fault is not held up.
bool await_coming_dump(void) {
  if (!run_mailbox->process.dumps || !is_driver_busy()) return dump_begun();
  double start = seconds_now();
  while (!dump_begun() && is_dump_coming(start))
    usleep(BETWEEN_LOOKS_US);
  return dump_begun();
}
