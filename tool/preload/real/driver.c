#include "tool/preload/real/driver.h"
#include "tool/preload/real/loader.h"

static driver_lookup *look_up = find_in_loaded_driver;

void set_real_driver(driver_lookup *lookup) { look_up = lookup; }

static CUresult unsupported(void) { return CUDA_ERROR_NOT_SUPPORTED; }

void *find_real(_Atomic(void *) *cache, const char *name) {
  void *function = atomic_load_explicit(cache, memory_order_relaxed);
  if (function) return function;
  function = look_up(name);
  if (!function) function = (void *)unsupported;
  *cache = function;
  return function;
}
