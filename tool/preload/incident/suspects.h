// Chooses which of the running launches, and which kernels of their graphs, go into an incident.
// With a `kernel_name`, only those that may be of that kernel count. It may be NULL.
#pragma once
#include "tool/preload/records/launches.h"

int count_suspects(launch *const *running, int count, const char *kernel_name);
void export_suspects(incident *into, launch *const *running, int count, const char *kernel_name);

// Whether one of them was made by a call that has been reported already.
bool is_any_accused(launch *const *running, int count, const char *kernel_name);
