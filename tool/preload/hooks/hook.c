#include "tool/preload/hooks/hook.h"

CUresult run_hook(driver_call *call) {
  return attach() ? call->hook->handler(call) : forward(call);
}
