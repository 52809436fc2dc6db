#include "tool/diagnose/blas_routines.h"

#include <string.h>

_Static_assert(BLAS_PARAMETER_COUNT <= 64, "blas_call.given has a bit for each parameter");

#define OPERATIONS "CUBLAS_OP_N, CUBLAS_OP_T or CUBLAS_OP_C"
#define SIDES "CUBLAS_SIDE_LEFT or CUBLAS_SIDE_RIGHT"

const parameter_description blas_parameters[BLAS_PARAMETER_COUNT] = {
    [HANDLE] = {.name = "handle", POINTER},
    [SIDE] = {"side", CHOICE, .letters = "LR", SIDES},
    [MODE] = {"mode", CHOICE, .letters = "LR", SIDES},
    [UPLO] = {"uplo", CHOICE, .letters = "LU", "CUBLAS_FILL_MODE_LOWER or CUBLAS_FILL_MODE_UPPER"},
    [TRANS] = {"trans", CHOICE, .letters = "NTC", OPERATIONS},
    [TRANSA] = {"transa", CHOICE, .letters = "NTC", OPERATIONS},
    [TRANSB] = {"transb", CHOICE, .letters = "NTC", OPERATIONS},
    [DIAG] = {"diag", CHOICE, .letters = "NU", "CUBLAS_DIAG_NON_UNIT or CUBLAS_DIAG_UNIT"},
    [M] = {.name = "m", COUNT},
    [N] = {.name = "n", COUNT},
    [K] = {.name = "k", COUNT},
    [KL] = {.name = "kl", COUNT},
    [KU] = {.name = "ku", COUNT},
    [ROWS] = {.name = "rows", COUNT},
    [COLUMNS] = {.name = "cols", COUNT},
    [ELEMENT_SIZE] = {.name = "elemSize", COUNT},
    [BATCH] = {.name = "batchCount", COUNT},
    [A] = {.name = "A", POINTER, LDA, STRIDEA, ATYPE},
    [AP] = {.name = "AP", POINTER},
    [B] = {.name = "B", POINTER, LDB, STRIDEB, BTYPE},
    [C] = {.name = "C", POINTER, LDC, STRIDEC, CTYPE},
    [X] = {.name = "x", POINTER, INCX, STRIDEX, XTYPE},
    [Y] = {.name = "y", POINTER, INCY, STRIDEY, YTYPE},
    [LDA] = {.name = "lda", STEP},
    [LDB] = {.name = "ldb", STEP},
    [LDC] = {.name = "ldc", STEP},
    [INCX] = {.name = "incx", STEP},
    [INCY] = {.name = "incy", STEP},
    [STRIDEA] = {.name = "strideA", BATCH_STRIDE},
    [STRIDEB] = {.name = "strideB", BATCH_STRIDE},
    [STRIDEC] = {.name = "strideC", BATCH_STRIDE},
    [STRIDEX] = {.name = "stridex", BATCH_STRIDE},
    [STRIDEY] = {.name = "stridey", BATCH_STRIDE},
    [ATYPE] = {.name = "Atype", ENUMERATOR},
    [BTYPE] = {.name = "Btype", ENUMERATOR},
    [CTYPE] = {.name = "Ctype", ENUMERATOR},
    [XTYPE] = {.name = "xType", ENUMERATOR},
    [YTYPE] = {.name = "yType", ENUMERATOR},
    [COMPUTE_TYPE] = {.name = "computeType", ENUMERATOR},
    [ALPHA] = {.name = "alpha", SCALAR},
    [BETA] = {.name = "beta", SCALAR},
    [COSINE] = {.name = "c", SCALAR},
    [SINE] = {.name = "s", SCALAR},
    [RESULT] = {.name = "result", SCALAR},
    [PARAM] = {.name = "param", SCALAR_ARRAY},
    [ROTG_A] = {.name = "a", SCALAR},
    [ROTG_B] = {.name = "b", SCALAR},
    [ROTMG_D1] = {.name = "d1", SCALAR},
    [ROTMG_D2] = {.name = "d2", SCALAR},
    [ROTMG_X1] = {.name = "x1", SCALAR},
    [ROTMG_Y1] = {.name = "y1", SCALAR},
};

// clang-format off
#define TAKES(...) {__VA_ARGS__}
#define USES(...) {__VA_ARGS__}
#define ROUTINE(...) {__VA_ARGS__},

// What several rows share.
#define GEMV_OPERANDS \
  USES({A, SCALED, MATRIX, M, N}, {X, SCALED, VECTOR, N, M, TRANS}, \
       {Y, WRITTEN, VECTOR, M, N, TRANS})
#define SYMV_OPERANDS(matrix, storage) \
  USES({matrix, SCALED, storage, N}, {X, SCALED, VECTOR, N}, {Y, WRITTEN, VECTOR, N})
#define SYR_OPERANDS(matrix, storage) \
  USES({X, SCALED, VECTOR, N}, {matrix, WRITTEN, storage, N})
#define SYR2_OPERANDS(matrix, storage) \
  USES({X, SCALED, VECTOR, N}, {Y, SCALED, VECTOR, N}, {matrix, WRITTEN, storage, N})
#define GEMM_OPERANDS \
  USES({A, SCALED, MATRIX, M, K, TRANSA}, {B, SCALED, MATRIX, K, N, TRANSB}, \
       {C, WRITTEN, MATRIX, M, N})
#define SYMM_OPERANDS \
  USES({A, SCALED, TRIANGLE, M, N, SIDE}, {B, SCALED, MATRIX, M, N}, {C, WRITTEN, MATRIX, M, N})
#define SYRK_OPERANDS \
  USES({A, SCALED, MATRIX, N, K, TRANS}, {C, WRITTEN, TRIANGLE, N})
#define SYR2K_OPERANDS \
  USES({A, SCALED, MATRIX, N, K, TRANS}, {B, SCALED, MATRIX, N, K, TRANS}, \
       {C, WRITTEN, TRIANGLE, N})
#define TRSM_OPERANDS \
  USES({A, SCALED, TRIANGLE, M, N, SIDE}, {B, WRITTEN, MATRIX, M, N})
#define STRIDED_GEMM_PARAMETERS \
  TAKES(TRANSA, TRANSB, M, N, K, ALPHA, A, LDA, STRIDEA, B, LDB, STRIDEB, BETA, C, LDC, STRIDEC, \
        BATCH)
// clang-format on

// A row leaves out the fields that it does not need.
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
const blas_routine blas_routines[] = {
#include "tool/diagnose/blas_routine_list.h"
    {0}};

bool takes_parameter(const blas_routine *routine, blas_parameter parameter) {
  for (const blas_parameter *each = routine->parameters; *each; each++)
    if (*each == parameter) return true;
  return false;
}

// The position of the first `length` letters of `word` among the words of `list`, or -1.
static int position_of_word(const char *list, const char *word, size_t length) {
  for (int position = 0; *list; position++) {
    size_t listed = strcspn(list, " ");
    if (listed == length && !strncmp(list, word, length)) return position;
    list += listed + strspn(list + listed, " ");
  }
  return -1;
}

// The interfaces whose names end in this way.
static unsigned apis_with_suffix(const char *suffix) {
  if (!*suffix) return LEGACY_API | EXTENSION_API | COPY_API;
  if (!strcmp(suffix, "_64")) return EXTENSION_API | COPY_API;
  if (!strcmp(suffix, "_v2") || !strcmp(suffix, "_v2_64")) return V2_API;
  return 0;
}

bool find_blas_function(const char *name, blas_function *found) {
  static const char prefix[] = "cublas";
  if (strncmp(name, prefix, strlen(prefix)) != 0) return false;
  const char *stem = name + strlen(prefix);
  size_t length = strcspn(stem, "_");
  for (const blas_routine *routine = blas_routines; routine->names; routine++) {
    int position = position_of_word(routine->names, stem, length);
    unsigned api = routine->apis & apis_with_suffix(stem + length);
    if (position < 0 || !api) continue;
    *found = (blas_function){.routine = routine,
                             .api = (blas_api)api,
                             .precision = routine->precisions[position],
                             .wide = strstr(stem, "_64"),
                             .to_host = api == COPY_API && *stem == 'G'};
    return true;
  }
  return false;
}

int list_blas_parameters(const blas_function *function,
                         blas_parameter list[MOST_LIBRARY_ARGUMENTS]) {
  int count = 0;
  if (function->api & (V2_API | EXTENSION_API)) list[count++] = HANDLE;
  for (const blas_parameter *each = function->routine->parameters; *each; each++)
    if (function->api != LEGACY_API || blas_parameters[*each].kind != SCALAR) list[count++] = *each;
  return count;
}

// A register's bits above a narrow argument are undefined.
static long long value_of_word(const blas_function *function, parameter_kind kind, uint64_t word) {
  if (kind == CHOICE && function->api == LEGACY_API) return (unsigned char)word;
  if (kind == CHOICE || kind == ENUMERATOR) return (int)word;
  if ((kind == COUNT || kind == STEP) && !function->wide) return (int)word;
  return (long long)word;
}

void read_blas_call(const blas_function *function, const uint64_t *words, blas_call *call) {
  blas_parameter list[MOST_LIBRARY_ARGUMENTS];
  int count = list_blas_parameters(function, list);
  *call = (blas_call){.function = *function};
  for (int i = 0; i < count; i++) {
    call->given |= 1ULL << list[i];
    call->value[list[i]] = value_of_word(function, blas_parameters[list[i]].kind, words[i]);
  }
}

int choice_of(const blas_call *call, blas_parameter parameter) {
  const char *letters = blas_parameters[parameter].letters;
  long long value = call->value[parameter];
  for (int i = 0; letters[i]; i++) {
    bool is_letter = value == letters[i] || value == letters[i] - 'A' + 'a';
    if (call->function.api == LEGACY_API ? is_letter : value == i) return i;
  }
  return -1;
}
