// The file that the command and every watched process map. It is allocated up front, so posting
// never needs the disk.
#pragma once
#include "tool/protocol/incident.h"

#include <stdatomic.h>

#define FOLDER_VARIABLE "CUCHECK_RUN_FOLDER"
#define MAILBOX_NAME "mailbox"
#define DUMP_PREFIX "dump."
#define DUMP_PIPE_PREFIX "pipe." // The driver writes here, and the process copies it to the dump.

// A slot holds one of these, or the ticket of a posted incident. Whoever changes that to SLOT_BUSY
// may read and write the incident.
enum { SLOT_EMPTY, SLOT_BUSY, FIRST_TICKET, SLOT_COUNT = 32 };

typedef struct {
  delivery_mailbox delivery;
  memory_mailbox memory;
  process_mailbox process;
  atomic_bool dump_begun; // The driver may crash after writing one.

  atomic_ullong tickets;
  atomic_ullong slots[SLOT_COUNT];
  incident incidents[SLOT_COUNT];
} mailbox;
