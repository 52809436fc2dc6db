// Launches that had not finished when the program was interrupted.
#include "src/diagnose/state.h"
#include "tool/diagnose/notes.h"
#include "tool/diagnose/process_findings.h"
#include "tool/diagnose/launch_wording.h"
#include "tool/symbols/source.h"

enum { MOST_LAUNCHES_SHOWN = 4, MOST_PLACES_SHOWN = 5 };

static void explain_launches(cucheck_report *report, incident_view *view) {
  const incident *posted = view->incident;
  const hang_facts *hang = &posted->of_process.hang;
  int shown = 0;
  for (; shown < posted->launch_count && shown < MOST_LAUNCHES_SHOWN; shown++) {
    const launch_facts *launch = &posted->launches[shown];
    CUCHECK__SAY(report, CAUSE, hanging_launch, "%s, launched at %s, is still running after %.1f s",
                 describe_launch(view, launch).text, describe_calls(view, launch->stack).text,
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

static void explain_place(cucheck_report *report, const thread_place *place, bool is_only) {
  char source[120] = "";
  wording caller = {""};
  if (!place->line) {
    CUCHECK__SAY(report, CAUSE, threads_at, "%s in %s", describe_threads(place).text,
                 place->function);
    CUCHECK__SAY(report, NEXT, get_threads,
                 "if the kernel is yours, compile it with -lineinfo for its source lines");
    return;
  }
  if (!is_only) read_source_line(place->file, place->line, source, sizeof source);
  if (place->kernel_line != place->line || strcmp(place->kernel_file, place->file) != 0)
    CUCHECK__APPEND(caller.text, ", called from %s:%d", place->kernel_file, place->kernel_line);
  CUCHECK__SAY(report, CAUSE, threads_at, "%s at %s:%d%s%s%s", describe_threads(place).text,
               place->file, place->line, caller.text, *source ? ": " : "", source);
}

// Where the threads are at several lines, any of them may be waiting for the others.
static void explain_threads(cucheck_report *report, const running_threads *threads) {
  const thread_place *first = &threads->places[0];
  if (threads->count == 1 && first->line) {
    char source[sizeof report->expression];
    read_source_line(first->file, first->line, source, sizeof source);
    cucheck__set_place(report, first->file, first->line, source);
  }
  int shown = 0;
  for (; shown < threads->count && shown < MOST_PLACES_SHOWN; shown++)
    explain_place(report, &threads->places[shown], threads->count == 1);
  int others = threads->count - shown + threads->places_left_out;
  if (others)
    CUCHECK__SAY(report, CAUSE, more_places, "fewer threads are at %d more line%s", others,
                 cucheck__plural(others));
}

static void explain_lack_of_threads(cucheck_report *report, const incident_view *view) {
  const hang_facts *hang = &view->incident->of_process.hang;
  if (hang->dump == DUMP_NOT_ARMED)
    cucheck__suggest_command(report, view->program, view->has_arguments,
                             "gives the lines where its threads are");
  else if (hang->dump != DUMP_WOULD_HARM)
    CUCHECK__SAY(report, NOTE, no_threads, "the lines of its threads are not known: %s",
                 hang->dump == DUMP_FAILED ? "the driver wrote no dump" : view->threads_problem);
  else if (hang->sigterm_is_fatal)
    CUCHECK__SAY(report, NEXT, get_threads,
                 "`kill %d` ends the process, and gives the lines where its threads are",
                 view->incident->process);
}

void explain_hang(cucheck_report *report, incident_view *view) {
  const incident *posted = view->incident;
  const hang_facts *hang = &posted->of_process.hang;
  begin_at(report, view, posted->launches[0].stack, 0);
  report->name = "hang";
  report->message = "a launch had not finished when the program was interrupted";
  report->device = posted->launches[0].device;
  report->stops = hang->is_dying;
  explain_launches(report, view);
  if (view->threads)
    explain_threads(report, view->threads);
  else
    explain_lack_of_threads(report, view);
  if (!hang->is_dying)
    CUCHECK__SAY(report, STATE, left_running,
                 "the signal did not end this process, so its work was left alone");
}

void explain_slow_dump(cucheck_report *report, incident_view *view) {
  const launch_facts *launch = &view->incident->launches[0];
  cucheck__begin_report(report, "cucheck", 0, "", CUCHECK_CUDA, 0);
  CUCHECK__SAY(report, NOTE, slow_dump,
               "%s, launched at %s, is still running; finding its threads may take some seconds",
               describe_launch(view, launch).text, describe_calls(view, launch->stack).text);
  make_note(report);
}
