// Calls that wait for the GPU, ask how far it has got, or order its work.
#include "tool/preload/hooks/hook.h"
#include "tool/preload/incident/incidents.h"

HOOK(cuCtxSynchronize, watch, 0)
HOOK(cuCtxSynchronize_v2, watch, 0)
HOOK(cuStreamDestroy_v2, watch, 0)
HOOK_ASYNC(cuStreamSynchronize, watch, 0)
HOOK_ASYNC(cuStreamWaitEvent, watch, 0)
HOOK_ASYNC(cuLaunchHostFunc, watch, 0)
HOOK(cuEventSynchronize, watch, 0)
HOOK(cuEventElapsedTime, watch, 0)
HOOK(cuEventElapsedTime_v2, watch, 0)
HOOK_ASYNC(cuStreamQuery, watch_for_fault, 0)
HOOK(cuEventQuery, watch_for_fault, 0)
