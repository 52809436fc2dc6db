#include "tool/preload/incident/post.h"
#include "src/base/environment.h"

#include <unistd.h>

static incident *claim_slot(int first_slot, incident_kind kind, CUresult status) {
  for (int slot = first_slot; slot < SLOT_COUNT; slot++) {
    unsigned long long empty = SLOT_EMPTY;
    if (!atomic_compare_exchange_strong(&run_mailbox->slots[slot], &empty, SLOT_BUSY)) continue;
    incident *begun = memset(&run_mailbox->incidents[slot], 0, sizeof *begun);
    begun->kind = kind;
    begun->status = (int)status;
    begun->process = getpid();
    begun->rank = cucheck__rank();
    begun->device = -1;
    return begun;
  }
  return NULL;
}

incident *begin_incident(incident_kind kind, CUresult status) {
  incident *begun = claim_slot(0, kind, status);
  if (!begun) run_mailbox->dropped++;
  return begun;
}

incident *begin_doubtful_incident(incident_kind kind, CUresult status) {
  return claim_slot(SLOT_COUNT / 2, kind, status);
}

void name_device(incident *into) {
  if (!REAL(cuCtxGetDevice)(&into->device))
    REAL(cuDeviceGetName)(into->device_name, sizeof into->device_name - 1, into->device);
}

receipt post(incident *complete) {
  if (!complete) return (receipt){0};
  receipt posted = {(int)(complete - run_mailbox->incidents),
                    FIRST_TICKET + run_mailbox->tickets++};
  run_mailbox->slots[posted.slot] = posted.ticket;
  return posted;
}

bool withdraw(receipt *posted) {
  unsigned long long ticket = posted->ticket;
  posted->ticket = 0;
  return ticket &&
         atomic_compare_exchange_strong(&run_mailbox->slots[posted->slot], &ticket, SLOT_EMPTY);
}
