// This check fails with a GPU or without one.
#include <cucheck.h>

void choose_device(void) { CHECK(cudaSetDevice(-1)); }
