// The driver writes its core dump into a pipe, and the GPU stays halted until that is drained. Just
// then the progress marks say exactly which launches were running. Afterwards they run on.
#pragma once
#include "tool/preload/records/progress.h"
#include "tool/symbols/dump.h"

#include <limits.h>

// Makes the pipe, and returns false if it cannot, or if the driver would not write to it.
bool open_dump_pipe(void);

// Waits for a dump, notes the running launches, and copies the dump to its file.
void receive_dump(void);

// Says that the next dump is not a fault's, but one that this process asks for as it dies.
void claim_dump(void);
bool is_dump_claimed(void);

// Takes that back, once the dump has been written and shows a fault after all.
void disclaim_dump(void);

bool dump_begun(void);
bool dump_written(void);
void dump_path(char path[PATH_MAX]);

// What the dump says of the fault. It is NULL until it is written, and if it cannot be read.
const dump_facts *received_dump(void);

// Gives the launches that were running when the dump began, and returns how many.
int launches_at_dump(launch *const **running);
