// Where a check stands in the user's source.
#pragma once
#include "src/base/compiler.h"

typedef struct {
  const char *file;
  int line;
  const char *text;          // the whole check, as written
  const char *architectures; // that the file was compiled for, as "750,900"; may be empty
} cucheck__site;

// A copy, since the library that holds a check may be unloaded before a report names it.
typedef struct cucheck__kept_site {
  struct cucheck__kept_site *next;
  const char *file_address; // only to recognise the site again
  const char *text_address;
  int line;
  char file[160];
  char text[384];
} cucheck__kept_site;

CUCHECK__INLINE cucheck__site cucheck__site_at(const char *file, int line, const char *text,
                                               const char *architectures) {
  cucheck__site site = {file, line, text, architectures};
  return site;
}

#ifdef __CUDA_ARCH_LIST__
#define CUCHECK__ARCHITECTURES CUCHECK__QUOTE(__CUDA_ARCH_LIST__)
#else
#define CUCHECK__ARCHITECTURES ""
#endif

#define CUCHECK__SITE(name, arguments) \
  cucheck__site_at(__FILE__, __LINE__, CUCHECK__EXTENSION name "(" arguments ")", \
                   CUCHECK__ARCHITECTURES)
