// A launch's buffers: which one a faulting address has left, and how long they are.
#pragma once
#include "tool/diagnose/arguments.h"

// The buffer that an address has strayed from, or the freed one that holds it.
typedef struct {
  const memory_facts *memory; // It is NULL if there is none, or if the address is good.
  const argument *argument;   // It is NULL unless just one argument leads there.
} misused_buffer;

// `launch` may be NULL. The incident's allocations near the faulting warp's registers count too.
misused_buffer find_misused_buffer(const incident *fault, const parsed_launch *launch,
                                   uint64_t address);

void explain_misused_buffer(cucheck_report *report, incident_view *view,
                            const parsed_launch *launch, misused_buffer buffer, uint64_t address);

// For when the address is not known.
void explain_buffer_lengths(cucheck_report *report, incident_view *view,
                            const parsed_launch *launch);
