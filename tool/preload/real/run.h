// The run of the cucheck command that this process belongs to.
#pragma once
#include "tool/protocol/mailbox.h"

#include <limits.h>

extern mailbox *run_mailbox; // It is set before any hook's handler runs.
extern const char *run_folder;

// The path of one of this process's own files.
void path_in_run_folder(char path[PATH_MAX], const char *prefix);

bool attach(void); // Returns false outside the cucheck command.
