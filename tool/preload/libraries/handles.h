// The record of cuBLAS handles and cuFFT plans. One that is destroyed stays until its library uses
// that value again.
#pragma once
#include "tool/preload/records/stacks.h"
#include "tool/protocol/libraries.h"

typedef struct {
  const char *library; // Two versions of cuFFT in one process number their plans separately.
  uintptr_t value;
  handle_facts handle;
  fft_plan plan;
  stack_id created_at, destroyed_at;
} handle_record;

// A copy of the record, whose state is UNKNOWN_HANDLE if there is none.
handle_record find_handle(const char *library, uintptr_t value);

void record_handle(const handle_record *record);

// Marks the record as made here, on the current device.
void note_creation(handle_record *record, handle_state state);

// Call it before the library does, since another thread may then be given the same value.
void record_destruction(handle_record record);

int current_device(void); // It is -1 if no context is current.
