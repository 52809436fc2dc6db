#include "tool/preload/incident/ledger.h"
#include "src/base/text.h"
#include "tool/preload/records/captures.h"

enum { MOST_FAILURES = 256 };

typedef struct entry {
  failure_record first;
  uint64_t occurrences;
  const struct entry *cause; // NULL unless it is an echo
  int tally;
  receipt report;
} entry;

static entry entries[MOST_FAILURES];
static int entry_count;
static THREAD_OWN const entry *previous; // The one that this thread counted last.

static entry *find_entry(const failure_record *wanted) {
  for (entry *each = entries; each < entries + entry_count; each++)
    if (each->first.kind == wanted->kind && each->first.status == wanted->status &&
        each->first.stack == wanted->stack)
      return each;
  return NULL;
}

static bool leaves_no_handle(const char *call) {
  return cucheck__contains(call, "Create") || cucheck__contains(call, "EndCapture") ||
         cucheck__contains(call, "Instantiate");
}

static bool is_echo_of(const failure_record *later, const entry *earlier) {
  const failure_record *first = &earlier->first;
  if (later->kind != FAILED_CALL || first->kind != FAILED_CALL) return false;
  if (later->has_bad_range)
    return first->has_bad_range && later->status == first->status &&
           later->address == first->address && later->bytes == first->bytes;
  switch (later->status) {
  case CUDA_ERROR_STREAM_CAPTURE_INVALIDATED:
    return first->during_capture || concerns_capture(first->status);
  case CUDA_ERROR_NOT_INITIALIZED:
  case CUDA_ERROR_INVALID_CONTEXT:
  case CUDA_ERROR_CONTEXT_IS_DESTROYED:
    return later->status == first->status;
  case CUDA_ERROR_INVALID_VALUE:
  case CUDA_ERROR_INVALID_HANDLE:
    return earlier == previous && leaves_no_handle(first->call) &&
           !cucheck__contains(later->call, "Create");
  default:
    return false;
  }
}

static const entry *original(const entry *known) { return known->cause ? known->cause : known; }

static const entry *find_cause(const failure_record *later, const failure_record *known_cause) {
  const entry *cause = known_cause ? find_entry(known_cause) : NULL;
  for (int i = entry_count - 1; !cause && i >= 0; i--)
    if (entries[i].occurrences && is_echo_of(later, &entries[i])) cause = &entries[i];
  return cause ? original(cause) : NULL;
}

static int claim_tally(void) {
  int tally = ++run_mailbox->delivery.tallies_used;
  return tally > 0 && tally < MOST_TALLIES ? tally : 0;
}

// Returns the counter that shows the entry's latest occurrence, or NULL if its report does.
static atomic_ullong *counter_of(const entry *known) {
  if (known->cause) return &run_mailbox->delivery.tallies[known->cause->tally].echoes;
  return known->occurrences > 1 ? &run_mailbox->delivery.tallies[known->tally].repeats : NULL;
}

static bool count_while_locked(const failure_record *happened, const failure_record *cause) {
  entry *known = find_entry(happened);
  if (!known && entry_count == MOST_FAILURES) {
    run_mailbox->delivery.dropped++;
    return false;
  }
  if (!known) known = &entries[entry_count++];
  if (!known->occurrences) {
    known->cause = find_cause(happened, cause);
    known->first = *happened;
  }
  if (!known->tally && !known->cause) known->tally = claim_tally();
  known->occurrences++;
  previous = known;
  atomic_ullong *counter = counter_of(known);
  if (counter) ++*counter;
  return !counter;
}

bool count_failure(const failure_record *happened, const failure_record *cause) {
  lock_records();
  bool is_new = count_while_locked(happened, cause);
  unlock_records();
  return is_new;
}

void file_report(const failure_record *happened, incident *begun) {
  lock_records();
  entry *known = find_entry(happened);
  known->report = receipt_of(begun);
  if (begun) begun->delivery.tally = known->tally;
  unlock_records();
  if (!begun) run_mailbox->delivery.dropped++;
}

void uncount_failure(const failure_record *happened) {
  lock_records();
  entry *known = find_entry(happened);
  if (known && known->occurrences) {
    atomic_ullong *counter = counter_of(known);
    if (counter)
      --*counter;
    else
      withdraw(known->report);
    known->occurrences--;
  }
  unlock_records();
}

bool find_report(const failure_record *happened, receipt *report, bool *is_echo) {
  lock_records();
  const entry *known = find_entry(happened);
  bool found = known && known->occurrences && original(known)->report.ticket;
  if (found) {
    *report = original(known)->report;
    *is_echo = known->cause;
  }
  unlock_records();
  return found;
}
