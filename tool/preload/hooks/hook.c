#include "tool/preload/hooks/hook.h"
#include "tool/preload/incident/late_fault.h"

CUresult run_hook(driver_call *call) {
  return attach() ? run_handler(call) : forward(call);
}
