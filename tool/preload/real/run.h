// The run of the cucheck command that this process belongs to.
#pragma once
#include "tool/protocol/mailbox.h"

extern mailbox *run_mailbox; // It is set before any hook's handler runs.
extern const char *run_folder;

bool attach(void); // Returns false outside the cucheck command.
