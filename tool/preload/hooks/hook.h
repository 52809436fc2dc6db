// The preloaded library stands in for the driver's functions that it hooks, and the rest go
// straight to the real driver. A file lists its hooks after their handlers:
//
//   HOOK(cuMemFree_v2, on_free, DEVICE_MEMORY)
//
// The last argument becomes call->hook->variant. HOOK_SYNC also hooks the form of the name with
// _ptds, and HOOK_ASYNC the form with _ptsz, in which stream 0 is the per-thread stream.
#pragma once
#include "tool/preload/real/call.h"

// Each pastes or quotes the name at once, before cuda.h can turn it into a later version's.
#define HOOK(name, ...) DEFINE_HOOK(_##name, #name, __VA_ARGS__, false)
#define HOOK_SYNC(name, ...) \
  DEFINE_HOOK(_##name, #name, __VA_ARGS__, false) \
  DEFINE_HOOK(_##name##_ptds, #name "_ptds", __VA_ARGS__, true)
#define HOOK_ASYNC(name, ...) \
  DEFINE_HOOK(_##name, #name, __VA_ARGS__, false) \
  DEFINE_HOOK(_##name##_ptsz, #name "_ptsz", __VA_ARGS__, true)

// An entry point gets its public name from a label, since cuda.h declares it with its true type.
#define DEFINE_HOOK(id, name, handler, variant, per_thread) \
  EXPORTED CUresult named##id(ANY_PARAMETERS) __asm__(name); \
  static CUresult looked_up##id(ANY_PARAMETERS); \
  static hook hook##id = {name, handler, variant, per_thread, (void *)looked_up##id, NULL}; \
  LIST_HOOK(hook##id); \
  DEFINE_ENTRY(named##id, hook##id, true) \
  static DEFINE_ENTRY(looked_up##id, hook##id, false)

#define DEFINE_ENTRY(function, its_hook, by_name) \
  CUresult function(ANY_PARAMETERS) { \
    driver_call call = {&(its_hook), {a, b, c, d, e, f, g, h, i, j, k, l}, by_name}; \
    return run_hook(&call); \
  }

// The linker gathers the hooks of all files into one table, from first_hook up to end_of_hooks.
#define LIST_HOOK(variable) \
  static hook *listed_##variable __attribute__((used, section("cucheck_hooks"))) = &(variable)
extern hook *first_hook[] __asm__("__start_cucheck_hooks") __attribute__((visibility("hidden")));
extern hook *end_of_hooks[] __asm__("__stop_cucheck_hooks") __attribute__((visibility("hidden")));

CUresult run_hook(driver_call *call);
