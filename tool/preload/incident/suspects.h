// Chooses which of the running launches, and which kernels of their graphs, go into an incident.
// With a `kernel_name`, only those that may be of that kernel count. It may be NULL.
#pragma once
#include "tool/preload/records/launches.h"

int count_suspects(launch *const *running, int count, const char *kernel_name);
void export_suspects(incident *into, launch *const *running, int count, const char *kernel_name);

// Whether there are some, and each was made by a call that has been reported already.
bool are_all_accused(launch *const *running, int count, const char *kernel_name);
