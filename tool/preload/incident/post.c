#include "tool/preload/incident/post.h"
#include "src/base/environment.h"
#include "tool/protocol/seal.h"

#include <unistd.h>

// Incidents that wait may do so for the whole run, so they get only the last of the slots.
enum { FIRST_LESSER_SLOT = SLOT_COUNT / 8, FIRST_WAITING_SLOT = SLOT_COUNT * 3 / 8 };

static receipt of_fault;

static bool change_slot(int slot, unsigned long long from, unsigned long long to) {
  return atomic_compare_exchange_strong(&run_mailbox->slots[slot], &from, to);
}

static incident *claim_slot(int first_slot, incident_kind kind, int status) {
  for (int slot = first_slot; slot < SLOT_COUNT; slot++) {
    if (!change_slot(slot, SLOT_EMPTY, SLOT_BUSY)) continue;
    incident *begun = memset(&run_mailbox->incidents[slot], 0, sizeof *begun);
    begun->kind = kind;
    begun->status = status;
    begun->process = getpid();
    begun->rank = cucheck__rank();
    begun->device = -1;
    begun->delivery.ticket = FIRST_TICKET + run_mailbox->tickets++;
    return begun;
  }
  return NULL;
}

incident *begin_incident(incident_kind kind, CUresult status) {
  incident *begun = claim_slot(0, kind, (int)status);
  if (!begun) run_mailbox->delivery.dropped++;
  if (kind == KERNEL_FAULT) of_fault = receipt_of(begun);
  return begun;
}

incident *begin_process_finding(process_finding_kind kind, CUresult status) {
  incident *begun = begin_incident(PROCESS_FINDING, status);
  if (begun) begun->of_process.kind = kind;
  return begun;
}

incident *begin_lesser_incident(incident_kind kind, int status, showing when) {
  int first_slot = when == SHOW_AT_ONCE ? FIRST_LESSER_SLOT : FIRST_WAITING_SLOT;
  incident *begun = claim_slot(first_slot, kind, status);
  if (begun) begun->delivery.when = when;
  if (!begun && when != SHOW_AT_ONCE) run_mailbox->delivery.forgotten = true;
  return begun;
}

void name_device(incident *into) {
  if (!REAL(cuCtxGetDevice)(&into->device))
    REAL(cuDeviceGetName)(into->device_name, sizeof into->device_name - 1, into->device);
}

receipt receipt_of(const incident *begun) {
  if (!begun) return (receipt){0};
  return (receipt){(int)(begun - run_mailbox->incidents), begun->delivery.ticket};
}

receipt post(incident *complete) {
  receipt posted = receipt_of(complete);
  if (!complete) return posted;
  complete->seal = seal_of(complete);
  run_mailbox->slots[posted.slot] = posted.ticket;
  return posted;
}

incident *reopen(receipt posted) {
  if (!posted.ticket || !change_slot(posted.slot, posted.ticket, SLOT_BUSY)) return NULL;
  return &run_mailbox->incidents[posted.slot];
}

void withdraw(receipt posted) {
  if (posted.ticket) change_slot(posted.slot, posted.ticket, SLOT_EMPTY);
}

receipt fault_receipt(void) { return of_fault; }
