// Reports writes to the bytes beside guarded allocations.
#pragma once
#include "tool/preload/records/allocations.h"

void check_slack(const allocation *guarded, stack_id freed_at);
void check_slack_in(CUcontext owner);
