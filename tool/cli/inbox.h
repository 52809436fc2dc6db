// Takes incidents from the mailbox when they are due, and reports them.
#pragma once
#include "tool/cli/run_folder.h"

typedef struct {
  const options *chosen;
  run_folder *folder;
  struct {
    unsigned long long ticket;
    int polls;
  } seen[SLOT_COUNT];
  incident *doubtful; // the latest from a process that has ended
  bool found, dumped, announced_dump;
} inbox;

void read_inbox(inbox *mail); // about ten times a second

// Reports what is left, and returns whether the run found anything.
bool close_inbox(inbox *mail, bool program_failed);
