// Misuses of memory that no call refused.
#include "tool/diagnose/findings.h"

static void explain_slack(cucheck_report *report, incident_view *view) {
  const incident *posted = view->incident;
  const memory_facts *memory = &posted->memory.allocation;
  bool after = posted->memory.first_changed >= 0;
  begin_at(report, view, memory->allocated_at, 0);
  report->name = after ? "overrun" : "underrun";
  report->message = after ? "something wrote past the end of this allocation"
                          : "something wrote before the start of this allocation";
  report->device = posted->device;
  cucheck__say(report, CUCHECK_CAUSE, "slack_written",
               "the allocation holds %s, and bytes %lld to %lld were written",
               cucheck__bytes(memory->pointer.size).text, posted->memory.first_changed,
               posted->memory.last_changed);
  if (posted->stack)
    cucheck__say(report, CUCHECK_NOTE, "found_at_free", "found when it was freed, at %s",
                 describe_place(view, posted->stack).text);
  size_t size = memory->pointer.size,
         exact = size & -size; // the largest alignment that leaves no slack
  if (!after)
    cucheck__say(report, CUCHECK_NEXT, "guard_start",
                 "`cucheck line --guard start` makes that write fault at its line");
  else
    cucheck__say(report, CUCHECK_NEXT, "tighten",
                 "`cucheck line --guard end --align %zu` makes that write fault at its line",
                 exact < 16 ? exact : 16);
}

void explain_memory_finding(cucheck_report *report, incident_view *view) {
  if (view->incident->memory.kind == SLACK_WRITTEN) explain_slack(report, view);
}
