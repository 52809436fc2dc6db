// From the facts about a failure to its findings. Nothing in this folder calls CUDA.
#pragma once
#include "src/diagnose/fault.h"
#include "src/diagnose/mistake.h"

CUCHECK__COLD cucheck_state cucheck__state_of(const cucheck__facts *facts) {
  if (facts->fault) return CUCHECK_LOST;
  if (cucheck__is_start_up_failure(facts->health)) return CUCHECK_UNAVAILABLE;
  return facts->health ? CUCHECK_UNKNOWN : CUCHECK_USABLE;
}

CUCHECK__COLD void cucheck__diagnose(cucheck_report *report, const cucheck__facts *facts) {
  cucheck_state state = cucheck__state_of(facts);
  // A function may refuse its arguments with a status of the runtime's, whether or not CUDA starts.
  int is_own_status =
      report->library == CUCHECK_CUDA && !cucheck__is_start_up_failure(report->code);
  if (state == CUCHECK_LOST)
    cucheck__explain_fault(report, facts);
  else if (state == CUCHECK_UNAVAILABLE && !is_own_status)
    cucheck__explain_start_up(report, facts);
  else
    cucheck__explain_mistake(report, facts);
  cucheck__explain_state(report, state, facts->device, facts->device_name);
}

// A static destructor may run after the runtime has unloaded, and what it frees is gone anyway.
// Any other call that comes so late has failed.
CUCHECK__COLD int cucheck__is_late_clean_up(const cucheck_report *report,
                                            const cucheck__facts *facts) {
  int code = cucheck__runtime_code(report);
  if ((code ? code : facts->health) != cudaErrorCudartUnloading) return 0;
  if (cucheck__is_checkpoint(report->expression)) return 1;
  // Only watching tells which call a variable's status came from.
  if (facts->moment == CUCHECK__STORED) return cucheck__is_clean_up(facts->refusal.call);
  cucheck__words callee = cucheck__function_name(cucheck__skip_to_call(facts->call));
  return cucheck__is_clean_up(callee.text);
}
