// The private folder of one run, which holds the mailbox and any dumps.
#pragma once
#include "tool/cli/options.h"

#include <limits.h>

typedef struct {
  char path[PATH_MAX / 2];
  int mailbox_file;
  mailbox *box;
} run_folder;

// It gives up if something is missing. The folder is removed at exit.
run_folder *open_run_folder(const options *chosen);
void remove_run_folder(void);

// Sets the environment of the process that is about to become the program.
void enter_run_folder(const options *chosen);
