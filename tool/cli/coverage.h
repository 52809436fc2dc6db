// A run that could not be watched must not look like one that passed.
#pragma once
#include "tool/cli/run_folder.h"

// Prints a note if some or all of a run in which nothing was found went unchecked. Returns false if
// that is because there is no driver.
bool note_coverage(const process_mailbox *seen);

// Prints a note if the calls of a run came from more places than could be kept.
void note_lost_places(const process_mailbox *seen);

// Prints a note if a process that uses CUDA is still running after the program has ended.
void note_survivor(const run_folder *folder);
