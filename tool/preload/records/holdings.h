// Device memory that is not an allocation with an address of its own: arrays, and what the program
// maps for itself. It is recorded only so that it counts in the totals.
#pragma once
#include "tool/preload/records/stacks.h"

typedef struct {
  uintptr_t handle; // an array, or the start of a mapping
  size_t size;
  CUcontext context; // NULL if it outlives its context
  CUdevice device;
  stack_id made_at;
} holding;

void record_holding(holding made);
size_t drop_holding(uintptr_t handle); // Returns its size, or 0 if there is none.
holding *list_holdings(size_t *count); // The caller frees the array.
