// Which libraries a text speaks of, and which of its numbers could be statuses.
#pragma once
#include "src/model/status.h"
#include "tool/cli/words.h"

typedef unsigned library_set; // It has the bit 1 << library for each cucheck_library.
enum { RUNTIME = 1U << CUCHECK_CUDA, DRIVER = 1U << CUCHECK_DRIVER };

library_set libraries_mentioned(const word_list *text);
library_set libraries_on_line(const word_list *text, int at); // It is the line of word `at`.
bool speaks_of_cuda(const word_list *text);                   // A mere "GPU" counts.

// Whether the words just before the number at `at` are as in "CUDA error" or "cudaFree returned".
bool is_called_cudas(const word_list *text, int at);

// How many words at the start only introduce a status, as "CUDA error" and "cublas" do.
int introduction_length(const word_list *text);

// Whether word `at` is a number that the words around it mark as a status, and not as a line, a
// device or a size.
bool is_status_number(const word_list *text, int at, long *number);
