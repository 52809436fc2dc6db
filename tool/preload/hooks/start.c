// How a program starts the driver.
#include "tool/preload/hooks/hook.h"
#include "tool/preload/incident/incidents.h"
#include "tool/preload/incident/start.h"

static CUresult on_init(driver_call *call) {
  CUresult status = forward(call);
  record_start(status);
  if (!status) listen_to_driver_log();
  return status;
}

HOOK(cuInit, on_init, 0)
