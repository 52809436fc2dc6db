#include "tool/diagnose/findings.h"
#include "src/findings.h"

const source_place *place_of(story *told, stack_index stack) {
  if (!told->looked_up[stack]) find_place(told->incident, stack, &told->places[stack]);
  told->looked_up[stack] = true;
  return &told->places[stack];
}

wording where(story *told, stack_index stack) {
  const source_place *at = place_of(told, stack);
  wording words = {""};
  char file[120];
  cucheck_copy(file, sizeof file, at->file, true);
  if (at->line)
    CUCHECK_APPEND(words.text, "%s:%d", file, at->line);
  else if (!*file)
    CUCHECK_APPEND(words.text, "an unknown place");
  else
    CUCHECK_APPEND(words.text, "%s%s(%s+%#llx)", at->function, *at->function ? " " : "",
                   basename(at->file), (unsigned long long)at->offset);
  return words;
}

void begin_at(cucheck_report *report, story *told, stack_index stack, int status) {
  const source_place *at = place_of(told, stack);
  char source[sizeof report->expression];
  read_source_line(at->file, at->line, source, sizeof source);
  const char *call = *at->call ? at->call : told->incident->call;
  bool runtime_knows = cucheck_starts_with(cucheck_cuda_name(status), "cuda");
  cucheck_begin_report(report, *at->file ? at->file : told->program, at->line,
                       *source ? source : call, runtime_knows ? CUCHECK_CUDA : CUCHECK_DRIVER,
                       status);
  // A call that ends a function may become a jump, which leaves only its caller's line on the
  // stack.
  if (*source && !strcasestr(source, "cu") && !strstr(source, "<<") && !strcasestr(source, "check"))
    cucheck_say(report, CUCHECK_NEXT, "tail_call",
                "if the CUDA call is inside a function that this line calls, "
                "-fno-optimize-sibling-calls shows where");
  if (at->line || !stack) return;
  if (at->tool_missing) {
    cucheck_say(report, CUCHECK_NEXT, "no_addr2line",
                "install binutils for source lines: addr2line could not be run");
  } else {
    cucheck_say(report, CUCHECK_NOTE, "function", "called from %s", where(told, stack).text);
    cucheck_say(report, CUCHECK_NEXT, "no_debug_information", "compile with -g for source lines");
  }
}

void explain_state(cucheck_report *report, const story *told, cucheck_state state) {
  cucheck_facts facts = {.device = told->incident->device};
  cucheck_copy(facts.device_name, sizeof facts.device_name, told->incident->device_name, false);
  cucheck_explain_state(report, &facts, state);
}

wording describe_allocation(story *told, const memory_facts *memory) {
  wording words = {""};
  CUCHECK_APPEND(words.text, "%s allocation of %s",
                 memory->kind == PINNED_MEMORY ? "a pinned host" : "an",
                 cucheck_bytes(memory->pointer.size).text);
  if (memory->allocated_at)
    CUCHECK_APPEND(words.text, " made at %s", where(told, memory->allocated_at).text);
  return words;
}

wording describe_pointer(story *told, const memory_facts *memory, int device) {
  wording words = {""};
  if (memory->freed)
    CUCHECK_APPEND(words.text, "memory freed at %s, %s", where(told, memory->freed_at).text,
                   describe_allocation(told, memory).text);
  else
    CUCHECK_APPEND(words.text, "%s", cucheck_describe(&memory->pointer, device).text);
  if (!memory->freed && memory->allocated_at)
    CUCHECK_APPEND(words.text, ", allocated at %s", where(told, memory->allocated_at).text);
  return words;
}

static void explain_slack(cucheck_report *report, story *told) {
  const incident *what = told->incident;
  const memory_facts *memory = &what->destination.memory;
  bool after = what->first_changed >= 0;
  begin_at(report, told, memory->allocated_at, 0);
  report->name = after ? "overrun" : "underrun";
  report->message = after ? "something wrote past the end of this allocation"
                          : "something wrote before the start of this allocation";
  report->device = what->device;
  cucheck_say(report, CUCHECK_CAUSE, "slack_written",
              "the allocation holds %s, and bytes %lld to %lld were written",
              cucheck_bytes(memory->pointer.size).text, what->first_changed, what->last_changed);
  if (what->stack)
    cucheck_say(report, CUCHECK_NOTE, "found_at_free", "found when it was freed, at %s",
                where(told, what->stack).text);
  size_t size = memory->pointer.size,
         exact = size & -size; // the largest alignment that leaves no slack
  if (!after)
    cucheck_say(report, CUCHECK_NEXT, "guard_start",
                "`cucheck line --guard start` makes that write fault at its line");
  else
    cucheck_say(report, CUCHECK_NEXT, "tighten",
                "`cucheck line --guard end --align %zu` makes that write fault at its line",
                exact < 16 ? exact : 16);
}

void explain_incident(cucheck_report *report, story *told) {
  const incident *what = told->incident;
  if (what->kind == KERNEL_FAULT) {
    explain_fault(report, told);
  } else if (what->kind == SLACK_WRITTEN) {
    explain_slack(report, told);
  } else if (what->kind == DUMPS_UNAVAILABLE) {
    begin_at(report, told, 0, 0);
    report->name = "no core dumps";
    report->message = "this GPU or driver will not write them, so device code is not being checked";
    cucheck_say(report, CUCHECK_NEXT, "trace", "`cucheck trace` works without them");
  } else if (what->kind == STILL_RUNNING) {
    begin_at(report, told, 0, 0);
    report->name = "unfinished work";
    report->message =
        "the GPU was still busy 10 seconds after the program ended, and that work was not checked";
    report->stops = false;
  } else {
    explain_failed_call(report, told);
  }
  report->process = what->process;
  report->rank = what->rank;
}
