// A launch's arguments, read by their types, and what speaks against them.
#pragma once
#include "tool/diagnose/types.h"
#include "tool/diagnose/view.h"

typedef enum {
  USERS_KERNEL,
  FRAMEWORKS_KERNEL, // Its name is a clue, but its structs and optional pointers are its own
                     // affair.
  LIBRARYS_KERNEL    // It is private to one of NVIDIA's libraries, and is never shown.
} kernel_origin;

// One word of the parameters that may be a pointer.
typedef struct {
  int parameter;
  bool in_struct;
  int offset;       // In that struct.
  const char *type; // Of the parameter. It is empty if unknown.
  element_type element;
  const memory_facts *memory;
  cucheck__place evidence; // It is CUCHECK__REACHABLE if nothing can be held against it.
} argument;

typedef struct {
  const launch_facts *facts;
  kernel_origin origin;
  const char *library;          // As in "cuFFT". It is empty if there is none.
  cucheck__signature signature; // Its types are empty unless there is one for each parameter.
  int argument_count;
  argument arguments[PARAMETER_BYTES / 8];
} parsed_launch;

void parse_launch(incident_view *view, const launch_facts *facts, parsed_launch *into);

// Acquits the pointers to const, through which nothing can have been written.
void keep_writable_arguments(parsed_launch *launch);

// The strongest evidence in a whole parameter. A word in a struct never tells launches apart.
cucheck__place weigh_launch(const parsed_launch *launch);

// As in "argument 2 (float*)".
wording name_argument(const parsed_launch *launch, const argument *named);

// `is_certain` says that this is the launch that faulted. Returns the strongest evidence shown.
cucheck__place explain_bad_arguments(cucheck_report *report, incident_view *view,
                                     const parsed_launch *launch, bool is_certain);

void explain_misaligned_arguments(cucheck_report *report, const parsed_launch *launch);
