// Holds a library call's operands against the record of allocations, and reports what is wrong.
#pragma once
#include "tool/diagnose/operands.h"
#include "tool/preload/libraries/handles.h"

// Gives each operand's problem, and returns whether any has one or overlaps where it must not.
bool check_operands(const operand_list *operands, operand_problem problems[MOST_CALL_OPERANDS]);

typedef struct {
  const char *function;
  const uint64_t *arguments;
  int status; // It is 0 if the call has not been made, or was not refused.
  blas_scalars scalars;
  bool may_be_handled; // Programs try such a call in order to learn whether it works.
  const handle_record *record;
  const operand_list *operands; // It is NULL unless they are what is wrong.
} misuse;

// Does nothing if the call was made by another of NVIDIA's libraries.
void report_misuse(const misuse *found);
