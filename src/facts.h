// What probes measure and findings read. Plain data, so a test can construct what no one GPU can
// produce.
#pragma once
#include "platform.h"

// When the check saw the status.
typedef enum {
  CUCHECK_IN_CALL,     // the expression returned it
  CUCHECK_IN_LAUNCH,   // the expression left it in the last-error slot
  CUCHECK_LEFT_OVER,   // it was in that slot before the expression ran
  CUCHECK_LAST_ERROR,  // the expression was cudaGetLastError or cudaPeekAtLastError
  CUCHECK_STORED,      // the expression was a variable
  CUCHECK_WAIT_BEFORE, // from the wait before the expression, or at a checkpoint
  CUCHECK_WAIT_AFTER
} cucheck_moment;

// What a check waits for.
typedef enum { CUCHECK_NO_WAIT, CUCHECK_STREAM, CUCHECK_DEVICE } cucheck_scope;

// In rising order of suspicion. CUCHECK_NOWHERE is weak evidence, since the memory may have been
// freed afterwards.
typedef enum {
  CUCHECK_REACHABLE,
  CUCHECK_AT_END, // of an allocation, where a freed one may have begun
  CUCHECK_NOWHERE,
  CUCHECK_HOST_OR_FREED,
  CUCHECK_NULL,
  CUCHECK_HOST,
  CUCHECK_NO_ACCESS
} cucheck_place;

typedef struct {
  uintptr_t address, base; // base and size are the allocation's, or 0
  size_t size;
  cucheck_place place;
  int owner;  // the device that holds it
  int mapped; // 1 if the range may be mapped in pieces, or go on in a neighbour
} cucheck_pointer;

// A launch that was checked. Its text is copied, since the library that made it may be unloaded
// before a report.
typedef struct {
  unsigned long long number; // among its device's launches, from 1
  int device, line, argument_count, pointer_count;
  int is_literal; // in the history only: `text` holds the whole site, and `file` and `line` are not
                  // set
  uintptr_t pointers[16];
  int positions[16];
  char file[160], text[384];
} cucheck_launch;

typedef struct {
  cucheck_launch launch;
  cucheck_pointer pointers[16];
  int weight, latest;
} cucheck_suspect;

typedef struct {
  char call[48], reason[200];
} cucheck_log_entry;

typedef struct {
  cucheck_moment moment;
  cucheck_scope clean_before; // what was waited for, without error, just before the expression
  int health;       // what the runtime said to a harmless call afterwards; -1 if it was not asked
  int lost_earlier; // a fatal status that an earlier report gave
  int has_context, forked, launches_block, under_command;
  int device, device_count, capability, driver_version, runtime_version;
  size_t free_memory, total_memory;
  const char *architectures;   // of the file that holds the check, as "750,900"; may be empty
  const char *visible_devices; // NULL if unset
  char device_name[256],
      program[128]; // the program's name, then its arguments, each ended by a NUL
  cucheck_log_entry log;
  char clean_file[160];
  int clean_line, suspect_count;
  unsigned long long launches_since;
  cucheck_suspect suspects[3];
} cucheck_facts;

// Wider than dim3, so that a count which would wrap in one is seen whole.
typedef struct {
  long long side[3];
} cucheck_extent;

typedef struct {
  cucheck_extent grid, block;
  long long shared;
} cucheck_shape;

typedef struct {
  int grid[3], block[3], threads, registers, shared_opt_in;                        // the device's
  int kernel_threads, kernel_registers, static_shared, dynamic_shared, cluster[3]; // the kernel's
} cucheck_limits;
