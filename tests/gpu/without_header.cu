// This file does not include cucheck.h.
__global__ void culprit_elsewhere(float *p, size_t i) { p[i] = 1; }
