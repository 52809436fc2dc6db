#pragma once
#include "tool/protocol/mailbox.h"

enum {
  EXIT_FOUND = 1,
  EXIT_USAGE = 2,
  EXIT_CANNOT_CHECK = 125,
  EXIT_CANNOT_RUN = 126,
  EXIT_NO_PROGRAM = 127
};

typedef struct {
  bool dumps; // `line`, as against `trace`
  guard_side guard;
  size_t alignment;
  const char *log_file, *dump_folder;
  char **program; // and its arguments
} options;
