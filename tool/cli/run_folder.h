// The private folder of one run: the mailbox, the links through which the stand-in is loaded, and
// any dumps.
#pragma once
#include "tool/cli/options.h"

#include <limits.h>

typedef struct {
  char path[PATH_MAX / 2];
  mailbox *box;
} run_folder;

run_folder *
open_run_folder(const options *chosen); // gives up if something is missing; removed at exit
void remove_run_folder(void);

// Sets the environment of the process that is about to become the program.
void enter_run_folder(const options *chosen);
