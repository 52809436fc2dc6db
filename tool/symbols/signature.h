// A function's name made short, and its parameters' types.
#pragma once
#include "src/base/signature.h"

void demangle(const char *mangled, cucheck__signature *found);
