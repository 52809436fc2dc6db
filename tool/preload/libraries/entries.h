// How a call to cuBLAS or cuFFT reaches the stand-in, and how it is passed on.
#pragma once
#include "tool/preload/real/threads.h"
#include "tool/protocol/libraries.h"

#include <stdatomic.h>
#include <string.h>

// entries.S lays out one of these for each function in each version of its library.
typedef struct {
  _Atomic(void *) prepared; // What the handler has looked up about the function, or NULL.
  char version[24];         // It is also the library's soname.
  char name[];
} library_entry;

// Integers and pointers travel apart from floating-point numbers, each in their own order, and the
// numbers that legacy cuBLAS takes by value fit in four registers. So this one signature carries
// the arguments of every function untouched.
// clang-format off
#define EACH_WORD(type) \
  type w0, type w1, type w2, type w3, type w4, type w5, type w6, type w7, type w8, type w9, \
  type w10, type w11, type w12, type w13, type w14, type w15, type w16, type w17, type w18, \
  type w19, type w20, type w21, type w22
// clang-format on
#define LIBRARY_PARAMETERS EACH_WORD(uint64_t), double f0, double f1, double f2, double f3
#define LIBRARY_ARGUMENTS EACH_WORD(), f0, f1, f2, f3

// It comes back in the two registers that hold any real or complex result.
typedef struct {
  double first, second;
} floating_result;

// The handlers that entries.S jumps to. `entry_bits` holds the address of a library_entry.
int on_blas_call(LIBRARY_PARAMETERS, double entry_bits);
floating_result on_blas_call_with_value(LIBRARY_PARAMETERS, double entry_bits);
int on_blas_create(LIBRARY_PARAMETERS, double entry_bits);
int on_blas_destroy(LIBRARY_PARAMETERS, double entry_bits);
int on_fft_call(LIBRARY_PARAMETERS, double entry_bits);

static inline library_entry *entry_of(double entry_bits) {
  library_entry *entry;
  memcpy(&entry, &entry_bits, sizeof entry_bits);
  return entry;
}

// The function of that name in the entry's own library, however that was loaded. If there is none,
// the process ends as the loader would have ended it.
void *find_library_function(const library_entry *entry, const char *name);

// Keeps a copy of `prepared`, unless another thread came first, and returns the one that is kept.
void *keep_prepared(library_entry *entry, const void *prepared, size_t size);

// Returns false for a call that is not the program's own to answer for: outside the command, after
// a fault, or when a library calls one of its own entry points. Each call is ended, either way.
bool begin_library_call(void);
void end_library_call(void);

// For dlsym: the entry point that stands in for `found`, or `found` if there is none.
void *wrap_library_function(const char *name, void *found);
