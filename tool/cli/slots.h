// Takes incidents out of the mailbox's slots when they are due.
#pragma once
#include "tool/protocol/mailbox.h"

typedef struct {
  struct {
    unsigned long long ticket;
    double since; // When it was first seen ready to be shown.
  } seen[SLOT_COUNT];
} slot_reader;

// Copies out the earliest incident that is due, as all are once the run is over, and frees its
// slot.
bool take_incident(slot_reader *reader, mailbox *box, bool final, incident *taken);
