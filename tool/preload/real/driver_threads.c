#include "tool/preload/real/driver_threads.h"
#include "src/base/environment.h"

#include <glob.h>

static bool is_busy_driver_thread(const char *stat_path) {
  char stat[64];
  cucheck__read_file(stat_path, stat, sizeof stat);
  return strstr(stat, "(cuda-EvtHandlr) R") || strstr(stat, "(cuda-EvtHandlr) D");
}

bool is_a_driver_thread_busy(void) {
  glob_t threads;
  if (glob("/proc/self/task/*/stat", GLOB_NOSORT, NULL, &threads)) return false;
  bool busy = false;
  for (size_t i = 0; i < threads.gl_pathc && !busy; i++)
    busy = is_busy_driver_thread(threads.gl_pathv[i]);
  globfree(&threads);
  return busy;
}
