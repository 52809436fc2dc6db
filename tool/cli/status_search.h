// Finds the status that a text speaks of, whether it was typed or pasted from a log.
#pragma once
#include "tool/cli/readings.h"
#include "tool/cli/words.h"

readings find_statuses(const word_list *text);
