#include "tool/diagnose/usage_findings.h"
#include "tool/diagnose/memory_ids.h"
#include "tool/diagnose/memory_wording.h"
#include "tool/diagnose/messages.h"

#include <stdlib.h>

typedef struct {
  memory_total total;
  wording maker;
} named_total;

static wording describe_maker(incident_view *view, stack_index stack) {
  const user_stack *calls = stack_of(view, stack);
  wording words = {""};
  if (*calls->library)
    CUCHECK__APPEND(words.text, ", made by %s", *calls->call ? calls->call : calls->library);
  CUCHECK__APPEND(words.text, "%s",
                  describe_if_known(view, *words.text ? " at" : ", made at", stack).text);
  return words;
}

static int largest_first(const void *first, const void *second) {
  size_t left = ((const named_total *)first)->total.bytes;
  size_t right = ((const named_total *)second)->total.bytes;
  return (left < right) - (left > right);
}

// Stacks that differ only inside a library, or in the turn of an unrolled loop, become one.
static int merge_totals(incident_view *view, const memory_totals *totals, named_total *merged) {
  int count = 0;
  for (int i = 0; i < MOST_TOTALS && totals->largest[i].count; i++) {
    const memory_total *next = &totals->largest[i];
    wording maker = describe_maker(view, next->stack);
    int at = 0;
    while (at < count && strcmp(merged[at].maker.text, maker.text) != 0)
      at++;
    if (at == count) merged[count++] = (named_total){{.stack = next->stack}, maker};
    merged[at].total.bytes += next->bytes;
    merged[at].total.count += next->count;
  }
  qsort(merged, (size_t)count, sizeof *merged, largest_first);
  return count;
}

static void list_totals(cucheck_report *report, const named_total *totals, int count,
                        memory_total rest, const char *standing) {
  for (const named_total *each = totals; each < totals + count; each++) {
    CUCHECK__SAY(report, NOTE, live_total, "%s in %zu %sallocation%s%s",
                 cucheck__bytes(each->total.bytes).text, each->total.count, standing,
                 cucheck__plural(each->total.count), each->maker.text);
    rest.bytes -= each->total.bytes;
    rest.count -= each->total.count;
  }
  if (rest.count)
    CUCHECK__SAY(report, NOTE, other_totals, "%s in %zu made elsewhere",
                 cucheck__bytes(rest.bytes).text, rest.count);
}

static size_t at_most(size_t value, size_t limit) { return value < limit ? value : limit; }

static size_t what_is_left(size_t whole, size_t part) { return whole > part ? whole - part : 0; }

// A context takes up to a gigabyte for itself, and more for the code and stacks of its kernels. So
// only memory that was gone before this process began is certainly not its own.
static void explain_outside_use(cucheck_report *report, const shortage_facts *facts) {
  const size_t own_context = (size_t)1 << 30;
  size_t outside = what_is_left(what_is_left(facts->total, facts->free),
                                facts->live.all.bytes + facts->guard_padding);
  size_t worth_saying = own_context + facts->total / 10;
  if (at_most(outside, facts->used_before) > worth_saying)
    CUCHECK__SAY(report, CAUSE, other_processes,
                 "other processes hold memory: %s was in use before this one allocated any",
                 cucheck__bytes(facts->used_before).text);
  else if (outside > worth_saying && outside > facts->live.all.bytes)
    CUCHECK__SAY(report, SUSPECT, unaccounted_memory,
                 "%s is in none of this process's allocations; other processes hold it, or CUDA "
                 "does, for code, stacks, graphs and pools",
                 cucheck__bytes(outside).text);
  else
    return;
  CUCHECK__SAY(report, NEXT, list_processes, "`nvidia-smi` lists the processes on the device");
}

void explain_shortage(cucheck_report *report, incident_view *view) {
  enum { MOST_SHOWN = 3 };
  const failed_call *call = &view->incident->call;
  const shortage_facts *facts = &call->shortage;
  size_t requested = call->destination.bytes;
  bool on_host = call->destination.expected == HOST_SIDE;
  if (on_host)
    CUCHECK__SAY(report, CAUSE, pinned_shortage, "%s of host memory could not be pinned",
                 cucheck__bytes(requested).text);
  else
    CUCHECK__SAY(report, CAUSE, shortage, "it asked for %s; the device had %s free of %s",
                 cucheck__bytes(requested).text, cucheck__bytes(facts->free).text,
                 cucheck__bytes(facts->total).text);
  if (!on_host && requested > facts->total) return; // No free would have helped.

  named_total totals[MOST_TOTALS];
  int count = merge_totals(view, &facts->live, totals);
  list_totals(report, totals, count < MOST_SHOWN ? count : MOST_SHOWN, facts->live.all, "live ");
  if (on_host) return;
  explain_outside_use(report, facts);
  if (requested > facts->free && requested - facts->free <= facts->guard_padding)
    CUCHECK__SAY(report, NOTE, guard_padding,
                 "cucheck's guards take %s, which `--guard none` gives back",
                 cucheck__bytes(facts->guard_padding).text);
}

void explain_leaks(cucheck_report *report, incident_view *view) {
  const memory_totals *leaks = &view->incident->memory.leaks;
  named_total totals[MOST_TOTALS];
  int count = merge_totals(view, leaks, totals);
  begin_at(report, view, count ? totals[0].total.stack : 0, 0);
  report->name = "leak";
  report->message = LEAK_MESSAGE;
  report->stops = false;
  list_totals(report, totals, count, leaks->all, "");
}
