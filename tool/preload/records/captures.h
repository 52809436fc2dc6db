// The stream captures that are under way, and the latest that have ended.
#pragma once
#include "tool/preload/real/call.h"
#include "tool/preload/records/stacks.h"

void record_capture(CUstream stream, CUstreamCaptureMode mode, stack_id began_at);
void record_end_of_capture(CUstream stream);

bool is_any_capture_under_way(void);

// Whether a call that returns this status has run into a capture.
bool concerns_capture(int status);

// Gives the incident of a failed call the capture that the call most likely ran into, if any.
void export_capture(incident *into, const driver_call *call);
