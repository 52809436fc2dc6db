#include "tool/diagnose/view.h"
#include "src/diagnose/state.h"
#include "tool/symbols/source.h"

const user_stack *stack_of(incident_view *view, stack_index stack) {
  if (!view->looked_up[stack]) find_user_stack(view->incident, stack, &view->stacks[stack]);
  view->looked_up[stack] = true;
  return &view->stacks[stack];
}

const source_place *place_of(incident_view *view, stack_index stack) {
  return &stack_of(view, stack)->frames[0];
}

wording describe_place(incident_view *view, stack_index stack) {
  const source_place *at = place_of(view, stack);
  wording words = {""};
  char file[120];
  cucheck__copy_path(file, sizeof file, at->file);
  if (at->line)
    CUCHECK__APPEND(words.text, "%s:%d", file, at->line);
  else if (!*file)
    CUCHECK__APPEND(words.text, "an unknown place");
  else
    CUCHECK__APPEND(words.text, "%s%s(%s+%#llx)", at->function, *at->function ? " " : "",
                    basename(at->file), (unsigned long long)at->offset);
  return words;
}

void begin_at(cucheck_report *report, incident_view *view, stack_index stack, int status) {
  const source_place *at = place_of(view, stack);
  char source[sizeof report->expression];
  read_source_line(at->file, at->line, source, sizeof source);
  const user_stack *callers = stack_of(view, stack);
  const char *call = *callers->call ? callers->call : view->incident->call.name;
  bool runtime_knows = cucheck__starts_with(cucheck__status_name(CUCHECK_CUDA, status), "cuda");
  cucheck__begin_report(report, *at->file ? at->file : view->program, at->line,
                        *source ? source : call, runtime_knows ? CUCHECK_CUDA : CUCHECK_DRIVER,
                        status);
  // A call that ends a function may become a jump, which leaves only its caller's line on the
  // stack.
  if (*call && *source && !strcasestr(source, "cu") && !strstr(source, "<<") &&
      !strcasestr(source, "check"))
    cucheck__say(report, CUCHECK_NEXT, "tail_call",
                 "if the CUDA call is inside a function that this line calls, "
                 "-fno-optimize-sibling-calls shows where");
  if (at->line || !stack) return;
  if (callers->from_python && !callers->count) {
    cucheck__say(report, CUCHECK_NEXT, "python_line",
                 "with CUDA_LAUNCH_BLOCKING=1, Python's traceback gives the line of the script");
  } else {
    cucheck__say(report, CUCHECK_NOTE, "function", "called from %s",
                 describe_place(view, stack).text);
    cucheck__say(report, CUCHECK_NEXT, "no_debug_information", "compile with -g for source lines");
  }
}

void explain_state(cucheck_report *report, const incident_view *view, cucheck_state state) {
  cucheck__explain_state(report, state, view->incident->device, view->incident->device_name);
}
