// Reads the driver's error log, which CUDA 12.9 added. Each thread reads on from where it stopped,
// so no entry is offered for two failures. The runtime's own log functions would create a context.
#pragma once
#include "src/probe/driver.h"
#include "src/probe/log_parser.h"

CUCHECK__COLD void cucheck__skip_log(void) {
  int(CUDARTAPI * skip)(unsigned *, unsigned) = NULL;
  if (CUDART_VERSION >= 12090) cucheck__find_in_driver("cuLogsCurrent", &skip);
  if (skip) skip(&cucheck__this_thread()->log_position, 0);
}

CUCHECK__COLD long cucheck__log_clock(void) {
  long long milliseconds = 0;
#ifdef TIME_UTC
  struct timespec now = {0, 0};
  timespec_get(&now, TIME_UTC);
  milliseconds = (long long)now.tv_sec * 1000 + now.tv_nsec / 1000000;
#endif
  return (long)(milliseconds % CUCHECK__QUARTER_HOUR);
}

CUCHECK__COLD void cucheck__probe_log(int code, const char *callee, cucheck__log_entry *entry) {
  enum { LONGEST_LOG = 25600 }; // a smaller buffer gets only a complaint
  int(CUDARTAPI * dump)(unsigned *, char *, size_t *, unsigned) = NULL;
  if (CUDART_VERSION >= 12090) cucheck__find_in_driver("cuLogsDumpToMemory", &dump);
  char *log = dump ? (char *)calloc(1, LONGEST_LOG + 1) : NULL;
  size_t size = LONGEST_LOG;
  if (log && !dump(&cucheck__this_thread()->log_position, log, &size, 0))
    cucheck__read_log(log, cucheck__thread_id(), code, callee, cucheck__log_clock(), entry);
  free(log);
}
