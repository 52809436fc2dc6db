#include "tests/support/support.h"
#include "src/base/compiler.h"
#include "tool/cli/words.h"

#include <stdio.h>

Test(numbers, read_the_same_however_typed) {
  static const char *const formats[] = {"%lu", "0%lu", "0x%lx", "0X%lX", " %lu\r\n", "(%lu)", "+%lu"};
  uint64_t seed = 1;
  for (int i = 0; i < 2000; i++) {
    unsigned long value = next_random(&seed) >> (1 + i % 63);
    char text[40];
    long read = -1;
    snprintf(text, sizeof text, formats[i % CUCHECK__COUNT(formats)], value);
    cr_assert(parse_number(text, &read) && read == (long)value, "%s", text);
  }
  cr_expect(!parse_number("7x", &(long){0}) && !parse_number("", &(long){0}) &&
            !parse_number("99999999999999999999", &(long){0}));
}
