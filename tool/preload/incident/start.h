// What is set up when the program begins to use CUDA, and each of its contexts.
#pragma once
#include "tool/preload/records/contexts.h"

void record_start(CUresult status); // It takes the status of cuInit.

// The current context, or NULL. A hook that gives it work or memory gets it from here.
context *watch_current_context(void);
