// Each kernel's name and parameter layout, asked of the driver once.
#pragma once
#include "tool/preload/real/call.h"
#include "tool/preload/records/lock.h"

typedef struct {
  bool is_function;  // Launches take either a CUfunction or a CUkernel.
  int static_shared; // It is -1 if the driver will not say.
  parameter_layout layout;
  char name[];
} kernel;

// The result is never freed. It is NULL if the driver does not know the handle.
const kernel *describe_kernel(CUfunction handle);

size_t parameter_bytes(const kernel *described); // Of those in its layout. It accepts NULL.

void forget_kernels(void); // Call it when their handles may be reused.
