// A program may pass cuBLAS and cuFFT any numbers at all, and the rules must not overflow on them.
#include "tests/fuzz/fuzz.h"

// NOLINTBEGIN(bugprone-suspicious-include)
#include "tool/diagnose/blas_routines.c"
#include "tool/diagnose/blas_rules.c"
#include "tool/diagnose/fft_rules.c"
#include "tool/diagnose/operands.c"
// NOLINTEND(bugprone-suspicious-include)

typedef struct {
  uint8_t row, choices;
  uint64_t words[MOST_LIBRARY_ARGUMENTS];
  long long sizes[MOST_FFT_RANK], embed[MOST_FFT_RANK];
} fuzzed_call;

static void check_list(const operand_list *operands) {
  assert(operands->count <= MOST_CALL_OPERANDS);
  for (int i = 0; i < operands->count; i++)
    assert(operand_bytes(&operands->all[i]) > 0 && operands->all[i].alignment > 0);
  find_overlap(operands);
}

static void try_blas(const fuzzed_call *given) {
  const size_t rows = sizeof blas_routines / sizeof *blas_routines - 1;
  const blas_routine *routine = &blas_routines[given->row % rows];
  bool has_both = routine->apis == BOTH_APIS;
  blas_function function = {.routine = routine,
                            .api = has_both ? LEGACY_API << given->choices % 2 : routine->apis,
                            .precision = routine->precisions[0],
                            .wide = given->choices & 2};
  blas_call call;
  operand_list operands;
  read_blas_call(&function, given->words, &call);
  if (find_blas_refusal(&call).rule) return;
  list_blas_operands(&call, &operands);
  check_list(&operands);
}

static void try_fft(fuzzed_call given) {
  const fft_function *function = find_fft_function("cufftXtMakePlanMany");
  fft_plan plan = {0};
  operand_list operands;
  for (int i = 0; function->parameters[i]; i++) {
    if (function->parameters[i] == SIZES) given.words[i] = (uintptr_t)given.sizes;
    if (function->parameters[i] == EMBED && given.words[i]) given.words[i] = (uintptr_t)given.embed;
  }
  read_fft_plan(function, given.words, &plan);
  fft_exec exec = read_fft_exec(find_fft_function("cufftXtExec"), given.words + 12, &plan);
  find_broken_exec_rule(&exec, (handle_facts){LIVE_HANDLE, 0}, 0);
  list_fft_operands(&exec, &operands);
  check_list(&operands);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  fuzzed_call given = {0};
  if (size) memcpy(&given, data, size < sizeof given ? size : sizeof given);
  try_blas(&given);
  try_fft(given);
  return 0;
}
