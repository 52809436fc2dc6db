#include "tool/symbols/names.h"
#include "src/base/signature.h"

#include <ctype.h>

// The C++ runtime declares this only for C++.
char *__cxa_demangle(const char *mangled, char *buffer, size_t *size, int *status);

// __cxa_demangle refuses names of more than 1024 characters, which Thrust and CUTLASS reach. Such a
// name still starts with its namespaces and its own identifier, each after its length.
static char *demangle_start(const char *mangled) {
  char name[sizeof(function_name)] = "";
  const char *at = mangled + strlen("_Z");
  bool nested = *at == 'N';
  at += strspn(at, "NKL");
  while (isdigit((unsigned char)*at) && (nested || !*name)) {
    char *identifier = NULL;
    size_t length = strtoul(at, &identifier, 10);
    if (length > strlen(identifier)) break;
    if (!cucheck__starts_with(identifier, "_GLOBAL__N"))
      CUCHECK__APPEND(name, "%s%.*s", *name ? "::" : "", (int)length, identifier);
    at = identifier + length;
    at += *at == 'L';
  }
  if (*name && *at == 'I') CUCHECK__APPEND(name, "<...>");
  return strdup(*name ? name : mangled);
}

char *demangle_whole(const char *symbol) {
  symbol = cucheck__skip_static_prefix(symbol);
  // Compilers name their copies and parts of a function as in main.cold and _Z3putPf$1.
  char *mangled = strndup(symbol, strcspn(symbol, ".$"));
  if (!mangled || !cucheck__starts_with(mangled, "_Z")) return mangled;
  char *whole = __cxa_demangle(mangled, NULL, NULL, NULL);
  if (!whole) whole = demangle_start(mangled);
  free(mangled);
  return whole;
}

static bool is_operator(const char *at) {
  const char *after = at + strlen("operator");
  return cucheck__starts_with(at, "operator") && *after != '_' && !isalnum((unsigned char)*after);
}

function_name plain_name(const char *symbol) {
  function_name name = {""};
  char *whole = demangle_whole(symbol);
  for (const char *at = whole; at && *at;) {
    size_t length = strcspn(at, " :(<[{");
    if (is_operator(at)) {
      CUCHECK__APPEND(name.text, "%.*s", (int)strcspn(at, "("), at);
      if (cucheck__starts_with(at, "operator()")) CUCHECK__APPEND(name.text, "()");
      break;
    }
    if (cucheck__starts_with(at, "_INTERNAL_")) {
      at += length; // nvcc puts static device functions in such a namespace.
    } else if (length) {
      CUCHECK__APPEND(name.text, "%.*s", (int)length, at);
      at += length;
    } else if (*at == ':') {
      if (*name.text) CUCHECK__APPEND(name.text, ":");
      at++;
    } else if (cucheck__starts_with(at, "(anonymous namespace)::")) {
      at += strlen("(anonymous namespace)::");
    } else if (*at == ' ') {
      *name.text = 0; // That was the return type.
      at++;
    } else if (*at == '(') {
      // A local class or a lambda is named after the function around it.
      at = cucheck__skip_bracket(at, at + strlen(at));
      if (cucheck__starts_with(at, " const")) at += strlen(" const");
      if (*at != ':') break;
    } else {
      if (cucheck__starts_with(at, "{lambda")) CUCHECK__APPEND(name.text, "lambda");
      at = cucheck__skip_bracket(at, at + strlen(at));
    }
  }
  free(whole);
  return name;
}

const char *without_namespaces(const char *name) {
  const char *colon = strrchr(name, ':');
  return colon ? colon + 1 : name;
}
