// What a core dump says of the faulting device code.
#pragma once
#include "tool/diagnose/view.h"
#include "tool/symbols/disassembly.h"

struct device_fault {
  const char *problem; // why there is no dump to read, or NULL
  dump_facts dump;
  device_code code;
};

void explain_device_code(cucheck_report *report, incident_view *view);
