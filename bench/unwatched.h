// The baselines, in a file that does not include cucheck.h.
#pragma once
#include <cuda_runtime_api.h>

void launch_without_header(void *first, void *second, void *third, cudaStream_t stream = nullptr);
void wait_without_header();
