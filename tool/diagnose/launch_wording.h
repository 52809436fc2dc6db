// Words for a launch.
#pragma once
#include "tool/diagnose/arguments.h"

// As in "scale<<<64, 256>>>(0x7f00, NULL)", or "a kernel of cuFFT".
wording describe_launch(incident_view *view, const launch_facts *launch);
wording describe_parsed_launch(const parsed_launch *launch);

typedef struct {
  char text[2 * sizeof(wording)];
} long_wording;

// The same, and then ", at FILE:LINE" with its callers.
long_wording describe_placed_launch(incident_view *view, const parsed_launch *launch);
