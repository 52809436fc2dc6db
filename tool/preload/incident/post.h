// Posts incidents to the command's mailbox.
#pragma once
#include "tool/preload/records/stacks.h"

// Claims a slot and returns its cleared incident, which must then be posted. If the mailbox is
// full, it returns NULL and the loss is counted.
incident *begin_incident(incident_kind kind, CUresult status);

// The same for an incident that may well be withdrawn. It leaves room for the others, and its loss
// is not counted.
incident *begin_doubtful_incident(incident_kind kind, CUresult status);

void name_device(incident *into); // It is the device of the current context.

typedef struct {
  int slot;
  unsigned long long ticket; // It is 0 if there is nothing to withdraw.
} receipt;

receipt post(incident *complete); // It accepts NULL.

// Takes an incident back, and returns false if the command already has it.
bool withdraw(receipt *posted);
