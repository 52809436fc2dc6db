// Each kernel's name and parameter layout, asked of the driver once.
#pragma once
#include "tool/preload/real/call.h"
#include "tool/preload/records/lock.h"

typedef struct {
  bool is_function; // a CUfunction, as against a CUkernel; launches take either
  parameter_layout layout;
  char name[];
} kernel;

const kernel *describe_kernel(CUfunction handle); // never freed; NULL if unknown
void forget_kernels(void);                        // their handles may be reused
