#include "tool/cli/tallies.h"
#include "tool/cli/output.h"
#include "tool/diagnose/memory_ids.h"
#include "tool/diagnose/memory_wording.h"

// A compiler may turn one line into several calls, which the watched process cannot tell from
// different ones.
static wording identify(incident_view *view, const cucheck_report *report) {
  wording identity = {""};
  CUCHECK__APPEND(identity.text, "%s %s %s %s", report->name, view->incident->call.name,
                  report->finding_count ? report->findings->id : "",
                  describe_calls(view, view->incident->stack).text);
  return identity;
}

bool admit_report(tallies *counts, incident_view *view, const cucheck_report *report) {
  const incident *posted = view->incident;
  int tally = posted->delivery.tally;
  if (tally <= 0 || tally >= MOST_TALLIES) return true;
  wording identity = identify(view, report);
  int at = 0;
  while (at < counts->shown_count && (counts->shown[at].process != posted->process ||
                                      strcmp(counts->shown[at].identity.text, identity.text) != 0))
    at++;
  // The header has left the program's last words to the command.
  bool is_needed = posted->check.stops;
  if (at == MOST_REPORTS) {
    counts->not_shown += !is_needed;
    return is_needed;
  }
  counts->shown_as[tally] = (unsigned char)(at + 1);
  if (at < counts->shown_count) {
    counts->shown[at].repeats += !is_needed;
    return is_needed;
  }
  counts->shown[at].identity = identity;
  counts->shown[at].place = describe_place(view, posted->stack);
  counts->shown[at].process = posted->process;
  counts->shown_count++;
  return true;
}

bool print_tallies(tallies *counts, const mailbox *box) {
  for (int tally = 0; tally < MOST_TALLIES; tally++) {
    if (!counts->shown_as[tally]) continue;
    counts->shown[counts->shown_as[tally] - 1].repeats += box->delivery.tallies[tally].repeats;
    counts->shown[counts->shown_as[tally] - 1].echoes += box->delivery.tallies[tally].echoes;
  }
  for (int i = 0; i < counts->shown_count; i++) {
    const char *place = counts->shown[i].place.text;
    unsigned long long repeats = counts->shown[i].repeats;
    unsigned long long echoes = counts->shown[i].echoes;
    if (repeats)
      print_note(CUCHECK__ID(repeats), "the failure at %s happened %llu more time%s", place,
                 repeats, cucheck__plural(repeats));
    if (echoes)
      print_note(CUCHECK__ID(echoes), "the failure at %s made %llu more call%s fail", place, echoes,
                 cucheck__plural(echoes));
  }
  if (box->delivery.forgotten)
    print_note(CUCHECK__ID(forgotten),
               "too many calls failed at once to follow whether the program handled each");
  unsigned long long unshown = counts->not_shown + box->delivery.dropped;
  if (unshown)
    print_note(CUCHECK__ID(not_shown),
               "%llu more failure%s not shown; mend those above and run again", unshown,
               unshown == 1 ? " was" : "s were");
  return unshown;
}

void note_unguarded(const memory_mailbox *memory) {
  const struct {
    unsigned long long count;
    const char *reason;
  } groups[] = {{memory->sampled_out, "came from call stacks that allocate often"},
                {memory->without_room, "found no room"},
                {memory->refused, "could not be mapped by the driver"}};
  char reasons[256] = "";
  unsigned long long unguarded = 0;
  for (int i = 0; i < CUCHECK__COUNT(groups); i++) {
    if (!groups[i].count) continue;
    CUCHECK__APPEND(reasons, "%s%llu %s", unguarded ? ", " : "", groups[i].count, groups[i].reason);
    unguarded += groups[i].count;
  }
  if (!unguarded) return;
  bool option_helps = !memory->guard_all && unguarded > memory->refused;
  print_note(CUCHECK__ID(unguarded), "%llu of %llu allocations had no guard against overruns: %s%s",
             unguarded, unguarded + memory->guarded, reasons,
             option_helps ? "; --guard-all guards every one that fits" : "");
}
