// An incident with what the command has looked up about it, and the words that all findings share.
#pragma once
#include "tool/symbols/places.h"
#include "tool/symbols/running_threads.h"
#include "tool/symbols/signature.h"
#include "src/report/report.h"

typedef struct device_fault device_fault;

typedef struct {
  const incident *incident;
  const char *program;
  bool has_arguments;
  const device_fault *device_fault; // It is NULL in a run without dumps.
  const running_threads *threads;   // Of a hang. It is NULL without a dump that could be read,
  const char *threads_problem;      // and this says why one could not.
  user_stack stacks[MOST_STACKS];   // Each is looked up when it is first needed.
  bool looked_up[MOST_STACKS];
} incident_view;

typedef struct {
  char text[320];
} wording;

const user_stack *stack_of(incident_view *view, stack_index stack);

// The innermost of those frames.
const source_place *place_of(incident_view *view, stack_index stack);

// "file:line", or without debug information the function and its offset.
wording describe_place(incident_view *view, stack_index stack);

// The same with its callers, since real code goes through wrappers.
wording describe_calls(incident_view *view, stack_index stack);

// Says how to get source lines, if that stack lacks them.
void advise_on_lines(cucheck_report *report, incident_view *view, stack_index stack);

// Starts a report that is headed by the user's line in that stack.
void begin_at(cucheck_report *report, incident_view *view, stack_index stack, int status);

void explain_state(cucheck_report *report, const incident_view *view, cucheck_state state);

// The bytes from where a pointer points to the end of its allocation.
static inline uint64_t room_for(const memory_facts *memory) {
  return memory->pointer.base + memory->pointer.size - memory->pointer.address;
}
