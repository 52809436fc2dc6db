// Arrays, textures and surfaces.
#include "tool/preload/hooks/hook.h"
#include "tool/preload/incident/incidents.h"

HOOK(cuTexObjectCreate, watch, 0)
HOOK(cuSurfObjectCreate, watch, 0)
