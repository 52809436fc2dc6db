// Incidents built by hand, for the tests of findings.
#pragma once
#include "tests/support/support.h"
#include "src/report/writer.h"
#include "tool/diagnose/findings.h"

static incident posted;
static incident_view view = {.incident = &posted, .program = "./solver"};

// Stack N stands for line 10 N of solver.cu.
static inline const char *json(void) {
  static cucheck__page page;
  cucheck_report report;
  for (int i = 1; i < MOST_STACKS; i++) {
    view.stacks[i].frames[0] = (source_place){.file = "solver.cu", .line = 10 * i};
    if (!view.stacks[i].count) view.stacks[i].count = 1;
    view.looked_up[i] = true;
  }
  explain_incident(&report, &view);
  cucheck__write(&page, &report, CUCHECK__JSON);
  return page.text;
}

static inline memory_facts live(size_t size, size_t offset) {
  return (memory_facts){
      {.address = 0x7f0000000000 + offset, .base = 0x7f0000000000, .size = size}, .recorded = true, .allocated_at = 2};
}
static inline memory_facts somewhere(cucheck__place place) {
  return (memory_facts){.pointer = {.address = place == CUCHECK__NULL ? 0 : 0x550000000000, .place = place}};
}
static inline memory_facts freed(void) {
  memory_facts memory = live(64, 0);
  memory.pointer.place = CUCHECK__FREED;
  memory.freed = true;
  memory.freed_at = 3;
  return memory;
}

static inline void post(incident_kind kind, int status) {
  posted.kind = kind;
  posted.status = status;
  posted.stack = 1;
}

static inline void fail(failure_kind kind, int status) {
  post(FAILED_CALL, status);
  posted.call.kind = kind;
}

// scale(float *, const float *, size_t)
static inline launch_facts *add_launch(stack_index stack, memory_facts second) {
  launch_facts *launch = &posted.launches[posted.launch_count++];
  *launch = (launch_facts){.kernel = "_Z5scalePfPKfm",
                           .shape = {{{4, 1, 1}}, {{8, 8, 1}}, 0},
                           .stack = stack,
                           .layout = {3, 3, {0, 8, 16}, {8, 8, 8}},
                           .words = {0x7f0000000000, second.pointer.address, 0},
                           .memory = {live(64, 0), second, somewhere(CUCHECK__NULL)}};
  return launch;
}
