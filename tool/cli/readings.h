// The statuses that a text may mean, of which only those with the strongest evidence are kept.
#pragma once
#include "src/model/status.h"

#include <stdbool.h>

// What a reading rests on. Any reading outranks all those with weaker evidence.
typedef enum {
  BY_SUCCESS,      // Checks quote the status that they hoped for, so it counts last.
  BY_NAME_IN_CODE, // Reports and tracebacks quote source lines, which may name any status.
  BY_PART_OF_MESSAGE,
  BY_END_OF_NAME,
  BY_OWN_SENTENCE, // cucheck's sentences are plain English, which anyone may have written.
  BY_NUMBER,
  BY_START_OF_MESSAGE,
  BY_MESSAGE,
  BY_NAME
} evidence;

typedef struct {
  int library;
  int code;
  long old_number; // what the text calls it, if that is its number from before CUDA 10.1
  bool is_aside;   // a bare number also means this, in a library that the text does not mention
} reading;

enum { MOST_READINGS = 16 };

typedef struct {
  evidence evidence;
  int count;
  bool has_more;
  reading all[MOST_READINGS];
  long unknown_number; // a number that stands where a status would, or 0
} readings;

void offer(readings *found, evidence strength, reading offered);

typedef struct {
  int library;
  int row;
  const cucheck__status *status;
} status_cursor;

// Steps through the statuses of every library, from a cursor that is all zeros.
bool next_status(status_cursor *at);
