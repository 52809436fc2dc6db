#include "tool/preload/hooks/hook.h"
#include "tool/preload/incident/late_fault.h"

CUresult run_hook(driver_call *call) {
  if (!attach()) return forward(call);
  const driver_call *outer = current_call;
  current_call = call;
  CUresult status = run_handler(call);
  current_call = outer;
  return status;
}
