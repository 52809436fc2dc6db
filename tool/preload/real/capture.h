// Staying out of the way of the program's graph captures.
#pragma once
#include <cuda.h>
#include <stdbool.h>

bool is_capturing(CUstream stream);
CUgraphNode last_captured_node(CUstream stream); // It is NULL unless there is just one.

// Lets this thread make calls that would otherwise break a capture under way elsewhere.
CUstreamCaptureMode relax_capture(void);
void restore_capture(CUstreamCaptureMode mode);
