// What a watched call tells cucheck once it has returned. Each of these gives back `status`.
#pragma once
#include "src/model/calls.h"

CUCHECK__API cudaError_t cucheck__saw_launch(const cucheck__launch_call *call, cudaError_t status)
    CUCHECK__SYMBOL(saw_launch);
CUCHECK__API cudaError_t cucheck__saw_graph_launch(cudaStream_t stream, cudaError_t status)
    CUCHECK__SYMBOL(saw_graph_launch);
CUCHECK__API cudaError_t cucheck__saw_last_error(cudaError_t status)
    CUCHECK__SYMBOL(saw_last_error);

// A wait takes a mark before it begins, since other threads may launch while it lasts.
CUCHECK__API unsigned long long cucheck__mark(void) CUCHECK__SYMBOL(mark);

// A `stream` of NULL stands for the whole device.
CUCHECK__API cudaError_t cucheck__saw_wait(const char *call, unsigned long long mark,
                                           cudaStream_t stream, cudaError_t status)
    CUCHECK__SYMBOL(saw_wait);
CUCHECK__API cudaError_t cucheck__saw_copy(const char *call, unsigned long long mark,
                                           cudaStream_t stream, const cucheck__copy_call *copy,
                                           cudaError_t status) CUCHECK__SYMBOL(saw_copy);
CUCHECK__API cudaError_t cucheck__saw_event_record(unsigned long long mark, cudaEvent_t event,
                                                   cudaStream_t stream, cudaError_t status)
    CUCHECK__SYMBOL(saw_event_record);
CUCHECK__API cudaError_t cucheck__saw_event_wait(const char *call, cudaEvent_t event,
                                                 cudaError_t status)
    CUCHECK__SYMBOL(saw_event_wait);
CUCHECK__API cudaError_t cucheck__saw_free(const void *buffer, cudaError_t status)
    CUCHECK__SYMBOL(saw_free);
CUCHECK__API cudaError_t cucheck__saw_free_async(const void *buffer, cudaError_t status)
    CUCHECK__SYMBOL(saw_free_async);
