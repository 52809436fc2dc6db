// What each cuBLAS routine takes, and a call's arguments sorted by name.
#pragma once
#include "tool/protocol/libraries.h"

enum { MOST_BLAS_ARRAYS = 3 };

// These have the short names of the BLAS, so that a row of the table reads like the manual.
// clang-format off
typedef enum {
  NO_PARAMETER, HANDLE,
  SIDE, MODE, UPLO, TRANS, TRANSA, TRANSB, DIAG,
  M, N, K, KL, KU, ROWS, COLUMNS, ELEMENT_SIZE, BATCH,
  A, AP, B, C, X, Y,
  LDA, LDB, LDC, INCX, INCY,
  STRIDEA, STRIDEB, STRIDEC, STRIDEX, STRIDEY,
  ATYPE, BTYPE, CTYPE, XTYPE, YTYPE, COMPUTE_TYPE,
  ALPHA, BETA, COSINE, SINE, RESULT, PARAM, ROTG_A, ROTG_B, ROTMG_D1, ROTMG_D2, ROTMG_X1, ROTMG_Y1,
  OTHER, // No rule is about it.
  BLAS_PARAMETER_COUNT
} blas_parameter;
// clang-format on

typedef enum {
  ENUMERATOR,
  CHOICE, // The legacy interface takes this enumerator as a letter.
  COUNT,
  STEP, // It is a leading dimension or an increment.
  BATCH_STRIDE,
  POINTER,
  SCALAR,      // This pointer follows the pointer mode. The legacy interface has a value.
  SCALAR_ARRAY // This one is a pointer in both interfaces.
} parameter_kind;

typedef struct {
  const char *name;
  parameter_kind kind;
  blas_parameter step, batch_stride, type; // These describe a POINTER.
  const char *letters;                     // A CHOICE has one for each enumerator, in order.
  const char *enumerators;                 // It lists them in words.
} parameter_description;

extern const parameter_description blas_parameters[BLAS_PARAMETER_COUNT];

// An array that is SCALED is not read when its factor is zero.
typedef enum { READ, SCALED, SCALED_BY_BETA, WRITTEN } array_use;
typedef enum { VECTOR, MATRIX, TRIANGLE, PACKED, BAND, HALF_BAND } array_storage;

// A vector's length and a square matrix's order are its `rows`.
typedef struct {
  blas_parameter pointer;
  array_use use;
  array_storage storage;
  blas_parameter rows, columns;
  blas_parameter exchanged_by; // Unless this is N or LEFT, `rows` and `columns` change places.
} array_rule;

typedef enum {
  LEGACY_API = 1,    // cublasSgemm
  V2_API = 2,        // cublasSgemm_v2 and cublasSgemm_v2_64
  EXTENSION_API = 4, // cublasSgeam and cublasSgeam_64
  COPY_API = 8,      // cublasSetMatrix and cublasSetMatrix_64, which take no handle
  BOTH_APIS = LEGACY_API | V2_API,
  BOTH_APIS_WITH_VALUE = BOTH_APIS // The legacy function returns a floating-point number.
} blas_api;

// The traits of a routine.
enum {
  LEVEL_1 = 1 << 0,            // Nothing is refused, and a negative n means no work.
  FORWARD_ONLY = 1 << 1,       // An increment that is not positive means no work.
  IN_PLACE = 1 << 2,           // The output may be one of the inputs.
  REAL_ALPHA = 1 << 3,         // Alpha is real even in complex precision.
  POINTER_ARRAYS = 1 << 4,     // Each array is given as pointers to the members of a batch.
  OPTIONAL_INPUTS = 1 << 5,    // An input whose factor is zero may be any pointer.
  ONLY_LDA_CHECKED = 1 << 6,   // The library refuses nothing else, though its manual says so.
  EMPTY_NEEDS_NO_LDA = 1 << 7, // When n is 0, lda may be.
  ANY_INCREMENT = 1 << 8       // An increment may be 0.
};

typedef struct {
  const char *names;      // Spaces separate them.
  const char *precisions; // Each name has H, S, D, C or Z, or ? if its arguments tell.
  blas_api apis;
  blas_parameter parameters[MOST_LIBRARY_ARGUMENTS];
  array_rule arrays[MOST_BLAS_ARRAYS + 1];
  unsigned traits;
} blas_routine;

extern const blas_routine blas_routines[]; // It ends with a row that has no names.

bool takes_parameter(const blas_routine *routine, blas_parameter parameter);

// One exported function: a routine in one precision and one interface.
typedef struct {
  const blas_routine *routine;
  blas_api api;
  char precision;
  bool wide;    // Its integers have 64 bits.
  bool to_host; // It copies from the device.
} blas_function;

// `name` is the symbol's, such as cublasSgemm_v2_64.
bool find_blas_function(const char *name, blas_function *found);

// Lists the function's integer and pointer parameters, in order, and returns their number.
int list_blas_parameters(const blas_function *function,
                         blas_parameter list[MOST_LIBRARY_ARGUMENTS]);

typedef struct {
  blas_function function;
  uint64_t given; // It has a bit for each parameter that the function has.
  long long value[BLAS_PARAMETER_COUNT];
  blas_scalars scalars;
} blas_call;

// `words` are the integer and pointer arguments. The scalars are left as nonzero and on the host.
void read_blas_call(const blas_function *function, const uint64_t *words, blas_call *call);

static inline bool has_parameter(const blas_call *call, blas_parameter parameter) {
  return call->given >> parameter & 1;
}

// The enumerator that a CHOICE stands for, in either interface, or -1 if it is none.
int choice_of(const blas_call *call, blas_parameter parameter);
