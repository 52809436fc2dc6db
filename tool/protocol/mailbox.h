// The file that the command and every watched process map. It is allocated up front, so posting
// never needs the disk.
#pragma once
#include "tool/protocol/incident.h"

#include <stdatomic.h>

#define FOLDER_VARIABLE "CUCHECK_RUN_FOLDER"
#define MAILBOX_NAME "mailbox"
#define DUMP_PREFIX "dump."

// cudaMalloc promises 256 bytes and gives 512, on which textures over linear memory depend.
enum { TEXTURE_ALIGNMENT = 512 };

typedef enum { GUARD_NOTHING, GUARD_END, GUARD_START } guard_side;

// A slot holds one of these, or the ticket of a posted incident. Tickets rise, so they also give
// the order.
enum { SLOT_EMPTY, SLOT_BUSY, FIRST_TICKET, SLOT_COUNT = 32 };

typedef struct {
  bool dumps; // `cucheck line`; otherwise launches are followed by progress marks
  guard_side guard;
  size_t alignment;

  atomic_ullong tickets, dropped, later_failures, unguarded_count, unguarded_bytes;
  atomic_ullong slots[SLOT_COUNT];
  incident incidents[SLOT_COUNT];
} mailbox;
