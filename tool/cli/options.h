// The command line.
#pragma once
#include "tool/protocol/mailbox.h"

enum {
  EXIT_FOUND = 1,
  EXIT_USAGE = 2,
  EXIT_TIMED_OUT = 124,
  EXIT_CANNOT_CHECK = 125,
  EXIT_CANNOT_RUN = 126,
  EXIT_NO_PROGRAM = 127
};

typedef struct {
  bool dumps; // false under `trace`
  bool leaks;
  bool guard_all;
  guard_side guard;
  size_t alignment;
  double timeout; // in seconds; 0 if there is none
  const char *log_file;
  const char *dump_folder;
  char **program; // and its arguments
} options;

// Reads main's arguments. It exits after --help, --version or a mistake.
options parse_options(int count, char **words);
