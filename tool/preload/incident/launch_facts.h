// Puts a launch into an incident.
#pragma once
#include "tool/preload/records/launches.h"

// Its arguments are described as they were when launch number `as_of` was made, for the device of
// the current context. It returns NULL if the incident is full.
launch_facts *export_launch(incident *into, const launch *source, uint64_t as_of);
