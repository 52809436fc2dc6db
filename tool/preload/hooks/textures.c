// Arrays, textures and surfaces.
#include "tool/preload/hooks/hook.h"
#include "tool/preload/incident/incidents.h"

HOOK(cuArrayCreate_v2, watch, 0)
HOOK(cuArray3DCreate_v2, watch, 0)
HOOK(cuTexObjectCreate, watch, 0)
HOOK(cuSurfObjectCreate, watch, 0)
