// The start and the end of a stream's capture.
#include "tool/preload/hooks/hook.h"
#include "tool/preload/incident/incidents.h"

HOOK_ASYNC(cuStreamBeginCapture_v2, watch, 0)
HOOK_ASYNC(cuStreamEndCapture, watch, 0)
