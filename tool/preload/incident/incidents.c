#include "tool/preload/incident/incidents.h"
#include "src/base/text.h"
#include "tool/preload/incident/failures.h"
#include "tool/preload/incident/faults.h"
#include "tool/preload/incident/uncleared.h"
#include "tool/preload/records/accused.h"
#include "tool/preload/records/captures.h"

// The runtime starts lazily on each thread: it makes a call, hears that there is no context,
// creates one and calls again. This is the call that it is about to repeat.
static THREAD_OWN const hook *first_try;

static bool lacks_context(CUresult status) {
  return status == CUDA_ERROR_INVALID_CONTEXT || status == CUDA_ERROR_NOT_INITIALIZED ||
         status == CUDA_ERROR_CONTEXT_IS_DESTROYED;
}

static bool is_first_try(const driver_call *call, CUresult status) {
  if (call->by_name || !lacks_context(status) || first_try == call->hook) return false;
  first_try = call->hook;
  return true;
}

static bool is_failure(const driver_call *call, CUresult status) {
  if (cucheck__is_sticky((int)status)) {
    report_fault(status);
    return false;
  }
  return status != CUDA_ERROR_NOT_READY && status != CUDA_ERROR_DEINITIALIZED && !has_faulted() &&
         !inside_accused_call && !is_first_try(call, status);
}

static showing when_to_show(const driver_call *call, failure_kind kind,
                            const failure_record *happened, const memory_request *request) {
  CUresult status = (CUresult)happened->status;
  // Programs make these calls without asking whether they are needed.
  if (status == CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED ||
      status == CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED)
    return SHOW_IF_CONFIRMED;
  if (concerns_capture(status)) return SHOW_AT_ONCE; // No library can mend the capture.
  if (happened->in_library || (lacks_context(status) && !call->by_name))
    return SHOW_IF_PROGRAM_FAILS;
  if (request && is_negative_size(request->size)) return SHOW_AT_ONCE;
  if (kind == FAILED_LAUNCH) return SHOW_AT_ONCE; // Nothing else would show that it never ran.
  // Trying is how a program learns these.
  bool is_an_answer = status == CUDA_ERROR_OUT_OF_MEMORY || status == CUDA_ERROR_NOT_SUPPORTED ||
                      status == CUDA_ERROR_PEER_ACCESS_UNSUPPORTED ||
                      status == CUDA_ERROR_PEER_ACCESS_NOT_ENABLED;
  return is_an_answer ? SHOW_IF_PROGRAM_FAILS : SHOW_AT_ONCE;
}

static incident *begin_failed_call(const driver_call *call, failure_kind kind,
                                   failure_record happened, const memory_request *request) {
  happened.kind = FAILED_CALL;
  happened.call = call->hook->name;
  if (!happened.stack) happened.stack = current_stack(0);
  happened.in_library = made_by_library(happened.stack);
  happened.during_capture = is_any_capture_under_way();
  showing when = when_to_show(call, kind, &happened, request);
  incident *begun = begin_failure(&happened, when, request);
  if (!begun) return NULL;
  begun->stack = export_stack(begun, happened.stack);
  begun->delivery.was_passed_over = when == SHOW_IF_CONFIRMED;
  if (when != SHOW_AT_ONCE && !call->by_name && !happened.in_library)
    note_tolerated_failure(receipt_of(begun));
  begun->call.kind = kind;
  begun->call.by_driver_api = call->by_name;
  begun->call.in_library = happened.in_library;
  cucheck__copy(begun->call.name, sizeof begun->call.name, call->hook->name);
  cucheck__copy(begun->call.reason, sizeof begun->call.reason, logged_reason);
  export_capture(begun, call);
  return begun;
}

static incident *judge_call(const driver_call *call, failure_kind kind,
                            const failure_record *outcome, const memory_request *request) {
  if (!outcome->status) {
    first_try = NULL;
    note_success(kind, outcome->stack);
    note_progress(kind);
    if (kind == FAILED_LAUNCH) note_successful_launch();
    if (request) note_successful_allocation(*request, outcome->stack);
    return NULL;
  }
  if (!is_failure(call, (CUresult)outcome->status)) return NULL;
  incident *begun = begin_failed_call(call, kind, *outcome, request);
  if (begun) name_device(begun);
  return begun;
}

incident *judge(const driver_call *call, CUresult status, failure_kind kind, stack_id stack) {
  return judge_call(call, kind, &(failure_record){.status = (int)status, .stack = stack}, NULL);
}

incident *judge_allocation(const driver_call *call, CUresult status, stack_id stack,
                           memory_request request) {
  failure_record outcome = {.status = (int)status, .stack = stack};
  return judge_call(call, FAILED_ALLOCATION, &outcome, &request);
}

incident *judge_range(const driver_call *call, CUresult status, failure_kind kind, stack_id stack,
                      CUdeviceptr address, size_t bytes) {
  failure_record outcome = {.status = (int)status,
                            .stack = stack,
                            .has_bad_range = status == CUDA_ERROR_INVALID_VALUE,
                            .address = address,
                            .bytes = bytes};
  return judge_call(call, kind, &outcome, NULL);
}

incident *begin_memory_finding(memory_finding_kind kind, stack_id stack) {
  failure_record happened = {.kind = MEMORY_FINDING, .stack = stack};
  incident *begun = count_and_begin(&happened);
  if (!begun) return NULL;
  begun->stack = export_stack(begun, stack);
  name_device(begun);
  begun->memory.kind = kind;
  return begun;
}

CUresult watch(driver_call *call) {
  CUresult status = forward(call);
  post(judge(call, status, OTHER_FAILURE, 0));
  return status;
}

CUresult watch_for_fault(driver_call *call) {
  CUresult status = forward(call);
  if (status && cucheck__is_sticky((int)status)) report_fault(status);
  // Asking whether a stream is being captured is harmless. Any other query breaks the capture.
  if (concerns_capture(status) && !strstr(call->hook->name, "IsCapturing"))
    post(judge(call, status, OTHER_FAILURE, 0));
  return status;
}

// The driver logs its reason just before it returns. The runtime refuses a bad device number
// without calling the driver, and this log is the only trace of that. No call to the driver may be
// made from here.
static void on_log(void *unused, int level, const char *message, size_t length) {
  static hook choose_device = {.name = "cudaSetDevice"};
  (void)unused;
  (void)level;
  if (cucheck__starts_with(message, "Returning")) return;
  snprintf(logged_reason, sizeof logged_reason, "%.*s", (int)length, message);
  logged_reason[strcspn(logged_reason, "\n")] = 0;
  if (!cucheck__starts_with(message, "Invalid device number")) return;
  failure_record happened = {.status = CUDA_ERROR_INVALID_DEVICE};
  post(begin_failed_call(&(driver_call){.hook = &choose_device}, OTHER_FAILURE, happened, NULL));
}

void listen_to_driver_log(void) {
  typedef CUresult registration(__typeof__(&on_log) callback, void *data, void **handle);
  static atomic_flag listening;
  void *handle = NULL;
  if (atomic_flag_test_and_set(&listening)) return;
  REAL_AS(registration *, cuLogsRegisterCallback)(on_log, NULL, &handle);
}
