// Finds statuses by their names.
#pragma once
#include "tool/cli/readings.h"
#include "tool/cli/status_clues.h"

void find_names(const word_list *text, readings *found);

// Names that are spelt as separate words or without their start, and a typed part of a message.
void find_loose_names(const word_list *text, library_set mentioned, readings *found);

// Appends the few names that are nearest to a misspelt one, if any is near.
void list_nearest_names(const word_list *text, char *list, size_t size);
