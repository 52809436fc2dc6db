// A watched process is often one that writes where it should not, and the mailbox is within its
// reach. So each incident is sealed when it is posted, and the command reads none that has changed.
#pragma once
#include "tool/protocol/incident.h"

#include <stddef.h>
#include <string.h>

// It is FNV-1a, taken a word at a time, of everything before the seal.
static inline uint64_t seal_of(const incident *sealed) {
  uint64_t hash = 0xcbf29ce484222325;
  for (size_t at = 0; at < offsetof(incident, seal); at += sizeof hash) {
    uint64_t word = 0;
    memcpy(&word, (const char *)sealed + at, sizeof word);
    hash = (hash ^ word) * 0x100000001b3;
    hash ^= hash >> 32;
  }
  return hash;
}
