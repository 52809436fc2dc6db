#include "tool/preload/incident/failures.h"
#include "src/base/environment.h"
#include "src/model/finding_ids.h"
#include "src/model/status.h"
#include "tool/preload/incident/faults.h"

typedef enum {
  NO_FAILURE,
  COUNTED,
  HELD,
  EXPECTED // It would have been counted, but CUCHECK_ALLOW may yet allow it.
} failure_standing;

static THREAD_OWN struct {
  held_failure held;
  failure_standing standing;
  bool is_old; // The program has since allocated, copied or launched.
} latest;

static THREAD_OWN struct {
  int library, status; // The status is 0 outside CUCHECK_ALLOW.
} expected;

// Whether the program may have heard of that failure by this status.
static bool may_surface_as(const failure_record *happened, int library, int status) {
  if (!cucheck__is_cuda(library))
    return happened->in_library || (happened->status == CUDA_ERROR_OUT_OF_MEMORY &&
                                    cucheck__property_of(library, status) == CUCHECK__IS_NO_MEMORY);
  if (happened->in_library) return false;
  // Runtimes before CUDA 13 rename the status of a launch whose shape is refused.
  bool is_refused_launch = happened->status == CUDA_ERROR_INVALID_VALUE &&
                           cucheck__starts_with(happened->call, "cuLaunch");
  return happened->status == status ||
         (is_refused_launch && status == cudaErrorInvalidConfiguration);
}

static bool is_expected(const failure_record *happened) {
  return expected.status && may_surface_as(happened, expected.library, expected.status);
}

static void confirm_if_expected(void) {
  if (latest.standing != EXPECTED) return;
  confirm_failure(&latest.held, 0);
  latest.standing = COUNTED;
}

incident *count_and_begin(const failure_record *happened) {
  held_failure missing;
  bool uses_null = happened->has_bad_range && find_missing_allocation(happened->address, &missing);
  if (uses_null) confirm_failure(&missing, happened->stack);
  if (!count_failure(happened, uses_null ? &missing.failure : NULL)) return NULL;
  incident *begun = begin_lesser_incident(happened->kind, happened->status, SHOW_AT_ONCE);
  file_report(happened, begun);
  if (begun) recall_shortage(begun);
  return begun;
}

incident *begin_failure(const failure_record *happened, showing when,
                        const memory_request *request) {
  // Of several tries inside one CUCHECK_ALLOW, the last stands for all.
  if (latest.standing == EXPECTED && is_expected(happened))
    withdraw(latest.held.receipt);
  else
    confirm_if_expected();

  failure_standing standing = when == SHOW_AT_ONCE ? COUNTED : HELD;
  if (standing == COUNTED && is_expected(happened)) {
    standing = EXPECTED;
    when = SHOW_IF_PROGRAM_FAILS;
  }
  incident *begun = standing == COUNTED
                        ? count_and_begin(happened)
                        : begin_lesser_incident(happened->kind, happened->status, when);
  latest.held = (held_failure){*happened, receipt_of(begun)};
  latest.standing = standing;
  latest.is_old = false;
  if (request && !happened->in_library)
    note_failed_allocation(latest.held, *request);
  else if (standing == HELD)
    hold_doubt(latest.held);
  return begun;
}

// Once the program makes a call of its own, it has got past the library's call.
void note_success(failure_kind kind, stack_id stack) {
  if (kind != OTHER_FAILURE && kind != FAILED_FREE) latest.is_old = true;
  if (!latest.standing || !latest.held.failure.in_library || expected.status) return;
  if (!made_by_library(stack ? stack : current_stack(0))) latest.standing = NO_FAILURE;
}

void expect_failure(int library, int status) {
  confirm_if_expected();
  expected.library = library;
  expected.status = status;
}

void allow_latest_failure(void) {
  const failure_record *allowed = &latest.held.failure;
  if (!latest.standing || (expected.status && !is_expected(allowed))) return;
  if (latest.standing == COUNTED)
    uncount_failure(allowed);
  else
    withdraw(latest.held.receipt);
  forget_failed_allocation(allowed);
  latest.standing = NO_FAILURE;
}

// The first check to fail is the one that a report names, unless a later one stops the program.
static bool attach_check(receipt report, const check_facts *check) {
  incident *waiting = reopen(report);
  if (!waiting) return false;
  if (!waiting->check.present || (check->stops && !waiting->check.stops)) waiting->check = *check;
  post(waiting);
  return true;
}

static void join_report(receipt report, const check_facts *check) {
  static atomic_flag said;
  if (attach_check(report, check) || !check->stops || atomic_flag_test_and_set(&said)) return;
  incident *late = begin_incident(LATE_CHECK, CUDA_SUCCESS);
  if (late) late->check = *check;
  post(late);
}

static bool read_last_error(const check_facts *check) {
  for (int i = 0; i < MOST_CHECK_FINDINGS; i++)
    if (!strcmp(check->findings[i].id, CUCHECK__ID(left_over))) return true;
  return cucheck__contains(check->expression, "LastError");
}

static bool find_latest_report(check_facts *check, receipt *report) {
  const failure_record *happened = &latest.held.failure;
  if (!latest.standing || !may_surface_as(happened, check->library, check->status)) return false;
  // The check's own call may have failed in the same way, without reaching the driver.
  if (latest.is_old && !happened->in_library && !read_last_error(check)) return false;
  if (latest.standing != COUNTED) confirm_failure(&latest.held, 0);
  latest.standing = NO_FAILURE;
  return find_report(happened, report, &check->of_echo);
}

bool take_check(check_facts *check) {
  receipt report = {0};
  bool is_fault = cucheck__is_cuda(check->library) && cucheck__is_sticky(check->status);
  if (is_fault) report_fault((CUresult)check->status);
  bool covered = check->status && (has_faulted() || find_latest_report(check, &report));
  if (covered && has_faulted()) {
    report = fault_receipt();
    check->of_echo = !is_fault;
  }
  if (covered) join_report(report, check);
  // The header's own report explains why the program is about to fail.
  if (!covered && check->stops) drop_held_failures();
  return covered;
}
