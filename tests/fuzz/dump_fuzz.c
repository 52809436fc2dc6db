// A GPU core dump.
#include "fuzz.h"
// NOLINTBEGIN(bugprone-suspicious-include): a target is one file
#include "tool/symbols/cubin.c"
#include "tool/symbols/dump.c"
#include "tool/symbols/dump_tables.c"
#include "tool/symbols/elf_file.c"
// NOLINTEND(bugprone-suspicious-include)

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static dump_facts found;
  elf_file dump;
  if (open_dump((byte_span){data, size}, &dump) || find_fault(&dump, &found)) return 0;
  assert(found.thread_count <= WARP_SIZE && found.stack.depth <= DEEPEST_DEVICE_STACK);
  assert(found.has_thread == (found.thread_count > 0));
  return 0;
}
