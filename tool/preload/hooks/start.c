// How a program starts the driver and finds its functions.
#include "tool/preload/hooks/hook.h"
#include "tool/preload/incident/incidents.h"

static CUresult on_init(driver_call *call) {
  CUresult status = forward(call);
  if (!status) listen_to_driver_log();
  return status;
}

// The runtime asks for each function by name and version. The answer is always one of the driver's
// exported functions, so its address says which.
static CUresult on_lookup(driver_call *call) {
  CUresult status = forward(call);
  void **found = ARGUMENT(call, 1, void **);
  for (hook **each = first_hook; !status && each < end_of_hooks; each++)
    if (*found == find_real(&(*each)->real, (*each)->name)) {
      *found = (*each)->entry;
      break;
    }
  return status;
}

HOOK(cuGetProcAddress, on_lookup, 0)
HOOK(cuGetProcAddress_v2, on_lookup, 0)
HOOK(cuInit, on_init, 0)
