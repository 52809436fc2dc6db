// All that the command learns of a fault from its core dump.
#pragma once
#include "tool/protocol/incident.h"
#include "tool/symbols/device_lines.h"
#include "tool/symbols/memory_access.h"

typedef struct device_fault {
  const char *problem; // why there is no dump to read, or NULL
  dump_facts dump;
  device_stack stack;
  bool has_instruction; // It is false if nvdisasm failed.
  memory_access access;
  bool has_sole_thread; // No thread but the dump's only one can have been at fault.
} device_fault;

// `folder` takes a temporary file. The incident has the kernel's arguments, which the dump lacks.
void read_device_fault(const char *dump_path, const char *folder, const incident *posted,
                       device_fault *found);
