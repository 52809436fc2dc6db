// Calls of which only the status matters.
#include "tool/preload/hooks/hook.h"
#include "tool/preload/incident/incidents.h"

HOOK(cuCtxSetLimit, watch, 0)
HOOK(cuStreamCreate, watch, 0)
HOOK(cuStreamCreateWithPriority, watch, 0)
HOOK(cuEventCreate, watch, 0)
HOOK(cuEventDestroy_v2, watch, 0)
HOOK_ASYNC(cuEventRecord, watch, 0)
HOOK_ASYNC(cuEventRecordWithFlags, watch, 0)
HOOK(cuFuncSetAttribute, watch, 0)
HOOK(cuKernelSetAttribute, watch, 0)
HOOK_ASYNC(cuStreamIsCapturing, watch_for_fault, 0)
HOOK(cuCtxGetLimit, watch_for_fault, 0)
HOOK(cuFuncGetAttribute, watch_for_fault, 0)
HOOK(cuModuleLoadData, watch_for_fault, 0)
HOOK(cuModuleGetFunction, watch_for_fault, 0)
HOOK(cuKernelGetFunction, watch_for_fault, 0)
