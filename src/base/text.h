// Text in fixed buffers. What does not fit is cut with "...".
#pragma once
#include "src/base/compiler.h"

#include <stdarg.h>

typedef struct {
  char text[64];
} cucheck__words;

typedef struct {
  char text[256];
} cucheck__phrase;

CUCHECK__INLINE int cucheck__starts_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

CUCHECK__INLINE int cucheck__contains(const char *text, const char *part) {
  return strstr(text, part) != NULL;
}

CUCHECK__COLD CUCHECK__PRINTF(3, 0) void cucheck__vappend(char *buffer, size_t size,
                                                          const char *format, va_list values) {
  size_t used = strlen(buffer);
  size_t wanted = (size_t)vsnprintf(buffer + used, size - used, format, values);
  if (wanted >= size - used) memcpy(buffer + size - sizeof "...", "...", sizeof "...");
}

CUCHECK__COLD CUCHECK__PRINTF(3, 4) void cucheck__append(char *buffer, size_t size,
                                                         const char *format, ...) {
  va_list values;
  va_start(values, format);
  cucheck__vappend(buffer, size, format, values);
  va_end(values);
}
#define CUCHECK__APPEND(array, ...) cucheck__append(array, sizeof(array), __VA_ARGS__)

CUCHECK__COLD void cucheck__copy(char *buffer, size_t size, const char *text) {
  buffer[0] = 0;
  cucheck__append(buffer, size, "%s", text);
}

// A path loses its start, since its end says more.
CUCHECK__COLD void cucheck__copy_path(char *buffer, size_t size, const char *path) {
  size_t length = strlen(path);
  buffer[0] = 0;
  if (length < size)
    cucheck__append(buffer, size, "%s", path);
  else
    cucheck__append(buffer, size, "...%s", path + length - (size - sizeof "..."));
}

CUCHECK__COLD const char *cucheck__plural(unsigned long long count) {
  return count == 1 ? "" : "s";
}

// Gives "4294967296 bytes (4 GiB)". The figure in brackets is rounded down, and is worked out in
// integers so that the locale has no say.
CUCHECK__COLD cucheck__words cucheck__bytes(unsigned long long bytes) {
  static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  cucheck__words words = {{0}};
  CUCHECK__APPEND(words.text, "%llu byte%s", bytes, cucheck__plural(bytes));

  int unit = 0;
  unsigned long long unit_size = 1;
  while (bytes / unit_size >= 1024) {
    unit_size *= 1024;
    unit++;
  }
  if (!unit) return words;

  unsigned long long tenths = bytes % unit_size * 10 / unit_size;
  CUCHECK__APPEND(words.text, " (%llu", bytes / unit_size);
  if (tenths) CUCHECK__APPEND(words.text, ".%llu", tenths);
  CUCHECK__APPEND(words.text, " %s)", units[unit]);
  return words;
}

// Whether a setting is `word`, which is in lower case, whatever its own case and the space around.
CUCHECK__COLD int cucheck__setting_is(const char *setting, const char *word) {
  const char *space = " \t\r\n";
  setting += strspn(setting, space);
  for (; *word; setting++, word++) {
    int is_capital = *setting >= 'A' && *setting <= 'Z';
    if ((is_capital ? *setting - 'A' + 'a' : *setting) != *word) return 0;
  }
  return setting[strspn(setting, space)] == 0;
}
