#include "tool/preload/real/loader.h"

#include <dlfcn.h>
#include <stdatomic.h>
#include <stddef.h>

// The first version of dlsym on each architecture, which later releases of glibc keep.
#ifdef __x86_64__
#define DLSYM_VERSION "GLIBC_2.2.5"
#else
#define DLSYM_VERSION "GLIBC_2.17"
#endif

// It is never closed, so the functions that have been looked up in it stay valid.
static _Atomic(void *) driver;

symbol_lookup *real_dlsym(void) {
  static _Atomic(symbol_lookup *) real;
  if (!real) real = (symbol_lookup *)dlvsym(RTLD_NEXT, "dlsym", DLSYM_VERSION);
  return real;
}

static void *find_in(void *library, const char *name) {
  return library ? real_dlsym()(library, name) : NULL;
}

static void *open_library_of(void *function) {
  Dl_info holder;
  return dladdr(function, &holder) ? dlopen(holder.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : NULL;
}

void *find_in_loaded_driver(const char *name) {
  // The loader matches this name with a driver that is already loaded, wherever that came from.
  if (!driver) driver = dlopen("libcuda.so.1", RTLD_LAZY);
  void *function = find_in(RTLD_NEXT, name); // Another preloaded library may replace it too.
  if (!function) function = find_in(driver, name);
  dlerror(); // The program must not take an error of these calls for its own.
  return function;
}

void *replace_driver_function(const char *name, void *function) {
  static _Atomic(void *) stand_in;
  if (!stand_in) stand_in = open_library_of((void *)open_library_of);
  void *replacement = find_in(stand_in, name);
  if (replacement && replacement != function) {
    if (!driver) driver = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
    if (!driver) driver = open_library_of(function);
    // A forwarding driver looks up the one behind it, and must not be sent back to the stand-in.
    if (function == find_in(driver, name)) function = replacement;
  }
  dlerror();
  return function;
}
