// What a core dump says of the faulting device code.
#pragma once
#include "tool/diagnose/view.h"
#include "tool/symbols/device_fault.h"

// `reported` is what CUDA returned, or 0. With dumps armed, it gives the wrong status for an
// assert.
int status_of_fault(const device_fault *fault, int reported);

// Whether there is a line of the user's own.
bool has_device_line(const device_fault *fault);

// A thread whose address is bad on its face: NULL, misaligned, or outside the block's shared
// memory. It is NULL if there is none, and only the allocations can then tell.
const thread_address *find_bad_address(const device_fault *fault);

// Heads the report with the line of device code, if there is one, and sets its status. `culprit` is
// a thread of the fault's access that the caller has found outside the allocations, or NULL.
// `library` is as in "cuFFT" if the kernel is a library's, and otherwise NULL.
void explain_device_code(cucheck_report *report, incident_view *view, const thread_address *culprit,
                         const char *library);
