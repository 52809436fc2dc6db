// The table of the real driver's functions. Everything that the stand-in asks of CUDA goes through
// it, so a test can put a driver of its own behind it.
#pragma once
#include <cuda.h>
#include <stdatomic.h>

// The real driver's function, or one that returns CUDA_ERROR_NOT_SUPPORTED if it has none.
// REAL expands cuda.h's renaming macros first, and REAL_AS takes the name as it is written.
#define REAL(function) REAL_AS(__typeof__(&(function)), function)
#define REAL_AS(type, function) \
  ({ \
    static _Atomic(void *) cache_; \
    (type) find_real(&cache_, #function); \
  })

void *find_real(_Atomic(void *) *cache, const char *name);

// Returns the function of that name, or NULL.
typedef void *driver_lookup(const char *name);

// Replaces the driver. Call it before any function is used, since each is looked up only once.
void set_real_driver(driver_lookup *lookup);
