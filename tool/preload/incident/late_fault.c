#include "tool/preload/incident/late_fault.h"
#include "src/base/text.h"
#include "src/model/status.h"
#include "tool/preload/incident/dump_pipe.h"
#include "tool/preload/incident/faults.h"
#include "tool/preload/records/progress.h"

#include <unistd.h>

enum { MILLISECOND = 1000, ERROR_PATIENCE_MS = 10000, TIME_TO_NOTICE_MS = 200 };

static _Atomic(CUresult) late_status;
static atomic_int watching_process; // A forked child has no such thread.

static CUresult find_sticky_status(void) {
  for (int i = 0; i < MOST_CONTEXTS; i++) {
    if (!push_context(context_at(i))) continue;
    CUresult status = REAL(cuStreamQuery)(CU_STREAM_LEGACY);
    pop_context();
    if (cucheck__is_sticky((int)status)) return status;
  }
  return CUDA_SUCCESS;
}

static CUresult await_sticky_status(void) {
  for (int waited_ms = 0; waited_ms < ERROR_PATIENCE_MS; waited_ms++) {
    CUresult status = find_sticky_status();
    if (status) return status;
    usleep(MILLISECOND);
  }
  return CUDA_ERROR_LAUNCH_FAILED;
}

// The report is better for naming the call that noticed, but the program may never make one.
static void *watch_dump_pipe(void *unused) {
  receive_dump();
  if (!dump_begun()) return unused;
  CUresult status = await_sticky_status();
  // With dumps armed, the driver calls a failed assert a launch failure.
  const dump_facts *dump = received_dump();
  late_status = dump && dump->exception == FAILED_ASSERT ? CUDA_ERROR_ASSERT : status;
  usleep(TIME_TO_NOTICE_MS * MILLISECOND);
  report_unnoticed_fault(late_status);
  return unused;
}

bool watch_for_dump(void) {
  if (atomic_exchange(&watching_process, getpid()) == getpid()) return true;
  return open_dump_pipe() && start_thread(watch_dump_pipe, NULL);
}

CUresult await_late_fault(void) {
  if (!dump_begun() || watching_process != getpid()) return CUDA_SUCCESS;
  while (!late_status)
    usleep(MILLISECOND);
  return late_status;
}

static bool is_device_memory(CUdeviceptr address) {
  CUpointer_attribute question = CU_POINTER_ATTRIBUTE_MEMORY_TYPE;
  CUmemorytype type = CU_MEMORYTYPE_HOST;
  REAL(cuPointerGetAttributes)(1, &question, &(void *){&type}, address);
  return type == CU_MEMORYTYPE_DEVICE;
}

CUresult await_fault_before_copy(const driver_call *call, CUdeviceptr destination) {
  if (!run_mailbox->process.dumps || !destination || cucheck__contains(call->hook->name, "Async"))
    return CUDA_SUCCESS;
  if (!have_all_launches_finished() && !is_device_memory(destination))
    REAL(cuStreamSynchronize)(stream_argument(call, NULL));
  return await_late_fault();
}

// Whether the call's success may say that earlier work has finished well.
static bool may_wait(const char *function) {
  static const char *const parts[] = {"Synchronize", "Query",   "ElapsedTime", "Memcpy",
                                      "Memset",      "MemFree", "Launch"};
  for (int i = 0; i < CUCHECK__COUNT(parts); i++)
    if (cucheck__contains(function, parts[i])) return true;
  return false;
}

CUresult run_handler(driver_call *call) {
  // Once the driver has its error, its own successes are true ones.
  bool knew_of_fault = await_late_fault();
  CUresult status = call->hook->handler(call);
  if (!dump_begun()) return status;
  bool is_false_success = !status && !knew_of_fault && may_wait(call->hook->name);
  if (!is_false_success && !cucheck__is_sticky((int)status)) return status;
  CUresult fault = await_late_fault();
  if (!fault) return status;
  report_fault(fault);
  return fault;
}
