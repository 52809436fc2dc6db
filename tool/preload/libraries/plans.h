// The record of cuFFT plans. One that is destroyed stays until cuFFT uses its handle again.
#pragma once
#include "tool/preload/records/stacks.h"
#include "tool/protocol/libraries.h"

typedef struct {
  const char *library; // Two versions of cuFFT in one process number their plans separately.
  int handle;
  fft_plan plan;
  stack_id created_at, destroyed_at;
} plan_record;

// A copy of the record, whose state is UNKNOWN_PLAN if there is none.
plan_record find_plan(const char *library, int handle);

void record_plan(const plan_record *record);
