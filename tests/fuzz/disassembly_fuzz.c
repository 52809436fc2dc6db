// A listing from nvdisasm, in which the last instruction but one has faulted.
#include "fuzz.h"
// NOLINTBEGIN(bugprone-suspicious-include): a target is one file
#include "tool/symbols/disassembly.c"
#include "tool/symbols/memory_access.c"
#include "tool/symbols/past_values.c"
#include "tool/symbols/register_use.c"
#include "tool/symbols/subprocess.c"
// NOLINTEND(bugprone-suspicious-include)

FUZZ_TEXT(text) {
  static const unsigned char parameters[30];
  static dump_facts dump = {
      .parameter_offset = 0x210, .thread_count = 1, .threads = {{.registers.count = 16, .predicates.count = 8}}};
  memory_access access;
  listing code = parse_listing(text);
  if (code.count >= 2) {
    const instruction *fault = &code.instructions[code.count - 2];
    dump.threads[0].pc = fault[1].offset;
    describe_instruction(fault, &access);
    find_addresses(&code, 0, code.instructions, fault, &dump, (byte_span){parameters, sizeof parameters}, &access);
    assert(access.count <= 1 && (access.kind || !access.count));
  }
  free(code.instructions);
}
