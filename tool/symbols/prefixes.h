// Tells whose a name is by how it begins.
#pragma once
#include "src/base/text.h"

#include <stdbool.h>

static inline bool starts_with_any(const char *name, const char *const *prefixes, int count) {
  for (int i = 0; i < count; i++)
    if (cucheck__starts_with(name, prefixes[i])) return true;
  return false;
}
