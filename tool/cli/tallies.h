// Limits the reports of a run, and says at its end what was counted instead of shown.
#pragma once
#include "tool/diagnose/view.h"
#include "tool/protocol/mailbox.h"

enum { MOST_REPORTS = 10 };

typedef struct {
  struct {
    wording identity, place;
    int process;
    unsigned long long repeats, echoes;
  } shown[MOST_REPORTS];
  int shown_count;
  unsigned char shown_as[MOST_TALLIES]; // For each tally, 1 + its index above, or 0.
  unsigned long long not_shown;
} tallies;

// Returns whether the report should be printed. If not, it has been counted.
bool admit_report(tallies *counts, incident_view *view, const cucheck_report *report);

// Returns whether any finding went unshown.
bool print_tallies(tallies *counts, const mailbox *box);

void note_unguarded(const memory_mailbox *memory);
