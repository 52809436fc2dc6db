// A GPU core dump.
#include "fuzz.h"
#include "tool/symbols/dump.c" // NOLINT(bugprone-suspicious-include): a target is one file

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  dump_facts found;
  parse_dump(data, size, &found);
  assert(found.cubin_at + found.cubin_size <= size);
  return 0;
}
