// The build gives each function of the real runtime one of these, so that any program links. A
// simulated function of the same name replaces it.
#pragma once
#include <stdio.h>
#include <stdlib.h>

static void stop_at(const char *function) {
  fprintf(stderr, "%s is not simulated\n", function);
  abort();
}

#define UNLESS_SIMULATED(function) \
  __attribute__((weak)) void function(void) { stop_at(#function); }
