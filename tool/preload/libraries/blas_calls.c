// Checks each call to cuBLAS, and passes it on.
#include "tool/diagnose/blas_rules.h"
#include "tool/preload/libraries/entries.h"
#include "tool/preload/libraries/misuse.h"
#include "tool/preload/records/accused.h"
#include "tool/preload/records/addresses.h"

#include <cublas_v2.h>

typedef struct {
  void *real;
  blas_function function;
  __typeof__(&cublasGetPointerMode_v2) get_pointer_mode;
} prepared_function;

typedef struct {
  const library_entry *entry;
  const prepared_function *prepared;
  uint64_t words[MOST_LIBRARY_ARGUMENTS];
  double by_value[2]; // The registers that hold the legacy interface's alpha.
  blas_call call;
  handle_record record;
  bool report_if_refused;
} watched_call;

static const prepared_function *prepare(library_entry *entry) {
  const prepared_function *kept = entry->prepared;
  if (kept) return kept;
  prepared_function found = {.real = find_library_function(entry, entry->name),
                             .get_pointer_mode =
                                 find_library_function(entry, "cublasGetPointerMode_v2")};
  find_blas_function(entry->name, &found.function);
  return keep_prepared(entry, &found, sizeof found);
}

static factor_value read_legacy_alpha(const watched_call *watched) {
  number_format format = format_of_factor(&watched->call, ALPHA);
  unsigned char bytes[sizeof watched->by_value];
  memcpy(bytes, watched->by_value, sizeof bytes);
#ifdef __aarch64__ // Here even a single-precision imaginary part has a register to itself.
  memcpy(bytes + format.part_size, &watched->by_value[1], format.part_size);
#endif
  return value_of_factor(format, bytes);
}

static factor_value read_factor(const blas_call *call, blas_parameter factor) {
  uintptr_t address = (uintptr_t)call->value[factor];
  if (!has_parameter(call, factor)) return NONZERO_FACTOR;
  if (call->scalars.on_device || !is_host_memory(address)) return UNKNOWN_FACTOR;
  return value_of_factor(format_of_factor(call, factor), (const unsigned char *)address);
}

static void read_factors(watched_call *watched) {
  blas_call *call = &watched->call;
  if (call->function.api != LEGACY_API) {
    call->scalars.alpha = read_factor(call, ALPHA);
    call->scalars.beta = read_factor(call, BETA);
  } else if (takes_parameter(call->function.routine, ALPHA)) {
    call->scalars.alpha = read_legacy_alpha(watched);
  }
}

static bool has_scalars_on_device(const watched_call *watched) {
  cublasPointerMode_t mode = CUBLAS_POINTER_MODE_HOST;
  if (has_parameter(&watched->call, HANDLE))
    watched->prepared->get_pointer_mode((cublasHandle_t)watched->call.value[HANDLE], &mode);
  return mode == CUBLAS_POINTER_MODE_DEVICE;
}

static void report(const watched_call *watched, int status, const operand_list *operands) {
  report_misuse(&(misuse){.function = watched->entry->name,
                          .arguments = watched->words,
                          .status = status,
                          .scalars = watched->call.scalars,
                          .may_be_handled = status == CUBLAS_STATUS_NOT_SUPPORTED,
                          .record = &watched->record,
                          .operands = operands});
}

// An operand whose factor is zero is not read. Reading a factor safely takes a system call, so that
// waits until something looks wrong.
static bool has_bad_operand(watched_call *watched, operand_list *operands) {
  operand_problem problems[MOST_CALL_OPERANDS];
  list_blas_operands(&watched->call, operands);
  if (!check_operands(operands, problems)) return false;
  read_factors(watched);
  list_blas_operands(&watched->call, operands);
  return check_operands(operands, problems);
}

// A copy works with memory on either side, whatever its name says, so only an overrun is certain.
static bool has_overrun(const operand_list *operands) {
  operand_problem problems[MOST_CALL_OPERANDS] = {0};
  check_operands(operands, problems);
  return problems[0] == PAST_THE_END || problems[1] == PAST_THE_END;
}

static bool has_bad_handle(watched_call *watched) {
  if (!has_parameter(&watched->call, HANDLE)) return false;
  watched->record = find_handle(watched->entry->version, (uintptr_t)watched->call.value[HANDLE]);
  return watched->record.handle.state == DESTROYED_HANDLE ||
         is_of_other_device(watched->record.handle, current_device());
}

static void check_before(watched_call *watched) {
  blas_call *call = &watched->call;
  operand_list operands;
  read_blas_call(&watched->prepared->function, watched->words, call);
  if (has_bad_handle(watched)) {
    report(watched, 0, NULL);
    return;
  }
  blas_refusal refusal = find_blas_refusal(call);
  bool is_copy = call->function.api == COPY_API;
  if (refusal.rule) {
    // The legacy status cannot be read without clearing it, and a negative n crashes a copy.
    if (call->function.api == LEGACY_API || (is_copy && refusal.parameter == N))
      report(watched, CUBLAS_STATUS_INVALID_VALUE, NULL);
    else
      watched->report_if_refused = true;
    return;
  }
  call->scalars.on_device = has_scalars_on_device(watched);
  if (!has_bad_operand(watched, &operands)) return;
  if (is_copy && !has_overrun(&operands))
    watched->report_if_refused = true;
  else
    report(watched, 0, &operands);
}

static void check_after(watched_call *watched, int status) {
  operand_list operands;
  bool has_bad_types = status == CUBLAS_STATUS_NOT_SUPPORTED && !inside_accused_call &&
                       has_parameter(&watched->call, ATYPE);
  if (!has_bad_types && !(status && watched->report_if_refused)) return;
  if (has_bad_types || find_blas_refusal(&watched->call).rule) {
    report(watched, status, NULL);
  } else {
    list_blas_operands(&watched->call, &operands);
    report(watched, status, &operands);
  }
}

int on_blas_call(LIBRARY_PARAMETERS, double entry_bits) {
  library_entry *entry = entry_of(entry_bits);
  watched_call watched = {entry, prepare(entry), {EACH_WORD()}, .by_value = {f0, f1}};
  int (*real)(LIBRARY_PARAMETERS) = watched.prepared->real;
  if (begin_library_call()) check_before(&watched);
  int status = real(LIBRARY_ARGUMENTS);
  check_after(&watched, status);
  end_library_call();
  return status;
}

floating_result on_blas_call_with_value(LIBRARY_PARAMETERS, double entry_bits) {
  library_entry *entry = entry_of(entry_bits);
  watched_call watched = {entry, prepare(entry), {EACH_WORD()}, .by_value = {f0, f1}};
  floating_result (*real)(LIBRARY_PARAMETERS) = watched.prepared->real;
  if (begin_library_call()) check_before(&watched);
  floating_result result = real(LIBRARY_ARGUMENTS);
  end_library_call();
  return result;
}

int on_blas_create(LIBRARY_PARAMETERS, double entry_bits) {
  library_entry *entry = entry_of(entry_bits);
  int (*real)(LIBRARY_PARAMETERS) = prepare(entry)->real;
  bool checked = begin_library_call();
  int status = real(LIBRARY_ARGUMENTS);
  if (checked && !status) {
    handle_record record = {.library = entry->version, .value = *(const uintptr_t *)w0};
    note_creation(&record, LIVE_HANDLE);
    record_handle(&record);
  }
  end_library_call();
  return status;
}

int on_blas_destroy(LIBRARY_PARAMETERS, double entry_bits) {
  library_entry *entry = entry_of(entry_bits);
  int (*real)(LIBRARY_PARAMETERS) = prepare(entry)->real;
  if (begin_library_call()) record_destruction(find_handle(entry->version, w0));
  int status = real(LIBRARY_ARGUMENTS);
  end_library_call();
  return status;
}
