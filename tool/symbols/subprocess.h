#pragma once

// Runs a tool from the PATH, without a shell. Returns its output, which the caller frees, or NULL
// if it failed or was silent for 30 seconds.
char *output_of(const char *const *words);
