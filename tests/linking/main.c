// Prints the reports that reach its handler on stdout. Built with -DPLUGIN, it loads and unloads
// the library that its argument names, twice, before it notices the fault that the library caused.
#include "part.h"

#include "cucheck.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

static void print_report(const cucheck_report *report, const char *text, void *user) {
  (void)report;
  (void)user;
  fputs(text, stdout);
}

static void run_other_half(const char *library) {
#ifdef PLUGIN
  for (int round = 0; round < 2; round++) {
    void *plugin = dlopen(library, RTLD_NOW | RTLD_LOCAL);
    if (!plugin) exit(puts(dlerror()));
    ((void (*)(void))dlsym(plugin, "run_part"))();
    dlclose(plugin);
    if (dlopen(library, RTLD_NOW | RTLD_NOLOAD)) exit(puts("the library stayed loaded"));
  }
#else
  (void)library;
  run_part();
#endif
}

int main(int count, char **words) {
  cucheck_set_handler(print_report, NULL);
  run_other_half(words[count - 1]);
  CHECK(cudaDeviceSynchronize());
  return 0;
}
