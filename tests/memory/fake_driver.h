// A driver for the guarding allocator that maps the host's own pages, and can fail any one call.
#pragma once
#include "tool/preload/guard/driver.h"

#include <stdatomic.h>

enum { FAKE_PAGE = 1 << 14 };

typedef struct {
  size_t total, taken_by_others;
  int failing_call; // counted from 1, among the calls that can fail; 0 for none
  CUresult failure;
  atomic_int calls;
  atomic_int tokens, handles, reservations, mappings; // outstanding
  atomic_size_t mapped_bytes;
  atomic_uint readers; // a bit for each device, as the latest calls of set_access left them
} fake_device;

extern fake_device fake;
extern const guard_driver fake_driver;

bool is_mapped(CUdeviceptr address);
