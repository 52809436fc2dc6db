// From a status to its name, its sentence and its consequences.
#pragma once
#include "platform.h"
#include "status_table.h"

#define CUCHECK_LIBRARY_ID(id, ...) id,
typedef enum { CUCHECK_LIBRARIES(CUCHECK_LIBRARY_ID) CUCHECK_LIBRARY_COUNT } cucheck_library;

CUCHECK_COLD const char *cucheck_next_string(const char *string) {
  return string + strlen(string) + 1;
}

// Rows are three strings each, end to end, which needs no relocations. A library's first row has no
// number: it holds the library's two names. Its second is the answer for an unknown number.
#define CUCHECK_STATUS_ROW(code, name, text) #code "\0" #name "\0" text "\0"
#define CUCHECK_LIBRARY_ROWS(id, key, title, type, success, guard, rows) \
  "\0" #key "\0" title "\0?\0unknown " title \
  " status\0cucheck does not know this status; a newer " title \
  " may have added it\0" rows(CUCHECK_STATUS_ROW)

CUCHECK_COLD const char *cucheck_next_row(const char *row) {
  return cucheck_next_string(cucheck_next_string(cucheck_next_string(row)));
}

CUCHECK_COLD const char *cucheck_library_row(int library) {
  CUCHECK_EXTENSION static const char rows[] CUCHECK_TABLE =
      CUCHECK_LIBRARIES(CUCHECK_LIBRARY_ROWS);
  const char *row = rows;
  while (*row || library--)
    row = cucheck_next_row(row);
  return row;
}

CUCHECK_COLD const char *cucheck_name(int library, int code) {
  const char *unknown = cucheck_next_row(cucheck_library_row(library));
  for (const char *row = cucheck_next_row(unknown); *row; row = cucheck_next_row(row))
    if (strtol(row, NULL, 10) == code) return cucheck_next_string(row);
  return cucheck_next_string(unknown);
}

CUCHECK_COLD const char *cucheck_text(int library, int code) {
  const char *text = cucheck_next_string(cucheck_name(library, code));
  if (!*text && library == CUCHECK_DRIVER) {
    const char *twin = cucheck_name(CUCHECK_CUDA, code);
    if (*twin == 'c') text = cucheck_next_string(twin);
  }
  return *text ? text : code ? "the call failed" : "no error";
}

#define CUCHECK_STATUS_FUNCTIONS(id, key, ...) \
  CUCHECK_INLINE const char *cucheck_##key##_name(int status) { return cucheck_name(id, status); } \
  CUCHECK_INLINE const char *cucheck_##key##_text(int status) { return cucheck_text(id, status); }
CUCHECK_LIBRARIES(CUCHECK_STATUS_FUNCTIONS)

// The predicates below take a runtime or driver status.
CUCHECK_COLD int cucheck_is_kernel_fault(int code) {
  return code == 700 || code == 702 || code == 710 || (code >= 714 && code <= 719) || code == 721;
}

CUCHECK_COLD int cucheck_is_fatal(int code) {
  return cucheck_is_kernel_fault(code) || code == 214 || code == 220 || code == 226 ||
         code == 810 || code == 911;
}

CUCHECK_COLD int cucheck_is_startup_failure(int code) {
  return code == 3 || code == 34 || code == 35 || code == 46 || code == 100 ||
         (code >= 802 && code <= 805);
}

CUCHECK_COLD int cucheck_is_out_of_memory(int library, int code) {
  const char *name = cucheck_name(library, code);
  return (library == CUCHECK_CUDA || library == CUCHECK_DRIVER)
             ? code == 2
             : strstr(name, "ALLOC") && !strstr(name, "HOST");
}
