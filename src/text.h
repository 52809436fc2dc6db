// Text in fixed buffers. What does not fit is cut with "...".
#pragma once
#include "platform.h"

CUCHECK_COLD int cucheck_starts_with(const char *text, const char *start) {
  return !strncmp(text, start, strlen(start));
}

// `starts` is a list of words that ends with an empty one.
CUCHECK_COLD int cucheck_starts_with_any(const char *text, const char *starts) {
  while (*starts && !cucheck_starts_with(text, starts))
    starts += strlen(starts) + 1;
  return *starts != 0;
}

CUCHECK_COLD CUCHECK_PRINTF(3, 0) void cucheck_vappend(char *buffer, size_t size,
                                                       const char *format, va_list values) {
  size_t used = strlen(buffer);
  if ((size_t)vsnprintf(buffer + used, size - used, format, values) >= size - used)
    memcpy(buffer + size - 4, "...", 4);
}

CUCHECK_COLD CUCHECK_PRINTF(3, 4) void cucheck_append(char *buffer, size_t size, const char *format,
                                                      ...) {
  va_list values;
  va_start(values, format);
  cucheck_vappend(buffer, size, format, values);
  va_end(values);
}
#define CUCHECK_APPEND(array, ...) cucheck_append(array, sizeof(array), __VA_ARGS__)

// A path loses its start, since its end says more; other text loses its end.
CUCHECK_COLD void cucheck_copy(char *buffer, size_t size, const char *text, int is_path) {
  size_t length = strlen(text), kept = length < size ? length : size - 1;
  memcpy(buffer, is_path ? text + length - kept : text, kept);
  buffer[kept] = 0;
  if (kept < length) memset(is_path ? buffer : buffer + kept - 3, '.', 3);
}

typedef struct {
  char text[48];
} cucheck_words;

// "4294967296 bytes (4 GiB)". The figure in brackets is rounded down, in integers, so the locale
// has no say.
CUCHECK_COLD cucheck_words cucheck_bytes(unsigned long long bytes) {
  cucheck_words words = {{0}};
  int unit = 0;
  while (unit < 6 && bytes >> (10 * unit + 10))
    unit++;
  CUCHECK_APPEND(words.text, "%llu byte%s", bytes, bytes == 1 ? "" : "s");
  if (unit) {
    unsigned long long tenths = (bytes & ((1ULL << 10 * unit) - 1)) * 10 >> 10 * unit;
    CUCHECK_APPEND(words.text, " (%llu", bytes >> 10 * unit);
    if (tenths) CUCHECK_APPEND(words.text, ".%llu", tenths);
    CUCHECK_APPEND(words.text, " %ciB)", "KMGTPE"[unit - 1]);
  }
  return words;
}

// Whether a setting is `word`, given in lower case, whatever its own case and the space around it.
CUCHECK_COLD int cucheck_setting_is(const char *setting, const char *word) {
  setting += strspn(setting, " \t\r\n");
  for (; *word; setting++, word++)
    if ((*setting >= 'A' && *setting <= 'Z' ? *setting + ('a' - 'A') : *setting) != *word) return 0;
  return !setting[strspn(setting, " \t\r\n")];
}

// Finds argument `wanted` (from 0) in the text of a call, and returns how many there are, or 0 if
// it never closes. Text cannot tell `a < b` from a template's bracket, so the caller says which,
// and checks the count.
CUCHECK_COLD int cucheck_split(const char *call, int templates, int wanted, cucheck_words *found) {
  const char *at = strchr(call, '('), *start = at;
  int depth = 0, angles = 0, count = 0, quote = 0;
  for (; at && *at; at++) {
    char c = *at;
    if (quote) {
      if (c == '\\' && at[1]) at++;
      if (c == quote) quote = 0;
      continue;
    }
    if (c == '"' || (c == '\'' && (at[-1] < '0' || at[-1] > '9'))) quote = (unsigned char)c;
    depth += !!strchr("([{", c) - !!strchr(")]}", c);
    if (templates && depth == 1)
      angles += (c == '<' && at[-1] != '<' && !strchr("<=", at[1])) -
                (c == '>' && angles && at[-1] != '-');
    if (depth > 1 || (depth == 1 && (c != ',' || angles))) continue;
    start += 1 + (start[1] == ' ');
    if (count++ == wanted) {
      found->text[0] = 0;
      CUCHECK_APPEND(found->text, "%.*s", (int)(at - start), start);
    }
    if (!depth) return count;
    start = at;
  }
  return 0;
}
