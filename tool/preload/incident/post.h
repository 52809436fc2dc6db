// Posts incidents to the command's mailbox.
#pragma once
#include "tool/preload/records/stacks.h"

// Claims a slot and returns its cleared incident, which must then be posted. If the mailbox is
// full, it returns NULL and the loss is counted. The command shows every such incident; a finding
// that may recur goes through failures.h instead.
incident *begin_incident(incident_kind kind, CUresult status);
incident *begin_process_finding(process_finding_kind kind, CUresult status);

// The same, but it leaves room for those, and a loss is not counted.
incident *begin_lesser_incident(incident_kind kind, int status, showing when);

void name_device(incident *into); // It is the device of the current context.

typedef struct {
  int slot;
  unsigned long long ticket; // It is 0 if there is no incident.
} receipt;

receipt receipt_of(const incident *begun); // It accepts NULL.
receipt post(incident *complete);          // It accepts NULL.

// These two do nothing once the command has taken the incident. One that is reopened must be posted
// again.
incident *reopen(receipt posted);
void withdraw(receipt posted);

receipt fault_receipt(void); // Of this process's KERNEL_FAULT.
