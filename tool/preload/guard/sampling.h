// Chooses which allocations get a guard, so that a loop's cost grows only with the logarithm of its
// length. The choice is the same in every run.
#pragma once
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

enum { ALWAYS_GUARDED = 16 };

// What one call stack has allocated so far. It starts as zeros.
typedef struct {
  atomic_uint_least64_t allocations, size_changes;
  atomic_size_t latest_size;
} allocation_site;

typedef enum { NOT_SAMPLED, SAMPLED, AMONG_THE_FIRST } sampling_choice;

sampling_choice sample_allocation(allocation_site *site, size_t size);
