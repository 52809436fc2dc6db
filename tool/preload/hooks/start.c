// How a program starts the driver.
#include "tool/preload/hooks/culprits.h"
#include "tool/preload/hooks/hook.h"
#include "tool/preload/incident/crashes.h"
#include "tool/preload/incident/incidents.h"
#include "tool/preload/incident/interruptions.h"
#include "tool/preload/incident/start.h"

static CUresult on_init(driver_call *call) {
  CUresult status = forward(call);
  record_start(status);
  if (status) return status;
  listen_to_driver_log();
  watch_for_interruptions();
  watch_for_crashes(find_culprit);
  return status;
}

HOOK(cuInit, on_init, 0)
