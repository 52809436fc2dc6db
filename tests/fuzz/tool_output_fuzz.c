// What the command reads from the demangler and nvdisasm.
#include "fuzz.h"
// NOLINTBEGIN(bugprone-suspicious-include): a target is one file
#include "tool/symbols/disassembly.c"
#include "tool/symbols/names.c"
#include "tool/symbols/signature.c"
#include "tool/symbols/subprocess.c"
// NOLINTEND(bugprone-suspicious-include)

FUZZ_TEXT(text) {
  signature named;
  device_code code;
  parse_signature(text, &named);
  assert(strlen(named.name) < sizeof named.name);
  parse_disassembly(text, 0x20, &code);
  assert(code.depth <= CUCHECK__COUNT(code.lines));
}
