#include "tool/cli/slots.h"
#include "tool/protocol/clock.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <string.h>

static bool has_ended(int process) { return kill(process, 0) && errno == ESRCH; }

// An incident that is to be shown waits a moment for the check that follows its call. One that may
// be handled stays for as long as its process can still confirm it.
static bool is_due(slot_reader *reader, const mailbox *box, int slot, unsigned long long ticket) {
  const double wait_for_check = 0.15; // seconds
  const incident *posted = &box->incidents[slot];
  bool may_change =
      posted->delivery.when != SHOW_AT_ONCE || posted->of_process.hang.dump == DUMP_AWAITED;
  if (may_change) return has_ended(posted->process);
  if (reader->seen[slot].ticket != ticket) {
    reader->seen[slot].ticket = ticket;
    reader->seen[slot].since = seconds_now();
  }
  return seconds_now() - reader->seen[slot].since >= wait_for_check;
}

bool take_incident(slot_reader *reader, mailbox *box, bool final, incident *taken) {
  unsigned long long earliest = ULLONG_MAX;
  int next = -1;
  for (int slot = 0; slot < SLOT_COUNT; slot++) {
    unsigned long long ticket = box->slots[slot];
    bool due = ticket >= FIRST_TICKET && (final || is_due(reader, box, slot, ticket));
    if (!due || ticket >= earliest) continue;
    earliest = ticket;
    next = slot;
  }
  if (next < 0 || !atomic_compare_exchange_strong(&box->slots[next], &earliest, SLOT_BUSY))
    return false;
  memcpy(taken, &box->incidents[next], sizeof *taken);
  box->slots[next] = SLOT_EMPTY;
  return true;
}
