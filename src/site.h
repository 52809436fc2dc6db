// A site is one literal: a dot for each library, then file, line, text and architectures. A failing
// check passes it with as many dots skipped as its library's number, which costs no instruction.
#pragma once
#include "status.h"

typedef struct {
  const char *file, *text;
  int line;
} cucheck_site;

CUCHECK_COLD cucheck_site cucheck_read_site(const char *literal) {
  const char *file = strchr(literal, ':') + 1, *digit = cucheck_next_string(file);
  cucheck_site site = {file, cucheck_next_string(digit), 0};
  for (; *digit >= '0' && *digit <= '9'; digit++)
    site.line = site.line * 10 + (*digit - '0');
  return site;
}
