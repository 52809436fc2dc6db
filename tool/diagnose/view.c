#include "tool/diagnose/view.h"
#include "src/diagnose/state.h"
#include "tool/diagnose/fault_ids.h"
#include "tool/symbols/source.h"

const user_stack *stack_of(incident_view *view, stack_index stack) {
  if (!view->looked_up[stack]) find_user_stack(view->incident, stack, &view->stacks[stack]);
  view->looked_up[stack] = true;
  return &view->stacks[stack];
}

const source_place *place_of(incident_view *view, stack_index stack) {
  return &stack_of(view, stack)->frames[0];
}

static void append_place(wording *words, const source_place *at, const char *path) {
  char file[120];
  cucheck__copy_path(file, sizeof file, path);
  if (at->line)
    CUCHECK__APPEND(words->text, "%s:%d", file, at->line);
  else if (!*file)
    CUCHECK__APPEND(words->text, "an unknown place");
  else
    CUCHECK__APPEND(words->text, "%s%s(%s+%#llx)", at->function, *at->function ? " " : "",
                    basename(at->file), (unsigned long long)at->offset);
}

// Whole paths would make the line too long to read.
static void append_callers(wording *words, const user_stack *stack) {
  for (int i = 1; i < stack->count; i++) {
    CUCHECK__APPEND(words->text, i == 1 ? "called from " : ", ");
    append_place(words, &stack->frames[i], basename(stack->frames[i].file));
  }
}

wording describe_place(incident_view *view, stack_index stack) {
  wording words = {""};
  append_place(&words, place_of(view, stack), place_of(view, stack)->file);
  return words;
}

wording describe_calls(incident_view *view, stack_index stack) {
  wording words = describe_place(view, stack);
  if (stack_of(view, stack)->count < 2) return words;
  CUCHECK__APPEND(words.text, ", ");
  append_callers(&words, stack_of(view, stack));
  return words;
}

void advise_on_lines(cucheck_report *report, incident_view *view, stack_index stack) {
  const user_stack *frames = stack_of(view, stack);
  if (frames->from_python)
    CUCHECK__SAY(report, NEXT, python_line,
                 "with CUDA_LAUNCH_BLOCKING=1, Python's traceback gives the line of the script");
  else if (frames->count && !frames->frames[0].line)
    CUCHECK__SAY(report, NEXT, no_debug_information, "compile with -g for source lines");
}

static void explain_callers(cucheck_report *report, incident_view *view, stack_index stack) {
  const user_stack *frames = stack_of(view, stack);
  const char *function = frames->frames[0].function;
  wording callers = {""};
  append_callers(&callers, frames);
  if (frames->count && !frames->frames[0].line)
    CUCHECK__SAY(report, NOTE, function, "in %s", describe_calls(view, stack).text);
  else if (*callers.text)
    CUCHECK__SAY(report, NOTE, callers, "%s was %s", *function ? function : "that line",
                 callers.text);
}

// A call that ends a function may become a jump, which leaves only its caller's line on the stack.
static bool may_hide_the_call(const char *source) {
  return *source && !strcasestr(source, "cu") && !strstr(source, "<<") &&
         !strcasestr(source, "check");
}

void begin_at(cucheck_report *report, incident_view *view, stack_index stack, int status) {
  const user_stack *frames = stack_of(view, stack);
  const source_place *at = &frames->frames[0];
  const char *call = *frames->call ? frames->call : view->incident->call.name;
  char source[sizeof report->expression];
  read_source_line(at->file, at->line, source, sizeof source);
  int library = cucheck__find_status(CUCHECK_CUDA, status) ? CUCHECK_CUDA : CUCHECK_DRIVER;
  cucheck__begin_report(report, *at->file ? at->file : view->program, at->line,
                        *source ? source : call, library, status);
  explain_callers(report, view, stack);
  if (*call && may_hide_the_call(source))
    CUCHECK__SAY(report, NEXT, tail_call,
                 "if the CUDA call is inside a function that this line calls, "
                 "-fno-optimize-sibling-calls shows where");
  advise_on_lines(report, view, stack);
}

void explain_state(cucheck_report *report, const incident_view *view, cucheck_state state) {
  cucheck__explain_state(report, state, view->incident->device, view->incident->device_name);
}
