// What the fuzz targets share. Include it first.
#pragma once
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// Defines a target that gets its input as a string, in a block of exactly its size.
#define FUZZ_TEXT(text) \
  static void fuzz_text(const char *text); \
  int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) { \
    char *copy = strndup((const char *)data, size); \
    fuzz_text(copy); \
    free(copy); \
    return 0; \
  } \
  static void fuzz_text(const char *text)
