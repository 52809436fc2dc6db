#pragma once
#include "tool/cli/options.h"

// Runs the program, reports what its processes find, and returns the exit status.
int supervise(const options *chosen);
