// Turns the incidents of a run into reports and notes.
#pragma once
#include "tool/cli/run_folder.h"
#include "tool/cli/slots.h"
#include "tool/cli/tallies.h"

typedef struct {
  const options *chosen;
  run_folder *folder;
  slot_reader slots;
  const incident *held;      // The latest that is shown only if the program fails.
  const incident *uncleared; // A tolerated failure that the program may have found again.
  tallies counts;
  bool found, announced_dump;
} inbox;

void read_inbox(inbox *mail); // Call it about ten times a second.

// Reports what is left, and returns whether the run found anything.
bool close_inbox(inbox *mail, bool program_failed);
