// Launches that had not finished when the program was interrupted.
#include "src/diagnose/state.h"
#include "tool/diagnose/notes.h"
#include "tool/diagnose/process_findings.h"
#include "tool/diagnose/launch_wording.h"
#include "tool/diagnose/messages.h"
#include "tool/symbols/source.h"

enum { MOST_LAUNCHES_SHOWN = 4, MOST_PLACES_SHOWN = 5 };
enum { LONGEST_LAUNCH = 440 }; // It leaves room in a finding for the rest of the sentence.

static void head_with(cucheck_report *report, const char *file, int line) {
  char source[sizeof report->expression];
  read_source_line(file, line, source, sizeof source);
  cucheck__set_place(report, file, line, source);
}

// As in "scale<<<64, 256>>>(0x7f00), launched at main.cu:5,". Under Python there is no such line.
static void name_launch(char *name, size_t size, incident_view *view, const launch_facts *launch) {
  cucheck__copy(name, size, describe_launch(view, launch).text);
  if (stack_of(view, launch->stack)->count)
    cucheck__append(name, size, ", launched at %s,", describe_calls(view, launch->stack).text);
}

static void explain_launches(cucheck_report *report, incident_view *view) {
  const incident *posted = view->incident;
  const hang_facts *hang = &posted->of_process.hang;
  int shown = 0;
  for (; shown < posted->launch_count && shown < MOST_LAUNCHES_SHOWN; shown++) {
    char name[LONGEST_LAUNCH];
    name_launch(name, sizeof name, view, &posted->launches[shown]);
    CUCHECK__SAY(report, CAUSE, hanging_launch, "%s is still running after %.1f s", name,
                 hang->seconds[shown]);
  }
  int others = posted->launch_count - shown + hang->launches_left_out;
  if (others)
    CUCHECK__SAY(report, CAUSE, more_hanging, "so are the launches on %d more stream%s", others,
                 cucheck__plural(others));
}

static wording describe_threads(const thread_place *place) {
  wording words = {""};
  if (place->threads == 1)
    CUCHECK__APPEND(words.text, "thread (%u, %u, %u) of block (%u, %u, %u) of %s is",
                    place->thread[0], place->thread[1], place->thread[2], place->block[0],
                    place->block[1], place->block[2], place->kernel);
  else
    CUCHECK__APPEND(words.text, "%zu threads of %s are", place->threads, place->kernel);
  return words;
}

static bool is_in_kernel_itself(const thread_place *place) {
  return place->kernel_line == place->line && !strcmp(place->kernel_file, place->file);
}

static void explain_place(cucheck_report *report, const thread_place *place) {
  wording where = {""};
  if (place->line)
    CUCHECK__APPEND(where.text, "at %s:%d", place->file, place->line);
  else if (strcmp(place->function, place->kernel) != 0)
    CUCHECK__APPEND(where.text, "in %s", place->function);
  else
    CUCHECK__APPEND(where.text, "running");
  if (place->line && !is_in_kernel_itself(place))
    CUCHECK__APPEND(where.text, ", called from %s:%d", basename(place->kernel_file),
                    place->kernel_line);

  char source[120] = "";
  bool heads_report = place->line == report->line && !strcmp(place->file, report->file);
  if (!heads_report) read_source_line(place->file, place->line, source, sizeof source);
  CUCHECK__SAY(report, CAUSE, threads_at, "%s %s%s%s", describe_threads(place).text, where.text,
               *source ? ": " : "", source);
  if (!place->line)
    CUCHECK__SAY(report, NEXT, get_threads,
                 "if the kernel is yours, compile it with -lineinfo for its source lines");
}

// At several lines, any threads may be waiting for the others, so none of those lines is blamed.
// Which function they are in at the moment of the dump is chance, so the kernel's own line counts.
static bool are_at_one_line(const running_threads *threads) {
  const thread_place *first = &threads->places[0];
  for (int i = 1; i < threads->count; i++)
    if (threads->places[i].kernel_line != first->kernel_line ||
        strcmp(threads->places[i].kernel_file, first->kernel_file) != 0)
      return false;
  return first->kernel_line && !threads->places_left_out;
}

// The launch may have finished, and another begun, between the interruption and the dump.
static bool may_hold(const launch_facts *launch, const thread_place *place) {
  return launch->kind == GRAPH_LAUNCH || strstr(launch->kernel, without_namespaces(place->kernel));
}

static void explain_threads(cucheck_report *report, const incident_view *view) {
  const running_threads *threads = view->threads;
  const thread_place *first = &threads->places[0];
  if (are_at_one_line(threads) && may_hold(&view->incident->launches[0], first))
    head_with(report, first->kernel_file, first->kernel_line);
  int shown = 0;
  for (; shown < threads->count && shown < MOST_PLACES_SHOWN; shown++)
    explain_place(report, &threads->places[shown]);
  int others = threads->count - shown + threads->places_left_out;
  if (others)
    CUCHECK__SAY(report, CAUSE, more_places, "fewer threads are at %d more line%s", others,
                 cucheck__plural(others));
}

static const char *why_no_threads(const incident_view *view) {
  if (view->threads_problem) return view->threads_problem;
  bool was_killed = view->incident->of_process.hang.dump == DUMP_AWAITED;
  return was_killed ? "the process was killed before its dump was complete"
                    : "the driver wrote no dump";
}

static void explain_lack_of_threads(cucheck_report *report, const incident_view *view) {
  const hang_facts *hang = &view->incident->of_process.hang;
  if (hang->dump == DUMP_NOT_ARMED)
    cucheck__suggest_command(report, view->program, view->has_arguments,
                             "gives the lines where its threads are");
  else if (hang->dump != DUMP_WOULD_HARM)
    CUCHECK__SAY(report, NOTE, no_threads, "the lines of its threads are not known: %s",
                 why_no_threads(view));
  else if (hang->sigterm_is_fatal)
    CUCHECK__SAY(report, NEXT, get_threads,
                 "`kill %d` ends the process, and gives the lines where its threads are",
                 view->incident->process);
}

void explain_hang(cucheck_report *report, incident_view *view) {
  const incident *posted = view->incident;
  const hang_facts *hang = &posted->of_process.hang;
  const user_stack *launcher = stack_of(view, posted->launches[0].stack);
  begin_at(report, view, 0, 0);
  if (launcher->frames[0].line)
    head_with(report, launcher->frames[0].file, launcher->frames[0].line);
  if (!launcher->from_python) advise_on_lines(report, view, posted->launches[0].stack);
  report->name = "hang";
  report->message = HANG_MESSAGE;
  report->device = posted->launches[0].device;
  report->stops = hang->is_dying;
  explain_launches(report, view);
  if (view->threads)
    explain_threads(report, view);
  else
    explain_lack_of_threads(report, view);
  if (!hang->is_dying)
    CUCHECK__SAY(report, STATE, left_running,
                 "the signal did not end this process, so its work was left alone");
}

void explain_slow_dump(cucheck_report *report, incident_view *view) {
  char name[LONGEST_LAUNCH];
  name_launch(name, sizeof name, view, &view->incident->launches[0]);
  cucheck__begin_report(report, "cucheck", 0, "", CUCHECK_CUDA, 0);
  CUCHECK__SAY(report, NOTE, slow_dump,
               "%s has not finished; a dump of its threads may take some seconds", name);
  make_note(report);
}
