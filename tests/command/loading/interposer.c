// Replaces puts, as any preloaded library might. RTLD_NEXT must count from here.
#define _GNU_SOURCE 1
#include <dlfcn.h>

int puts(const char *text) {
  int (*next)(const char *) = (int (*)(const char *))dlsym(RTLD_NEXT, "puts");
  return next == puts ? -1 : next("interposed") + next(text);
}
