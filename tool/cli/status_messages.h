// Finds statuses by the words of cudaGetErrorString, which most checks print.
#pragma once
#include "tool/cli/readings.h"
#include "tool/cli/words.h"

void find_messages(const word_list *text, readings *found);
