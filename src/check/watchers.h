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

// The driver forgets a buffer's size when it is freed. This gives 0 if no launch can be using it.
CUCHECK__API size_t cucheck__size_before_free(const void *buffer) CUCHECK__SYMBOL(size_before_free);
CUCHECK__API cudaError_t cucheck__saw_free(const void *buffer, size_t size, cudaError_t status)
    CUCHECK__SYMBOL(saw_free);
CUCHECK__API cudaError_t cucheck__saw_free_async(const void *buffer, size_t size,
                                                 cudaError_t status)
    CUCHECK__SYMBOL(saw_free_async);

// For a call of which only a failure matters.
CUCHECK__API cudaError_t cucheck__saw_call(const char *call, cudaError_t status)
    CUCHECK__SYMBOL(saw_call);

// This one comes before a <<<>>> launch.
CUCHECK__API void cucheck__saw_configuration(const cucheck__shape *shape, cudaStream_t stream)
    CUCHECK__SYMBOL(saw_configuration);
