// A function's name made short, and its parameters' types.
#pragma once
#include "tool/protocol/incident.h"

typedef struct {
  char name[80];
  int type_count; // 0 if the name has none, as with extern "C"
  struct {
    char text[64];
    bool is_pointer;
  } types[MOST_PARAMETERS];
} signature;

void parse_signature(const char *demangled, signature *found);
void demangle(const char *mangled, signature *found);
