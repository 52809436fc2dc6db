// The name of a symbol.
#include "fuzz.h"
#include "tool/symbols/names.c" // NOLINT(bugprone-suspicious-include): a target is one file

FUZZ_TEXT(text) {
  function_name name = plain_name(text);
  assert(strlen(name.text) < sizeof name.text && !strchr(without_namespaces(name.text), ':'));
}
