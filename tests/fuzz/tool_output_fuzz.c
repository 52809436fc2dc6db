// What the command reads from c++filt, addr2line and nvdisasm.
#include "fuzz.h"
// NOLINTBEGIN(bugprone-suspicious-include): a target is one file
#include "tool/symbols/disassembly.c"
#include "tool/symbols/line_tables.c"
#include "tool/symbols/places.c"
#include "tool/symbols/signature.c"
#include "tool/symbols/subprocess.c"
// NOLINTEND(bugprone-suspicious-include)

FUZZ_TEXT(text) {
  signature named;
  source_place place = {0};
  device_code code;
  parse_signature(text, &named);
  assert(strlen(named.name) < sizeof named.name);
  assert(choose_frame(text, "module", &place) == (place.line > 0));
  parse_disassembly(text, 0x20, &code);
  assert(code.depth <= CUCHECK_COUNT(code.lines));
}
