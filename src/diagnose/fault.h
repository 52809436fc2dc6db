// Explains a fault: whose it is, and which launches may have been running.
#pragma once
#include "src/base/expression.h"
#include "src/diagnose/pointer.h"
#include "src/diagnose/shape.h"
#include "src/diagnose/state.h"
#include "src/model/facts.h"

// Gives "a.cu:9: scale<<<4, 256>>>", with as much of that as is known.
CUCHECK__COLD void cucheck__append_launch(cucheck_finding *finding, const cucheck__launch *launch) {
  const cucheck__kept_site *site = launch->site;
  const char *name = launch->kernel->name;
  if (site) {
    const char *relation = "";
    if (*name && !cucheck__is_launch(site->text)) relation = "within ";
    if (launch->precedes_site) relation = "before ";
    CUCHECK__APPEND(finding->text, "%s%s:%d: ", relation, site->file, site->line);
  }
  cucheck__phrase shape = cucheck__describe_shape(*name ? name : "a kernel", &launch->shape);
  if (*name)
    CUCHECK__APPEND(finding->text, "%s", shape.text);
  else if (site && !launch->precedes_site)
    CUCHECK__APPEND(finding->text, "%.200s", site->text);
  else if (launch->is_graph)
    CUCHECK__APPEND(finding->text, "a graph launch");
  else
    CUCHECK__APPEND(finding->text, "%s, defined in a file that is not watched", shape.text);
  if (launch->is_captured) CUCHECK__APPEND(finding->text, ", as captured into some graph");
}

// Gives ", argument 2 (gain) is NULL", with the parameter's type if its text is not known.
CUCHECK__COLD void cucheck__append_argument(cucheck_finding *finding,
                                            const cucheck__suspect *suspect, int index) {
  const cucheck__launch *launch = &suspect->launch;
  const cucheck__kernel *kernel = launch->kernel;
  const cucheck__pointer *pointer = &suspect->pointers[index];
  int position = kernel->positions[index];
  const char *check = launch->site ? launch->site->text : "";
  cucheck__words text = cucheck__kernel_argument_text(check, position, kernel->parameter_count);
  const char *name = *text.text ? text.text : kernel->types[index];
  const char *tense = cucheck__may_have_changed(pointer->place) ? "is now" : "is";
  cucheck__phrase place = cucheck__describe_pointer(pointer, launch->device);

  CUCHECK__APPEND(finding->text, ", argument %d", position + 1);
  if (*name) CUCHECK__APPEND(finding->text, " (%s)", name);
  CUCHECK__APPEND(finding->text, " %s %s", tense, place.text);
}

CUCHECK__COLD void cucheck__explain_suspect(cucheck_report *report,
                                            const cucheck__suspect *suspect) {
  cucheck_finding finding = {CUCHECK_SUSPECT, CUCHECK__ID(launch), {0}};
  if (suspect->evidence) finding.id = CUCHECK__ID(suspicious_launch);
  cucheck__append_launch(&finding, &suspect->launch);
  for (int i = 0; i < suspect->launch.kernel->pointer_count; i++) {
    cucheck__place place = suspect->pointers[i].place;
    int is_outweighed = place == CUCHECK__AT_END && suspect->evidence > place;
    if (place != CUCHECK__REACHABLE && !is_outweighed)
      cucheck__append_argument(&finding, suspect, i);
  }
  cucheck__say(report, finding.kind, finding.id, "%s", finding.text);
}

CUCHECK__COLD int cucheck__is_reports_own_launch(const cucheck_report *report,
                                                 const cucheck__launch *launch) {
  const cucheck__kept_site *site = launch->site;
  return site && site->line == report->line && strcmp(site->text, report->expression) == 0 &&
         cucheck__is_launch(site->text);
}

CUCHECK__COLD void cucheck__explain_history(cucheck_report *report, const cucheck__facts *facts) {
  for (int i = 0; i < facts->suspect_count; i++) {
    const cucheck__suspect *suspect = &facts->suspects[i];
    int is_the_cause =
        facts->clean_before && cucheck__is_reports_own_launch(report, &suspect->launch);
    if (suspect->evidence || !is_the_cause) cucheck__explain_suspect(report, suspect);
  }
  if (facts->other_launches)
    CUCHECK__SAY(report, SUSPECT, more_launches, "%llu more launch%s", facts->other_launches,
                 facts->other_launches == 1 ? "" : "es");
  if (facts->history_is_full)
    CUCHECK__SAY(report, SUSPECT, more_launches, "launches of kernels too many to remember");
  if (facts->last_clean.line && facts->clean_before != CUCHECK__DEVICE)
    CUCHECK__SAY(report, NOTE, last_clean, "the last clean wait was at %s:%d",
                 facts->last_clean.file, facts->last_clean.line);
}

// A wrapper or a library may run kernels and wait for them, as may any launch that blocks.
CUCHECK__COLD int cucheck__only_noticed(const cucheck_report *report, const cucheck__facts *facts) {
  const char *check = report->expression;
  if (facts->moment == CUCHECK__WAIT_AFTER) return 0;
  if (facts->moment != CUCHECK__IN_CALL && facts->moment != CUCHECK__IN_LAUNCH) return 1;
  cucheck__words callee = cucheck__callee(check);
  int only_queues = cucheck__is_launch(check) || cucheck__only_queues_kernels(callee.text);
  return only_queues ? !facts->launches_block : cucheck__runs_no_kernel(callee.text);
}

CUCHECK__COLD void cucheck__explain_whose(cucheck_report *report, const cucheck__facts *facts) {
  int device_was_clean = facts->clean_before == CUCHECK__DEVICE;
  if (facts->clean_before)
    CUCHECK__SAY(
        report, CAUSE, this_work,
        "this check's own work, unless another %s ran a kernel meanwhile: the %s was clean "
        "just before.",
        device_was_clean ? "thread" : "stream", device_was_clean ? "device" : "stream");
  else if (cucheck__only_noticed(report, facts))
    CUCHECK__SAY(report, CAUSE, earlier_kernel, "an earlier kernel. This check only noticed it.");
  else
    CUCHECK__SAY(report, CAUSE, earlier_or_own_kernel,
                 "an earlier kernel, or one that this call ran itself.");
}

CUCHECK__COLD void cucheck__explain_fault(cucheck_report *report, const cucheck__facts *facts) {
  int fault = facts->fault;
  if (fault != cucheck__runtime_code(report))
    CUCHECK__SAY(report, CAUSE, hidden_fault, "CUDA itself has failed with %s (%d): %s",
                 cucheck_cuda_name(fault), fault, cucheck_cuda_text(fault));
  if (!cucheck__is_kernel_fault(fault)) return;

  cucheck__explain_whose(report, facts);
  if (facts->explained_at.line) {
    CUCHECK__SAY(report, NOTE, explained_earlier, "the report from %s:%d explains this fault",
                 facts->explained_at.file, facts->explained_at.line);
    return;
  }
  cucheck__explain_history(report, facts);
  if (fault == cudaErrorAssert)
    CUCHECK__SAY(report, NOTE, see_message, "the assert printed its line on stderr");
  else if (fault == cudaErrorLaunchFailure)
    CUCHECK__SAY(report, NOTE, see_message,
                 "if CUCHECK_ASSERT or CUCHECK_INDEX stopped it, their message is on stdout");
  else
    cucheck__suggest_command(report, facts->program, facts->has_arguments,
                             "gives the launch and the line of device code");
}
