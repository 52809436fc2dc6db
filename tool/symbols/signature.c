#include "tool/symbols/signature.h"
#include "src/base/text.h"
#include "tool/symbols/names.h"

static int nesting(char c) { return !!strchr("(<[{", c) - !!strchr(")>]}", c); }

// Template arguments are kept if they are short. A return type and anonymous namespaces are
// dropped.
static void shorten(const char *start, const char *end, char *name, size_t size) {
  static const char anonymous[] = "(anonymous namespace)::";
  enum { LONGEST_ARGUMENTS = 48 };
  *name = 0;
  for (const char *at = start; at < end;) {
    const char *next = at + 1;
    for (int depth = nesting(*at); depth > 0 && next < end; next++)
      depth += nesting(*next);
    if (cucheck__starts_with(at, anonymous))
      next = at + strlen(anonymous);
    else if (*at == ' ')
      *name = 0;
    else if (*at == '<' && next - at > LONGEST_ARGUMENTS)
      cucheck__append(name, size, "<...>");
    else
      cucheck__append(name, size, "%.*s", (int)(next - at), at);
    at = next;
  }
}

static void add_type(signature *found, const char *start, const char *end) {
  start += strspn(start, " ");
  if (start >= end) return;
  if (found->type_count < MOST_PARAMETERS) {
    CUCHECK__APPEND(found->types[found->type_count].text, "%.*s", (int)(end - start), start);
    found->types[found->type_count].is_pointer =
        end[-1] == '*' || (end[-1] == ']' && memmem(start, (size_t)(end - start), "(*) [", 5));
  }
  found->type_count++;
}

void parse_signature(const char *demangled, signature *found) {
  memset(found, 0, sizeof *found);
  const char *end = demangled + strcspn(demangled, "\n"),
             *close = memrchr(demangled, ')', (size_t)(end - demangled));
  const char *open = close;
  for (int depth = -1; open && open > demangled && depth; depth += (*open == '(') - (*open == ')'))
    open--;
  if (!open || open == demangled) {
    shorten(demangled, end, found->name, sizeof found->name);
    return;
  }
  shorten(demangled, open, found->name, sizeof found->name);
  const char *type = open + 1;
  int depth = 0;
  for (const char *at = type; at < close; at++) {
    depth += nesting(*at);
    if (*at != ',' || depth) continue;
    add_type(found, type, at);
    type = at + 1;
  }
  add_type(found, type, close);
}

void demangle(const char *mangled, signature *found) {
  char *demangled = demangle_whole(mangled);
  parse_signature(demangled ? demangled : mangled, found);
  free(demangled);
}
