// Reports writes to the bytes beside guarded allocations.
#pragma once
#include "tool/preload/guard/slack.h"
#include "tool/preload/records/allocations.h"

// It does nothing if the slack is intact. `freed_at` is 0 if the allocation is still live.
void report_slack(const allocation *guarded, slack_state slack, stack_id freed_at);

void check_slack_in(CUcontext owner); // It must be current, and idle.
