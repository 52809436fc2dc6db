// Which launch faulted.
#include "tool/diagnose/findings.h"
#include "src/diagnose/state.h"

enum { MOST_SUSPECTS = 4 };

// A graph launch weighs what its most suspicious kernel does.
static int weigh_launch(const incident *posted, int index) {
  int weight = weigh_arguments(&posted->launches[index]);
  for (int i = index + 1; i < posted->launch_count && posted->launches[i].kind == GRAPH_KERNEL; i++)
    if (weigh_arguments(&posted->launches[i]) > weight)
      weight = weigh_arguments(&posted->launches[i]);
  return weight;
}

// Fills `order` with the launches, the most suspicious first, and returns how many there are.
static int rank_launches(const incident *posted, int *order) {
  int weights[MOST_LAUNCHES], count = 0;
  for (int i = 0; i < posted->launch_count; i++) {
    if (posted->launches[i].kind == GRAPH_KERNEL) continue;
    int at = count++;
    weights[i] = weigh_launch(posted, i);
    for (; at && weights[order[at - 1]] < weights[i]; at--)
      order[at] = order[at - 1];
    order[at] = i;
  }
  return count;
}

static wording launched_by(incident_view *view, const launch_facts *launch) {
  const char *call = stack_of(view, launch->stack)->call;
  wording words = {""};
  // Only the library is named: its entry point may have jumped to another.
  if (*call && !strstr(call, "cuda"))
    CUCHECK__APPEND(words.text, ", launched by %.*s",
                    (int)strcspn(call, "ABCDEFGHIJKLMNOPQRSTUVWXYZ."), call);
  return words;
}

static const char *among(const launch_facts *launch) {
  return launch->alike ? ", or another from that line" : "";
}

static void explain_graph_kernels(cucheck_report *report, incident_view *view, int graph) {
  const incident *posted = view->incident;
  int strongest = weigh_launch(posted, graph);
  for (int i = graph + 1, shown = 0;
       i < posted->launch_count && posted->launches[i].kind == GRAPH_KERNEL; i++) {
    const launch_facts *kernel = &posted->launches[i];
    if (weigh_arguments(kernel) < strongest || shown++ >= MOST_SUSPECTS) continue;
    cucheck__say(report, CUCHECK_SUSPECT, "graph_kernel", "%s: %s%s, as captured into that graph",
                 describe_place(view, kernel->stack).text, describe_launch(kernel).text,
                 among(kernel));
    explain_arguments(report, view, kernel, true);
  }
}

static void explain_launches(cucheck_report *report, incident_view *view, const int *order,
                             int count, bool kernel_known) {
  const incident *posted = view->incident;
  bool certain = count == 1 && !posted->launches[order[0]].alike &&
                 (kernel_known || !posted->progress_incomplete);
  const char *evidence =
      count && weigh_launch(posted, order[0]) ? "; the first below has evidence against it" : "";
  if (!kernel_known && count && posted->progress_incomplete)
    cucheck__say(report, CUCHECK_CAUSE, "several_launches", "one of the recent launches%s",
                 evidence);
  else if (!kernel_known && count > 1)
    cucheck__say(report, CUCHECK_CAUSE, "several_launches",
                 "one of the launches in flight on %d streams%s", count + posted->launches_left_out,
                 evidence);
  for (int i = 0; i < count && i < MOST_SUSPECTS; i++) {
    const launch_facts *launch = &posted->launches[order[i]];
    if (certain && !kernel_known)
      cucheck__say(report, CUCHECK_CAUSE, "faulting_launch", "the fault is in %s%s",
                   describe_launch(launch).text, launched_by(view, launch).text);
    else
      cucheck__say(report, certain ? CUCHECK_CAUSE : CUCHECK_SUSPECT,
                   certain ? "faulting_launch" : "launch", "%s%s: %s%s%s",
                   certain ? "the launch at " : "", describe_place(view, launch->stack).text,
                   describe_launch(launch).text, launched_by(view, launch).text, among(launch));
    explain_arguments(report, view, launch, count > 1);
    if (launch->kind == GRAPH_LAUNCH) explain_graph_kernels(report, view, order[i]);
  }
}

void explain_fault(cucheck_report *report, incident_view *view) {
  const incident *posted = view->incident;
  const device_fault *fault = view->device_fault;
  int order[MOST_LAUNCHES], status = posted->status ? posted->status : cudaErrorLaunchFailure;
  int count = cucheck__is_kernel_fault(status) ? rank_launches(posted, order) : 0;
  bool from_dump = fault && !fault->problem;
  stack_index host_line = count ? posted->launches[order[0]].stack : posted->stack;
  begin_at(report, view, from_dump && has_device_line(fault) ? 0 : host_line, status);
  if (from_dump) explain_device_code(report, view, NULL, NULL);
  explain_launches(report, view, order, count, from_dump);
  if (!count && !from_dump && cucheck__is_kernel_fault(status))
    cucheck__say(report, CUCHECK_CAUSE, "unseen_work",
                 "work that cucheck did not see launched. This call only noticed it.");
  if (fault && fault->problem) cucheck__say(report, CUCHECK_NOTE, "no_dump", "%s", fault->problem);
  explain_state(report, view, CUCHECK_LOST);
  if (!fault && cucheck__is_kernel_fault(status) && status != cudaErrorAssert)
    cucheck__suggest_command(report, view->program, view->has_arguments,
                             "gives the line of device code");
}
