// The names of C++ functions, as people read them.
#pragma once
#include <stdbool.h>

typedef struct {
  char text[160];
} function_name;

// The name with its parameters, which the caller frees. A name that is not mangled comes back as it
// is. The result is NULL only if memory has run out.
char *demangle_whole(const char *symbol);

// The name with its namespaces, but without a return type, template arguments or parameters.
function_name plain_name(const char *symbol);

// The part of a plain name that follows its namespaces.
const char *without_namespaces(const char *name);
