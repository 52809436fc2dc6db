// Holds the rules against the real cuBLAS, over seeded random arguments: they must refuse what it
// refuses, and give each operand the span that it really touches. Disagreements go to stderr.
//
// usage: blas_agreement SEED CALLS_FOR_EACH_ROUTINE
#include "tests/libraries/reach.h"
#include "tool/diagnose/blas_rules.h"
#include "tool/preload/libraries/entries.h"

#include <cublas_v2.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

cublasStatus_t cublasInit(void);
cublasStatus_t cublasGetError(void);

// It is a number near 1.5 in every precision, and so is each half of it.
static const uint64_t factor[4] = {0x3ff83e003fc03e00, 0x3ff83e003fc03e00};
static cublasHandle_t handle;
static int disagreements, refused, measured;

typedef struct {
  char name[48];
  blas_call decoded;
  uint64_t words[MOST_LIBRARY_ARGUMENTS];
} random_call;

static int make_call(const random_call *call) {
  int (*function)(LIBRARY_PARAMETERS) = dlsym(RTLD_DEFAULT, call->name);
  const uint64_t *w = call->words;
  double number;
  memcpy(&number, factor, sizeof number);
  int status = function(w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], w[9], w[10], w[11], w[12], w[13], w[14],
                        w[15], w[16], w[17], w[18], w[19], w[20], w[21], w[22], number, number, number, number);
  return call->decoded.function.api == LEGACY_API ? (int)cublasGetError() : status;
}

static void run_call(const void *call) { make_call(call); }

static void disagree(const random_call *call, const char *what, const char *about) {
  blas_parameter list[MOST_LIBRARY_ARGUMENTS];
  int count = list_blas_parameters(&call->decoded.function, list);
  fprintf(stderr, "%s %s %s:", call->name, what, about);
  for (int i = 0; i < count; i++) {
    parameter_kind kind = blas_parameters[list[i]].kind;
    if (kind >= CHOICE && kind <= BATCH_STRIDE)
      fprintf(stderr, " %s=%lld", blas_parameters[list[i]].name, call->decoded.value[list[i]]);
  }
  fprintf(stderr, "\n");
  disagreements++;
}

static uint64_t pick_pointer(const blas_function *function, blas_parameter parameter) {
  int position = 0;
  while (function->routine->arrays[position].pointer != parameter) position++;
  if (!(function->routine->traits & POINTER_ARRAYS)) return (uintptr_t)buffers[position];
  void **list = (void **)buffers[BUFFER_COUNT - 1] + 8 * position;
  for (int i = 0; i < 8; i++) list[i] = buffers[position] + 4096 * i;
  return (uintptr_t)list;
}

static long long pick_enumerator(const blas_function *function, blas_parameter parameter) {
  if (parameter == COMPUTE_TYPE) return CUBLAS_COMPUTE_32F;
  // The algorithm, or one more type: 0 serves as both.
  if (parameter == OTHER) return CUDA_R_32F;
  return function->precision == 'C' ? CUDA_C_32F : CUDA_R_32F;
}

static long long pick_choice(const blas_function *function, blas_parameter parameter, bool wild) {
  const char *letters = blas_parameters[parameter].letters;
  // What gemv makes of an unknown operation depends on the kernel that it chooses.
  if (function->routine->traits & ONLY_LDA_CHECKED) wild = false;
  int choice = pick(0, (int)strlen(letters) - !wild);
  if (function->api != LEGACY_API) return choice;
  return letters[choice] ? letters[choice] + pick(0, 1) * ('a' - 'A') : 'X';
}

// Most arguments are plausible, so that most calls are accepted or have just one mistake.
static uint64_t pick_argument(const blas_function *function, blas_parameter parameter) {
  bool wild = pick(0, 9) == 0;
  if (parameter == HANDLE) return (uintptr_t)handle;
  if (parameter == ELEMENT_SIZE) return (uint64_t)(wild ? pick(-1, 0) : 4);
  if (parameter == INCX || parameter == INCY) return (uint64_t)(wild ? pick(-2, 0) : pick(1, 3));
  if (parameter == BATCH) return (uint64_t)pick(wild ? 0 : 1, 3);
  // A negative n crashes cublasSetVector.
  if (parameter == N && function->api == COPY_API) return (uint64_t)pick(0, 6);
  switch (blas_parameters[parameter].kind) {
  case CHOICE:
    return (uint64_t)pick_choice(function, parameter, wild);
  case COUNT:
    return (uint64_t)(wild ? pick(-1, 0) : pick(1, 6));
  case STEP:
    return (uint64_t)(wild ? pick(-1, 3) : pick(4, 13));
  case BATCH_STRIDE:
    return (uint64_t)pick(100, 200);
  case POINTER:
    return pick_pointer(function, parameter);
  case ENUMERATOR:
    return (uint64_t)pick_enumerator(function, parameter);
  default:
    return parameter == ALPHA || parameter == BETA ? (uintptr_t)factor : (uintptr_t)buffers[BUFFER_COUNT - 1];
  }
}

static void pick_call(const blas_routine *routine, random_call *call) {
  static const char *const suffixes[] = {"", "_64", "_v2", "_v2_64"};
  blas_function function;
  blas_parameter list[MOST_LIBRARY_ARGUMENTS];
  *call = (random_call){0};
  do {
    const char *stem = routine->names;
    for (int skipped = pick(0, (int)strlen(routine->precisions) - 1); skipped; skipped--) stem = strchr(stem, ' ') + 1;
    snprintf(call->name, sizeof call->name, "cublas%.*s%s", (int)strcspn(stem, " "), stem, suffixes[pick(0, 3)]);
  } while (!find_blas_function(call->name, &function) || function.routine != routine);
  int count = list_blas_parameters(&function, list);
  for (int i = 0; i < count; i++) call->words[i] = pick_argument(&function, list[i]);
  read_blas_call(&function, call->words, &call->decoded);
}

// Results that are a rank, or are returned by value, or come of a race, show too little.
static bool can_be_measured(const random_call *call) {
  const blas_call *decoded = &call->decoded;
  bool returns_result = decoded->function.api == LEGACY_API && decoded->function.routine->arrays[0].use == READ &&
                        decoded->function.routine->arrays[1].use != WRITTEN;
  return !returns_result && !strstr(call->name, "cublasI") && !has_parameter(decoded, PARAM) &&
         !(decoded->function.routine->traits & POINTER_ARRAYS) &&
         (!has_parameter(decoded, INCX) || decoded->value[INCX]) &&
         (!has_parameter(decoded, INCY) || decoded->value[INCY]);
}

// The manual gives these their full size, though the end of each may have no bearing on the result.
static bool may_end_unused(const blas_call *call, const array_rule *array) {
  if (has_parameter(call, DIAG) && choice_of(call, DIAG) == CUBLAS_DIAG_UNIT) return true;
  return has_parameter(call, KL) && array->pointer == X;
}

static void measure(const random_call *call) {
  operand_list operands;
  list_blas_operands(&call->decoded, &operands);
  for (const library_operand *each = operands.all; each < operands.all + operands.count; each++) {
    const array_rule *array = rule_of_operand(&call->decoded, each);
    if (!array) continue;
    experiment subject = {run_call, call, each->alignment > 1 ? each->alignment : sizeof(float)};
    if (!may_end_unused(&call->decoded, array) && !touches_last_element(&subject, each))
      disagree(call, "stops short of the end of", each->name);
    if (touches_beyond(&subject, each)) disagree(call, "goes past the end of", each->name);
    measured++;
  }
}

static void compare(const random_call *call) {
  if (!dlsym(RTLD_DEFAULT, call->name)) {
    // A routine that takes no size has no 64-bit form.
    if (call->decoded.function.routine->arrays->pointer) disagree(call, "is not in", "the library");
    return;
  }
  blas_refusal refusal = find_blas_refusal(&call->decoded);
  int status = make_call(call);
  // A copy may return the error that the previous one left behind.
  if (status && call->decoded.function.api == COPY_API) status = make_call(call);
  cudaDeviceSynchronize();
  refused += status != 0;
  if (status && !refusal.rule) disagree(call, "fails with", cublasGetStatusName(status));
  if (!status && refusal.rule) disagree(call, "accepts", blas_parameters[refusal.parameter].name);
  if (!status && !refusal.rule && can_be_measured(call)) measure(call);
}

int main(int count, char **words) {
  if (count != 3 || cublasCreate(&handle) || cublasInit()) return 2;
  seed = strtoull(words[1], NULL, 10);
  long calls = strtol(words[2], NULL, 10);
  allocate_buffers();
  for (const blas_routine *routine = blas_routines; routine->names; routine++) {
    for (long i = 0; i < calls; i++) {
      random_call call;
      pick_call(routine, &call);
      compare(&call);
    }
  }
  printf("%d calls refused, %d operands measured\n", refused, measured);
  return disagreements != 0;
}
