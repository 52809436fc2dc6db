// Derives a report from an incident. Nothing here calls CUDA.
#pragma once
#include "tool/symbols/disassembly.h"
#include "tool/symbols/places.h"
#include "tool/symbols/signature.h"
#include "src/report.h"

typedef struct {
  const char *problem; // why there is no dump to read, or NULL
  dump_facts dump;
  device_code code;
} device_fault;

// An incident with what the command has looked up about it. Places are looked up when first needed.
typedef struct {
  const incident *incident;
  const char *program;
  bool has_arguments;
  const device_fault *device_fault; // only under `line`
  source_place places[MOST_STACKS];
  bool looked_up[MOST_STACKS];
} story;

void explain_incident(cucheck_report *report, story *told);

// The rest is shared among the kinds of findings.

typedef struct {
  char text[320];
} wording;

const source_place *place_of(story *told, stack_index stack);
wording where(story *told, stack_index stack); // "file:line", or the function and its offset
void begin_at(cucheck_report *report, story *told, stack_index stack, int status);
void explain_state(cucheck_report *report, const story *told, cucheck_state state);
wording describe_allocation(story *told,
                            const memory_facts *memory); // "an allocation of 8 bytes, made at ..."
wording describe_pointer(story *told, const memory_facts *memory,
                         int device); // completes "the argument is ..."

void explain_failed_call(cucheck_report *report, story *told);
void explain_fault(cucheck_report *report, story *told);
void explain_device_code(cucheck_report *report, story *told);

wording describe_launch(const launch_facts *launch); // "scale<<<64, 256>>>(0x7f00, NULL)"
int weigh_arguments(const launch_facts *launch);     // 0 if nothing speaks against them
void explain_arguments(cucheck_report *report, story *told, const launch_facts *launch,
                       bool name_kernel);
