#include "tool/symbols/signature.h"
#include "tool/symbols/names.h"

void demangle(const char *mangled, cucheck__signature *found) {
  char *demangled = demangle_whole(mangled);
  cucheck__parse_signature(demangled ? demangled : mangled, found);
  free(demangled);
}
