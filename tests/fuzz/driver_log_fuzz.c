#include "fuzz.h"
#include "src/probe/log_parser.h"

FUZZ_TEXT(log) {
  const char *callees[] = {NULL, "cudaMemcpy", "cu", log};
  for (int i = 0; i < 8; i++) {
    cucheck__log_entry entry;
    cucheck__read_log(log, 7, i < 4 ? 1 : 101, callees[i % 4], 0, &entry);
    assert(strstr(log, entry.call) && !strchr(entry.reason, '\n'));
    assert(strstr(log, entry.reason) || strlen(entry.reason) == sizeof entry.reason - 1);
  }
}
