#include "tool/preload/incident/incidents.h"
#include "tool/preload/incident/faults.h"
#include "src/base/environment.h"

#include <unistd.h>

static atomic_bool failed_before;
static THREAD_OWN struct {
  receipt receipt;
  stack_id stack;
  memory_request request; // if it was an allocation that failed
} first;
static THREAD_OWN struct {
  receipt receipt;
  const hook *hook;
} doubt;
static THREAD_OWN enum { NO_FAILURE, FIRST_FAILURE, LATER_FAILURE } latest;

void post_failed_call(incident *complete) {
  if (!complete) return;
  receipt *kept = complete->call.doubtful ? &doubt.receipt : &first.receipt;
  *kept = post(complete);
}

static void withdraw_first(void) {
  if (withdraw(&first.receipt)) failed_before = false;
}

// Called by CUCHECK_ALLOW.
EXPORTED void cucheck_command_forget_failure(void) {
  if (latest == FIRST_FAILURE) withdraw_first();
  if (latest == LATER_FAILURE) run_mailbox->calls.later_failures--;
  withdraw(&doubt.receipt);
  latest = NO_FAILURE;
}

void note_request(memory_request made, stack_id stack, CUresult status) {
  const memory_request *failed = &first.request;
  bool same_size = made.size == failed->size, same_result = made.result == failed->result;
  // No shortage explains a wrapped size.
  if (status && latest == FIRST_FAILURE && made.size <= PTRDIFF_MAX) first.request = made;
  if (!status && failed->size &&
      (same_result ? same_size || stack == first.stack : same_size && made.kind == failed->kind))
    withdraw_first();
}

static incident *begin_failure(const hook *failed, CUresult status, failure_kind kind,
                               stack_id stack) {
  // The runtime starts lazily: it makes a call, hears that there is no context, creates one and
  // calls again.
  bool doubtful = made_by_library(stack) || status == CUDA_ERROR_INVALID_CONTEXT ||
                  status == CUDA_ERROR_NOT_INITIALIZED || status == CUDA_ERROR_CONTEXT_IS_DESTROYED;
  if (doubtful) {
    withdraw(&doubt.receipt);
    doubt.hook = failed;
  } else if (atomic_exchange(&failed_before, true)) {
    if (stack == first.stack) return NULL;
    first.request.size = 0; // the failure has had consequences, so a retry no longer excuses it
    run_mailbox->calls.later_failures++;
    latest = LATER_FAILURE;
    return NULL;
  } else {
    first.stack = stack;
    first.request.size = 0;
    latest = FIRST_FAILURE;
  }
  incident *begun =
      doubtful ? begin_doubtful_incident(FAILED_CALL, status) : begin_incident(FAILED_CALL, status);
  if (!begun) return NULL;
  begun->call.kind = kind;
  begun->call.doubtful = doubtful;
  begun->stack = export_stack(begun, stack);
  cucheck__copy(begun->call.name, sizeof begun->call.name, failed->name);
  cucheck__copy(begun->call.reason, sizeof begun->call.reason, logged_reason);
  return begun;
}

static bool is_expected(CUresult status) {
  return status == CUDA_ERROR_NOT_READY || status == CUDA_ERROR_DEINITIALIZED ||
         status == CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED;
}

incident *judge(const driver_call *call, CUresult status, failure_kind kind, stack_id stack) {
  incident *begun = NULL;
  latest = NO_FAILURE;
  if (!status) {
    if (doubt.hook == call->hook) withdraw(&doubt.receipt);
  } else if (cucheck__is_sticky((int)status)) {
    report_fault(status);
  } else if (!has_faulted() && !is_expected(status)) {
    begun = begin_failure(call->hook, status, kind, stack ? stack : current_stack(0));
    if (begun) name_device(begun);
  }
  return begun;
}

CUresult watch(driver_call *call) {
  CUresult status = forward(call);
  post_failed_call(judge(call, status, OTHER_FAILURE, 0));
  return status;
}

CUresult watch_for_fault(driver_call *call) {
  CUresult status = forward(call);
  if (status && cucheck__is_sticky((int)status)) report_fault(status);
  return status;
}

// The driver logs its reason just before it returns. The runtime refuses a bad device number
// without calling the driver, and this log is the only trace of that.
static void on_log(void *unused, int level, const char *message, size_t length) {
  static const hook choose_device = {.name = "cudaSetDevice"};
  (void)unused, (void)level;
  if (cucheck__starts_with(message, "Returning")) return;
  snprintf(logged_reason, sizeof logged_reason, "%.*s", (int)length, message);
  logged_reason[strcspn(logged_reason, "\n")] = 0;
  if (cucheck__starts_with(message, "Invalid device number"))
    post_failed_call(
        begin_failure(&choose_device, CUDA_ERROR_INVALID_DEVICE, OTHER_FAILURE, current_stack(0)));
}

void listen_to_driver_log(void) {
  static atomic_flag listening;
  void *handle = NULL;
  if (atomic_flag_test_and_set(&listening)) return;
  REAL_AS(CUresult(*)(__typeof__(&on_log), void *, void **), cuLogsRegisterCallback)
  (on_log, NULL, &handle);
}
