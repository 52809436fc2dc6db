// Explains a launch or a call that CUDA refused, perhaps before the check that saw the status.
#pragma once
#include "src/base/expression.h"
#include "src/diagnose/shape.h"
#include "src/diagnose/state.h"
#include "src/model/facts.h"

CUCHECK__COLD int cucheck__is_earlier_error(const cucheck__facts *facts) {
  return facts->moment == CUCHECK__LEFT_OVER || facts->moment == CUCHECK__LAST_ERROR;
}

CUCHECK__COLD void cucheck__say_left_over(cucheck_report *report, const cucheck__facts *facts,
                                          const char *what) {
  int was_unchecked = facts->moment == CUCHECK__LEFT_OVER;
  CUCHECK__SAY(report, CAUSE, left_over, "an earlier %s failed%s. This check only noticed it.",
               what, was_unchecked ? " and left its error behind" : "");
}

// Returns how many limits it breaks.
CUCHECK__COLD int cucheck__explain_refused_launch(cucheck_report *report,
                                                  const cucheck__facts *facts) {
  const cucheck__refusal *refusal = &facts->refusal;
  const char *name = refusal->kernel && *refusal->kernel->name ? refusal->kernel->name : "kernel";
  cucheck__phrase launch = cucheck__describe_shape(name, &refusal->shape);
  cucheck__phrase what = {{0}};
  CUCHECK__APPEND(what.text, "launch, %s,", launch.text);
  if (cucheck__is_earlier_error(facts))
    cucheck__say_left_over(report, facts, what.text);
  else if (!cucheck__is_launch(report->expression))
    CUCHECK__SAY(report, CAUSE, refused_launch, "CUDA refused the launch %s", launch.text);
  return refusal->has_limits && cucheck__explain_shape(report, &refusal->shape, &refusal->limits);
}

// Returns whether it is too narrow.
CUCHECK__COLD int cucheck__explain_pitch(cucheck_report *report, const char *name, size_t pitch,
                                         size_t row_bytes) {
  if (pitch >= row_bytes) return 0;
  CUCHECK__SAY(report, CAUSE, narrow_pitch, "%s is %llu bytes, less than the width of %llu bytes",
               name, (unsigned long long)pitch, (unsigned long long)row_bytes);
  CUCHECK__SAY(report, NEXT, pitch_in_bytes,
               "a pitch is the distance from row to row; give it and the width in bytes");
  return 1;
}

// Returns whether the arguments break a rule.
CUCHECK__COLD int cucheck__explain_refused_copy(cucheck_report *report,
                                                const cucheck__facts *facts) {
  const cucheck__copy_call *copy = &facts->refusal.copy;
  size_t size = facts->symbol_size;
  if (!copy->symbol) {
    int broken = cucheck__explain_pitch(report, "dpitch", copy->destination_pitch, copy->row_bytes);
    return broken + cucheck__explain_pitch(report, "spitch", copy->source_pitch, copy->row_bytes);
  }
  if (!size || (copy->offset <= size && copy->row_bytes <= size - copy->offset)) return 0;
  cucheck__words count = cucheck__bytes(copy->row_bytes);
  cucheck__words held = cucheck__bytes(size);
  cucheck__words offset = {{0}};
  if (copy->offset)
    CUCHECK__APPEND(offset.text, " from offset %llu", (unsigned long long)copy->offset);
  CUCHECK__SAY(report, CAUSE, symbol_overrun, "the copy is %s%s, but the device variable holds %s",
               count.text, offset.text, held.text);
  return 1;
}

CUCHECK__COLD void cucheck__explain_bad_symbol(cucheck_report *report) {
  if (strchr(report->expression, '"'))
    CUCHECK__SAY(report, SUSPECT, not_a_symbol,
                 "the call is given a string, which has not named a symbol since CUDA 5");
  CUCHECK__SAY(report, NEXT, pass_symbol,
               "pass the __device__ or __constant__ variable itself, with no quotes and no &");
}

// The driver's own words leave out the static part, and can say that 49152 exceeds 49152.
CUCHECK__COLD void cucheck__explain_logged_shared(cucheck_report *report, cucheck_kind kind,
                                                  const cucheck__facts *facts) {
  const char *reason = facts->log.reason;
  unsigned long long bytes = strtoull(reason + strcspn(reason, "0123456789"), NULL, 10);
  cucheck__words asked = cucheck__bytes(bytes);
  if (facts->shared_opt_in && bytes > (unsigned)facts->shared_opt_in)
    cucheck__say(report, kind, CUCHECK__ID(driver_shared),
                 "%s of dynamic shared memory is over the %d bytes that this device can give",
                 asked.text, facts->shared_opt_in);
  else
    cucheck__say(report, kind, CUCHECK__ID(driver_shared),
                 "%s of dynamic shared memory, with any static, is over the kernel's limit, which "
                 "cudaFuncSetAttribute can raise",
                 asked.text);
}

CUCHECK__COLD void cucheck__quote_driver(cucheck_report *report, cucheck_kind kind,
                                         const cucheck__facts *facts) {
  const char *reason = facts->log.reason;
  if (cucheck__contains(reason, "dynamic shared memory size of"))
    cucheck__explain_logged_shared(report, kind, facts);
  else if (*reason)
    cucheck__say(report, kind, CUCHECK__ID(driver_reason), "the driver says: %s", reason);
}

CUCHECK__COLD void cucheck__suggest_finding_call(cucheck_report *report,
                                                 const cucheck__facts *facts) {
  cucheck__suggest_command(report, facts->program, facts->has_arguments,
                           "gives that call's line and arguments");
}

CUCHECK__COLD int cucheck__log_names_launch(const cucheck__facts *facts) {
  return cucheck__starts_with(facts->log.call, "cuLaunch");
}

// For a status from before the check. The log's last entry is only a suspect, since a later call
// may have failed alike without being logged.
CUCHECK__COLD void cucheck__guess_from_log(cucheck_report *report, const cucheck__facts *facts) {
  int is_launch = cucheck__log_names_launch(facts);
  int is_earlier = cucheck__is_earlier_error(facts);
  if (is_earlier) cucheck__say_left_over(report, facts, "call");
  if (*facts->log.call)
    CUCHECK__SAY(report, SUSPECT, driver_call,
                 "%s, the last call that the driver refused this thread",
                 is_launch ? "a launch" : facts->log.call);
  cucheck__quote_driver(report, CUCHECK_SUSPECT, facts);
  if (!is_launch && (is_earlier || *facts->log.call)) cucheck__suggest_finding_call(report, facts);
}

// Where the refused call was not watched, the driver's log is all that there is.
CUCHECK__COLD void cucheck__explain_from_log(cucheck_report *report, const cucheck__facts *facts) {
  if (facts->moment == CUCHECK__LAST_ERROR && cucheck__log_names_launch(facts)) {
    cucheck__say_left_over(report, facts, "launch");
    cucheck__quote_driver(report, CUCHECK_CAUSE, facts);
  } else if (cucheck__is_earlier_error(facts) || facts->moment == CUCHECK__STORED) {
    cucheck__guess_from_log(report, facts);
  } else {
    cucheck__quote_driver(report, CUCHECK_CAUSE, facts);
  }

  int checks_launch = facts->moment == CUCHECK__IN_LAUNCH && cucheck__is_launch(report->expression);
  int is_bad_shape = cucheck__property_of(report->library, report->code) == CUCHECK__IS_BAD_SHAPE;
  if ((checks_launch || cucheck__log_names_launch(facts)) && is_bad_shape && !*facts->log.reason)
    CUCHECK__SAY(report, NEXT, use_launch,
                 "launch with CUCHECK_LAUNCH, which names any limit that is broken");
}

CUCHECK__COLD void cucheck__explain_refused_call(cucheck_report *report,
                                                 const cucheck__facts *facts) {
  int is_earlier = cucheck__is_earlier_error(facts);
  if (is_earlier) cucheck__say_left_over(report, facts, facts->refusal.call);
  if (cucheck__explain_refused_copy(report, facts)) return;
  cucheck__quote_driver(report, CUCHECK_CAUSE, facts);
  if (is_earlier) cucheck__suggest_finding_call(report, facts);
}

// A wrapper or a variable may have its status from another call that failed with the same number.
CUCHECK__COLD int cucheck__is_surely_that_refusal(const cucheck_report *report,
                                                  const cucheck__facts *facts) {
  cucheck__words callee = cucheck__callee(report->expression);
  if (facts->moment == CUCHECK__STORED) return 0;
  if (facts->moment != CUCHECK__IN_CALL) return 1;
  return *callee.text && strcmp(callee.text, facts->refusal.call) == 0;
}

CUCHECK__COLD void cucheck__turn_causes_into_suspects(cucheck_report *report) {
  report->message = cucheck__status_text(report->library, report->code);
  for (int i = 0; i < report->finding_count; i++)
    if (report->findings[i].kind == CUCHECK_CAUSE) report->findings[i].kind = CUCHECK_SUSPECT;
}

CUCHECK__COLD void cucheck__explain_refusal(cucheck_report *report, const cucheck__facts *facts) {
  const cucheck__refusal *refusal = &facts->refusal;
  if (!refusal->status)
    cucheck__explain_from_log(report, facts);
  else if (*refusal->call)
    cucheck__explain_refused_call(report, facts);
  else if (!cucheck__explain_refused_launch(report, facts))
    cucheck__quote_driver(report, CUCHECK_CAUSE, facts);
  if (refusal->status && !cucheck__is_surely_that_refusal(report, facts))
    cucheck__turn_causes_into_suspects(report);

  int code = cucheck__runtime_code(report);
  cucheck__words callee = cucheck__callee(report->expression);
  int concerns_buffer = cucheck__starts_with(facts->log.call, "cuMem") ||
                        cucheck__is_one_of(callee.text, "cudaFree cudaFreeHost cudaFreeAsync");
  if (code == cudaErrorInvalidValue && facts->moment == CUCHECK__IN_CALL && concerns_buffer)
    cucheck__suggest_command(report, facts->program, facts->has_arguments,
                             "shows where the buffer was allocated and freed");
  if (code == cudaErrorInvalidSymbol &&
      (cucheck__takes_symbol(callee.text) || cucheck__takes_symbol(refusal->call)))
    cucheck__explain_bad_symbol(report);
}
