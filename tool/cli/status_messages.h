// Finds statuses by their messages: those of cudaGetErrorString, which most checks print, cucheck's
// own, and those of other programs.
#pragma once
#include "tool/cli/readings.h"
#include "tool/cli/status_clues.h"

const char *runtime_message(int code); // It is empty for a status that is newer than the toolkit.

void find_messages(const word_list *text, library_set mentioned, readings *found);
