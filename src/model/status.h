// From a status to its name, its sentence and what it means for the program.
#pragma once
#include "src/base/compiler.h"
#include "src/model/status_names.h"
#include "src/model/status_table.h"

typedef enum {
  CUCHECK__IS_PLAIN,
  CUCHECK__IS_KERNEL_FAULT,   // sticky, and a kernel's doing
  CUCHECK__IS_STICKY,         // every later call fails too, until the process is restarted
  CUCHECK__IS_MAY_STICK,      // sticky in one of its forms
  CUCHECK__IS_START_UP,       // CUDA cannot start
  CUCHECK__IS_NO_MEMORY,      // the device is out of memory
  CUCHECK__IS_HIDES_SHORTAGE, // vague, and what this library says when the device is full
  CUCHECK__IS_BAD_SHAPE,      // from a launch, it may mean that the shape breaks a limit
  CUCHECK__IS_OBSOLETE        // the library no longer returns it
} cucheck__property;

typedef struct {
  const char *name;
  const char *text; // empty if the name says all that is known
  int code;
  cucheck__property property;
} cucheck__status;

typedef struct {
  const char *key;   // as in JSON
  const char *title; // as in prose
  const char *unknown_name;
  const cucheck__status *statuses;
  int status_count;
} cucheck__library;

// The number of a status whose name the toolkit may lack, or whose header is not included.
#define CUCHECK__CODE(name) cucheck__code_##name
#define CUCHECK__CODE_ROW(code, name, ...) cucheck__code_##name = code,
enum {
  CUCHECK__CUDA_STATUSES(CUCHECK__CODE_ROW)  //
  CUCHECK__CUFFT_STATUSES(CUCHECK__CODE_ROW) //
  CUCHECK__CUBLAS_STATUSES(CUCHECK__CODE_ROW)
};

#define CUCHECK__STATUS_ROW(code, name, property, text) {#name, text, code, CUCHECK__IS_##property},
#define CUCHECK__STATUS_ARRAY(ID, key, ...) \
  static const cucheck__status key[] = {CUCHECK__##ID##_STATUSES(CUCHECK__STATUS_ROW)};
#define CUCHECK__LIBRARY_ROW(ID, key, title, ...) \
  {#key, title, "unknown " title " status", key, CUCHECK__COUNT(key)},

CUCHECK__COLD const cucheck__library *cucheck__describe_library(int library) {
  CUCHECK__LIBRARIES(CUCHECK__STATUS_ARRAY)
  static const cucheck__library libraries[] = {CUCHECK__LIBRARIES(CUCHECK__LIBRARY_ROW)};
  return &libraries[library];
}

// The driver shares the runtime's numbers, and is described by the runtime's table.
CUCHECK__COLD int cucheck__family_of(int library) {
  return library == CUCHECK_DRIVER ? (int)CUCHECK_CUDA : library;
}

CUCHECK__COLD int cucheck__is_cuda(int library) {
  return cucheck__family_of(library) == CUCHECK_CUDA;
}

// Returns NULL for a number that is not in the table.
CUCHECK__COLD const cucheck__status *cucheck__find_status(int library, int code) {
  const cucheck__library *table = cucheck__describe_library(library);
  for (int i = 0; i < table->status_count; i++)
    if (table->statuses[i].code == code) return &table->statuses[i];
  return NULL;
}

CUCHECK__EXPORT const char *cucheck__status_name(int library, int code) {
  const cucheck__status *status = cucheck__find_status(library, code);
  return status ? status->name : cucheck__describe_library(library)->unknown_name;
}

CUCHECK__EXPORT const char *cucheck__status_text(int library, int code) {
  const cucheck__status *status = cucheck__find_status(library, code);
  if (!status) return "cucheck does not know this status; a newer version may have added it";
  if (!*status->text && library == CUCHECK_DRIVER)
    status = cucheck__find_status(CUCHECK_CUDA, code);
  if (status && *status->text) return status->text;
  return code ? "the call failed" : "no error";
}

CUCHECK__COLD cucheck__property cucheck__property_of(int library, int code) {
  const cucheck__status *status = cucheck__find_status(cucheck__family_of(library), code);
  return status ? status->property : CUCHECK__IS_PLAIN;
}

// These three take a status of the runtime or the driver.

CUCHECK__COLD int cucheck__is_kernel_fault(int code) {
  return cucheck__property_of(CUCHECK_CUDA, code) == CUCHECK__IS_KERNEL_FAULT;
}

CUCHECK__COLD int cucheck__is_sticky(int code) {
  cucheck__property property = cucheck__property_of(CUCHECK_CUDA, code);
  return property == CUCHECK__IS_KERNEL_FAULT || property == CUCHECK__IS_STICKY;
}

CUCHECK__COLD int cucheck__is_start_up_failure(int code) {
  return cucheck__property_of(CUCHECK_CUDA, code) == CUCHECK__IS_START_UP;
}
