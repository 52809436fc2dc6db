// The GPU's exceptions, by their numbers in the toolkit's cudadebugger.h.
#pragma once
#include "tool/symbols/dump.h"

typedef struct {
  unsigned number;
  int status;
  const char *id;
  const char *words; // They follow the kernel's name.
} gpu_exception;

const gpu_exception *find_exception(unsigned number); // NULL if it is unknown
