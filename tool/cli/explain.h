// `cucheck explain`.
#pragma once

// Explains the status in those words, or in standard input, and returns the exit status.
int explain(int count, char **words);
