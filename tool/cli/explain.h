// `cucheck explain`.
#pragma once
#include <stdbool.h>

int explain(int count, char **words);

// Decimal or hex, as people paste it: with space or brackets around it, and a leading zero that is
// not octal.
bool parse_number(const char *text, long *number);
