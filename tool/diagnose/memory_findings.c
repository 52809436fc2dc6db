// Misuses of memory that no call refused.
#include "tool/diagnose/findings.h"
#include "tool/diagnose/launch_wording.h"
#include "tool/diagnose/memory_ids.h"
#include "tool/diagnose/types.h"
#include "tool/diagnose/usage_findings.h"
#include "tool/diagnose/messages.h"

// The type is empty unless the kernel's name gives one for each parameter.
static cucheck__words parameter_type(const launch_facts *launch, int index) {
  static cucheck__signature named;
  cucheck__words type = {""};
  demangle(launch->kernel, &named);
  if (named.parameter_count == launch->layout.total && index >= 0 && index < MOST_PARAMETERS)
    cucheck__copy(type.text, sizeof type.text, named.parameters[index].type);
  return type;
}

// Finds a parameter that points into the allocation, preferring one that can be written through.
// Returns -1 if the pointer is inside a struct.
static int find_parameter(const launch_facts *launch, const cucheck__pointer *buffer) {
  int found = -1;
  for (int i = 0; i < launch->layout.count; i++) {
    if (!may_be_pointer(&launch->layout, i)) continue;
    if (launch->words[launch->layout.offset[i] / 8] - buffer->base >= buffer->size) continue;
    if (!element_of(parameter_type(launch, i).text).is_const) return i;
    found = i;
  }
  return found;
}

static unsigned long long count_threads(const cucheck__shape *shape) {
  unsigned long long threads = 1;
  for (int axis = 0; axis < 3; axis++)
    threads *= (unsigned long long)(shape->grid.side[axis] * shape->block.side[axis]);
  return threads;
}

// A kernel is a suspect if it may write the buffer, and has more threads than that has elements.
static void explain_recipient(cucheck_report *report, incident_view *view,
                              const launch_facts *launch) {
  const cucheck__pointer *buffer = &view->incident->memory.allocation.pointer;
  int index = find_parameter(launch, buffer);
  cucheck__words type = parameter_type(launch, index);
  size_t bytes = buffer->size;
  if (index >= 0) bytes -= launch->words[launch->layout.offset[index] / 8] - buffer->base;
  size_t element = element_of(type.text).size;
  unsigned long long threads = count_threads(&launch->shape);
  bool is_suspect = element && threads > bytes / element && !element_of(type.text).is_const;

  wording given = {""};
  if (index < 0) CUCHECK__APPEND(given.text, "inside an argument");
  if (index >= 0) CUCHECK__APPEND(given.text, "as argument %d", index + 1);
  if (*type.text) CUCHECK__APPEND(given.text, " (%s)", type.text);
  cucheck__say(report, is_suspect ? CUCHECK_SUSPECT : CUCHECK_NOTE, CUCHECK__ID(given_to),
               "%s: %s was given it %s, with %llu thread%s for %s",
               describe_calls(view, launch->stack).text, describe_launch(view, launch).text,
               given.text, threads, cucheck__plural(threads),
               describe_length(bytes, type.text).text);
}

static void advise_on_slack(cucheck_report *report, size_t size, bool after) {
  size_t exact = size & -size; // It is the largest alignment that leaves no slack.
  if (after)
    CUCHECK__SAY(report, NEXT, tighten,
                 "with `--guard end --align %zu`, that write faults at its line",
                 exact < 16 ? exact : 16);
  else
    CUCHECK__SAY(report, NEXT, guard_start, "with `--guard start`, that write faults at its line");
}

static void explain_slack(cucheck_report *report, incident_view *view) {
  const incident *posted = view->incident;
  const memory_finding *facts = &posted->memory;
  bool after = facts->first_changed >= 0;
  begin_at(report, view, facts->allocation.allocated_at, 0);
  report->name = after ? "overrun" : "underrun";
  report->message = after ? OVERRUN_MESSAGE : UNDERRUN_MESSAGE;
  report->device = posted->device;
  CUCHECK__SAY(report, CAUSE, slack_written,
               "the allocation holds %s, and bytes %lld to %lld were written",
               cucheck__bytes(facts->allocation.pointer.size).text, facts->first_changed,
               facts->last_changed);
  for (int i = 0; i < posted->launch_count; i++)
    explain_recipient(report, view, &posted->launches[i]);
  if (facts->launches_left_out)
    CUCHECK__SAY(report, NOTE, more_kernels, "%d more launch%s had it too",
                 facts->launches_left_out, facts->launches_left_out == 1 ? "" : "es");
  if (facts->allocation.freed_at)
    CUCHECK__SAY(report, NOTE, found_at_free, "found when it was freed, at %s",
                 describe_calls(view, facts->allocation.freed_at).text);
  advise_on_slack(report, facts->allocation.pointer.size, after);
}

static void explain_freed_argument(cucheck_report *report, incident_view *view) {
  const incident *posted = view->incident;
  begin_at(report, view, posted->stack, 0);
  report->name = "use after free";
  report->message = FREED_ARGUMENT_MESSAGE;
  report->device = posted->device;
  CUCHECK__SAY(report, CAUSE, freed_pool_memory, "argument %d is %s", posted->memory.parameter + 1,
               describe_pointer(view, &posted->memory.allocation, posted->device).text);
  if (posted->launches->kind == GRAPH_KERNEL)
    CUCHECK__SAY(report, NOTE, launch, "the kernel was %s, put into the graph at %s",
                 describe_launch(view, posted->launches).text,
                 describe_calls(view, posted->launches->stack).text);
  else
    CUCHECK__SAY(report, NOTE, launch, "the launch was %s",
                 describe_launch(view, posted->launches).text);
  CUCHECK__SAY(report, NEXT, free_later,
               "call cudaFreeAsync after the last launch that uses the memory");
}

void explain_memory_finding(cucheck_report *report, incident_view *view) {
  switch (view->incident->memory.kind) {
  case SLACK_WRITTEN:
    explain_slack(report, view);
    break;
  case FREED_POOL_ARGUMENT:
    explain_freed_argument(report, view);
    break;
  default:
    explain_leaks(report, view);
  }
}
