// Follows each cuFFT plan from its making to its end, and checks the calls that run it.
#include "tool/diagnose/fft_rules.h"
#include "tool/preload/libraries/entries.h"
#include "tool/preload/libraries/misuse.h"

#include <cufft.h>

typedef struct {
  void *real;
  const fft_function *function;
  __typeof__(&cufftGetSize) get_work_size;
} prepared_function;

typedef struct {
  const prepared_function *prepared;
  uint64_t words[MOST_LIBRARY_ARGUMENTS];
  handle_record record;
  operand_list operands;
  bool report_if_refused;
} watched_call;

static const prepared_function *prepare(library_entry *entry) {
  const prepared_function *kept = entry->prepared;
  if (kept) return kept;
  prepared_function found = {find_library_function(entry, entry->name),
                             find_fft_function(entry->name),
                             find_library_function(entry, "cufftGetSize")};
  return keep_prepared(entry, &found, sizeof found);
}

static bool makes_handle(const fft_function *function) {
  return function->parameters[0] == NEW_PLAN;
}

static void report(const watched_call *watched, int status) {
  report_misuse(&(misuse){.function = watched->prepared->function->name,
                          .arguments = watched->words,
                          .status = status,
                          .record = &watched->record,
                          .operands = &watched->operands});
}

// What cuFFT will refuse is reported afterwards, with its status.
static void check_exec(watched_call *watched) {
  const fft_plan *plan = &watched->record.plan;
  operand_problem problems[MOST_CALL_OPERANDS] = {0};
  fft_exec exec = read_fft_exec(watched->prepared->function, watched->words, plan);
  exec_rule broken = find_broken_exec_rule(&exec, watched->record.handle, current_device());
  if (broken == WRONG_TYPE || broken == OTHER_DEVICE || broken == CROWDED_OUTPUT) {
    report(watched, 0);
  } else if (broken) {
    watched->report_if_refused = broken != NO_PLAN;
  } else {
    list_fft_operands(&exec, &watched->operands);
    if (!check_operands(&watched->operands, problems)) return;
    watched->report_if_refused = problems[0] == NOT_ALIGNED || problems[1] == NOT_ALIGNED;
    if (!watched->report_if_refused) report(watched, 0);
  }
}

// For a plan on several GPUs, cufftGetSize would write several sizes.
static void read_work_size(watched_call *watched) {
  handle_record *record = &watched->record;
  if (!record->plan.layout_hidden)
    watched->prepared->get_work_size((cufftHandle)record->value, &record->plan.work_size);
}

static void record_success(watched_call *watched) {
  const fft_function *function = watched->prepared->function;
  handle_record *record = &watched->record;
  fft_plan *plan = &record->plan;
  if (makes_handle(function)) record->value = *(const unsigned *)watched->words[0];
  switch (function->action) {
  case CREATES:
    note_creation(record, EMPTY_HANDLE);
    break;
  case PLANS:
  case PLANS_IN_64_BITS:
    read_fft_plan(function, watched->words, plan);
    read_work_size(watched);
    note_creation(record, LIVE_HANDLE);
    break;
  case SETS_ALLOCATION:
    if (record->handle.state == EMPTY_HANDLE) plan->own_work_area = !(int)watched->words[1];
    break;
  case SETS_WORK_AREA:
    plan->own_work_area = true;
    plan->work_area = watched->words[1];
    break;
  case CHANGES_WORK_SIZE:
    read_work_size(watched);
    break;
  case HIDES_LAYOUT:
    plan->layout_hidden = true;
    break;
  default:
    return;
  }
  record_handle(record);
}

static void check_refusal(watched_call *watched, int status) {
  const fft_function *function = watched->prepared->function;
  handle_state state = watched->record.handle.state;
  bool is_explained = watched->report_if_refused;
  if (status == CUFFT_INVALID_PLAN) {
    // Programs destroy a plan that they may never have made.
    bool is_tidying = function->action == DESTROYS && state != DESTROYED_HANDLE;
    bool suits_handle = state == (makes_plan(function) ? EMPTY_HANDLE : LIVE_HANDLE);
    is_explained = !makes_handle(function) && !is_tidying && !suits_handle;
  } else if (makes_plan(function)) {
    read_fft_plan(function, watched->words, &watched->record.plan);
    is_explained = find_plan_refusal(&watched->record.plan).rule != FFT_ACCEPTED;
  }
  if (is_explained) report(watched, status);
}

static void check_before(watched_call *watched, const char *library) {
  const fft_function *function = watched->prepared->function;
  handle_record *record = &watched->record;
  record->library = library;
  if (!makes_handle(function)) *record = find_handle(library, (unsigned)watched->words[0]);
  if (function->action == EXECUTES) check_exec(watched);
  if (function->action == DESTROYS) record_destruction(*record);
}

int on_fft_call(LIBRARY_PARAMETERS, double entry_bits) {
  library_entry *entry = entry_of(entry_bits);
  watched_call watched = {prepare(entry), .words = {EACH_WORD()}};
  int (*real)(LIBRARY_PARAMETERS) = watched.prepared->real;
  bool checked = begin_library_call();
  if (checked) check_before(&watched, entry->version);
  int status = real(LIBRARY_ARGUMENTS);
  if (checked && status) check_refusal(&watched, status);
  if (checked && !status) record_success(&watched);
  end_library_call();
  return status;
}
