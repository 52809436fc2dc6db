#include "tool/preload/real/loader.h"

#include <dlfcn.h>

void *find_in_loaded_driver(const char *name) {
  void *function = dlsym(RTLD_NEXT, name);
  if (!function) dlerror(); // The program must not take this error for its own.
  return function;
}
