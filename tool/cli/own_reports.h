// Recognises the command's own reports of mistakes for which CUDA has no status.
#pragma once
#include "tool/cli/words.h"

// Explains each kind that the text holds, on standard output. Returns whether it holds any.
bool explain_own_reports(const word_list *text);
