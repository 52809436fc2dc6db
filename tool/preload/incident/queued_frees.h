// A guarded allocation that is freed in a stream's order stays mapped until the stream gets there.
#pragma once
#include "tool/preload/records/allocations.h"

// It does not wait. If it fails, the allocation stays.
CUresult queue_guarded_free(const allocation *guarded, free_facts how);

// Examines and unmaps those that their streams have reached.
void finish_queued_frees(void);
