// A kernel's short name and the types of its parameters, from its demangled signature.
#pragma once
#include "src/base/text.h"

enum { CUCHECK__MOST_PARAMETERS = 64 };

typedef struct {
  char type[64];
  int is_pointer;
} cucheck__parameter;

typedef struct {
  char name[96];
  int parameter_count; // may exceed those kept; 0 if the name has no types, as with extern "C"
  cucheck__parameter parameters[CUCHECK__MOST_PARAMETERS];
} cucheck__signature;

// With relocatable device code, nvcc calls a static kernel __nv_static_N_<N characters>_<name>.
CUCHECK__COLD const char *cucheck__skip_static_prefix(const char *symbol) {
  const char *prefix = "__nv_static_";
  if (!cucheck__starts_with(symbol, prefix)) return symbol;
  char *module = NULL;
  size_t length = strtoul(symbol + strlen(prefix), &module, 10);
  size_t rest = strlen(module);
  return length < rest && length + 2 < rest ? module + length + 2 : symbol;
}

// Returns 1 for an opening bracket, -1 for a closing one, and otherwise 0.
CUCHECK__COLD int cucheck__nesting(char character) {
  if (strchr("(<[{", character)) return 1;
  return strchr(")>]}", character) ? -1 : 0;
}

// Returns the end of one character, or of the whole bracket that it opens.
CUCHECK__COLD const char *cucheck__skip_bracket(const char *at, const char *end) {
  int depth = cucheck__nesting(*at++);
  while (depth > 0 && at < end)
    depth += cucheck__nesting(*at++);
  return at;
}

// Drops a return type, anonymous namespaces, and template arguments that are long.
CUCHECK__COLD void cucheck__shorten_name(const char *at, const char *end, char *name, size_t size) {
  enum { LONGEST_ARGUMENTS = 48 };
  const char *anonymous = "(anonymous namespace)::";
  name[0] = 0;
  while (at < end) {
    const char *next = cucheck__skip_bracket(at, end);
    if (cucheck__starts_with(at, anonymous))
      next = at + strlen(anonymous);
    else if (*at == ' ')
      name[0] = 0;
    else if (*at == '<' && next - at > LONGEST_ARGUMENTS)
      cucheck__append(name, size, "<...>");
    else
      cucheck__append(name, size, "%.*s", (int)(next - at), at);
    at = next;
  }
}

CUCHECK__COLD void cucheck__add_parameter(cucheck__signature *signature, const char *start,
                                          const char *end) {
  start += strspn(start, " ");
  if (start >= end) return;
  int index = signature->parameter_count++;
  if (index >= CUCHECK__MOST_PARAMETERS) return;
  cucheck__parameter *parameter = &signature->parameters[index];
  CUCHECK__APPEND(parameter->type, "%.*s", (int)(end - start), start);
  int points_to_array = end[-1] == ']' && cucheck__contains(parameter->type, "(*) [");
  parameter->is_pointer = end[-1] == '*' || points_to_array;
}

// Returns the bracket that `close` closes, or `start` if there is none.
CUCHECK__COLD const char *cucheck__opening_bracket(const char *start, const char *close) {
  int depth = 1;
  while (close > start && depth) {
    close--;
    depth += (*close == ')') - (*close == '(');
  }
  return close;
}

CUCHECK__COLD void cucheck__parse_signature(const char *demangled, cucheck__signature *signature) {
  memset(signature, 0, sizeof *signature);
  const char *close = strrchr(demangled, ')');
  const char *open = close ? cucheck__opening_bracket(demangled, close) : demangled;
  if (open == demangled) {
    cucheck__copy(signature->name, sizeof signature->name, demangled);
    return;
  }
  cucheck__shorten_name(demangled, open, signature->name, sizeof signature->name);

  const char *type = open + 1;
  for (const char *at = type; at < close; at = cucheck__skip_bracket(at, close)) {
    if (*at != ',') continue;
    cucheck__add_parameter(signature, type, at);
    type = at + 1;
  }
  cucheck__add_parameter(signature, type, close);
}
