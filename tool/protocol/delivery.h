// When an incident is to be shown, how often it recurred, and which of the header's checks saw it.
#pragma once
#include <stdatomic.h>
#include <stdbool.h>

typedef enum {
  SHOW_AT_ONCE,
  SHOW_IF_PROGRAM_FAILS, // The program or a library may handle it.
  SHOW_IF_CONFIRMED      // It has been handled, unless a check turns out to fail on it.
} showing;

typedef struct {
  unsigned long long ticket; // Tickets rise, so they give the order.
  showing when;
  bool process_failed;   // Its own process has exited with a status other than 0.
  bool was_passed_over;  // The program had gone on from it before a check failed on it.
  bool may_be_uncleared; // The program has done no work since the first launch after it.
  int tally;             // An index into delivery_mailbox.tallies, or 0 if it is not counted.
} delivery_facts;

enum { MOST_CHECK_FINDINGS = 6 };

// A failing check of the header's, which has left its report to the command.
typedef struct {
  bool present;
  bool stops;
  bool of_echo; // Its status is that of a later failure, which this one caused.
  int library, status;
  int line;
  char file[512], expression[384];
  // What the header found. Those that are not in use have an empty id.
  struct {
    int kind;
    char id[32], text[512];
  } findings[MOST_CHECK_FINDINGS];
} check_facts;

enum { MOST_TALLIES = 1024 };

// This subject's part of the mailbox.
typedef struct {
  atomic_ullong dropped; // Findings for which there was no room.
  atomic_bool forgotten; // There was no room for a failure that the program may have handled.
  atomic_int tallies_used;
  struct {
    atomic_ullong repeats; // The same failure, at the same place.
    atomic_ullong echoes;  // Other calls that failed because of it.
  } tallies[MOST_TALLIES];
} delivery_mailbox;
