// The two ways in which a program looks up the driver's functions: dlsym and cuGetProcAddress.
#include "tool/preload/hooks/hook.h"
#include "tool/preload/libraries/entries.h"
#include "tool/preload/real/loader.h"

#include <dlfcn.h>
#include <string.h>

static void *find_and_replace(void *library, const char *name) {
  void *function = real_dlsym()(library, name);
  const char *stem = name + strspn(name, "_"); // One of cuFFT's names starts with underscores.
  if (!function || strncmp(stem, "cu", 2) != 0) return function;
  return wrap_library_function(name, replace_driver_function(name, function));
}

// What RTLD_NEXT and RTLD_DEFAULT find depends on who asks, which glibc reads from the return
// address. So dlsym must end in a jump, however this file is compiled.
#if __has_attribute(musttail)
#define ENDS_IN_JUMP
#define JUMP __attribute__((musttail)) return
#else
#define ENDS_IN_JUMP __attribute__((optimize("O2"), no_profile_instrument_function))
#define JUMP return
#endif

// A sanitizer calls this while it starts, when the C library's string functions do not work yet.
EXPORTED ENDS_IN_JUMP void *dlsym(void *library, const char *name) {
  bool in_one_library = library != RTLD_NEXT && library != RTLD_DEFAULT;
  symbol_lookup *lookup = in_one_library ? find_and_replace : real_dlsym();
  JUMP lookup(library, name);
}

static hook *find_hook_by_address(const void *function) {
  for (hook **each = first_hook; each < end_of_hooks; each++)
    if (function == find_real(&(*each)->real, (*each)->name)) return *each;
  return NULL;
}

static hook *find_hook_by_name(const char *name) {
  for (hook **each = first_hook; each < end_of_hooks; each++)
    if (!strcmp(name, (*each)->name)) return *each; // NOLINT(*NullDereference): none is NULL
  return NULL;
}

// The runtime asks by name and version, and gets one of the driver's exported functions. Behind a
// forwarding driver that is another library's, so only its own name says which it is.
static hook *find_hook(void *function) {
  hook *found = find_hook_by_address(function);
  Dl_info symbol;
  if (found || !dladdr(function, &symbol) || symbol.dli_saddr != function) return found;
  found = find_hook_by_name(symbol.dli_sname);
  if (found && !find_in_loaded_driver(found->name)) found->real = function;
  return found;
}

static CUresult on_lookup(driver_call *call) {
  CUresult status = forward(call);
  void **function = ARGUMENT(call, 1, void **);
  if (status || !*function) return status;
  const hook *found = find_hook(*function);
  if (found)
    *function = found->entry;
  else if (!strcmp(ARGUMENT(call, 0, const char *), "cuLaunchKernel"))
    run_mailbox->process.launches_unseen = true;
  return status;
}

HOOK(cuGetProcAddress, on_lookup, 0)
HOOK(cuGetProcAddress_v2, on_lookup, 0)
