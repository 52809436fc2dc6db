// The end of a report: whether CUDA can still be used, and how to learn more.
#pragma once
#include "src/report/report.h"

// `device_name` may be empty.
CUCHECK__COLD void cucheck__explain_state(cucheck_report *report, cucheck_state state, int device,
                                          const char *device_name) {
  cucheck__phrase which = {{0}};
  if (*device_name) CUCHECK__APPEND(which.text, " (device %d, %s)", device, device_name);
  report->state = state;
  report->device = device;
  if (state == CUCHECK_USABLE)
    CUCHECK__SAY(report, STATE, usable, "CUDA is still usable.%s", which.text);
  if (state == CUCHECK_UNAVAILABLE)
    CUCHECK__SAY(report, STATE, unavailable, "this process cannot use CUDA.%s", which.text);
  if (state == CUCHECK_LOST)
    CUCHECK__SAY(report, STATE, lost,
                 "CUDA is lost to this process; restart it. cudaDeviceReset will not help.%s",
                 which.text);
}

// The line is offered for pasting into a shell, so a name that would need quoting is left out.
CUCHECK__COLD void cucheck__suggest_command(cucheck_report *report, const char *program,
                                            int has_arguments, const char *gain) {
  const char *safe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./+-";
  if (!*program) return;
  if (program[strspn(program, safe)] || *program == '-') program = "PROGRAM";
  CUCHECK__SAY(report, NEXT, line, "`cucheck %s%s` %s", program, has_arguments ? " ARGS" : "",
               gain);
}
