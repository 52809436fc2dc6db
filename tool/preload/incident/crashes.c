#include "tool/preload/incident/crashes.h"
#include "tool/preload/incident/post.h"
#include "tool/preload/real/dispositions.h"
#include "tool/preload/records/allocations.h"
#include "tool/preload/records/accused.h"
#include "tool/preload/records/addresses.h"
#include "src/base/text.h"

#include <dlfcn.h>
#include <setjmp.h>
#include <ucontext.h>
#include <unistd.h>
#include <unwind.h>

enum { REPORT_SECONDS = 3 };

static call_examiner *examine_call;

// The first thread to crash owns these.
static crash_facts crash;
static bool was_refused; // The address is mapped, but not for such an access.
static uintptr_t returns[MOST_FRAMES];
static int depth;
static sigjmp_buf give_up_step;

static THREAD_OWN bool is_reporting;

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *frame, void *unused) {
  (void)unused;
  int was_interrupted = 0;
  uintptr_t address = _Unwind_GetIPInfo(frame, &was_interrupted);
  // The frames before the interrupted one are this handler's. A return address follows its call.
  if (depth || was_interrupted) returns[depth++] = address + (was_interrupted ? 1 : 0);
  return depth < MOST_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void unwind(void) { _Unwind_Backtrace(add_frame, NULL); }

// Only the driver knows of __device__ variables, and of ranges that the program mapped itself.
static void find_memory(void) {
  allocation record;
  unsigned type = 0;
  if (find_record(crash.address, &record)) {
    if (record.freed && is_host_memory(crash.address)) return; // The host has taken the address.
    crash.memory.recorded = true;
    crash.memory.freed = record.freed;
    crash.on_device = !record.freed && (record.kind == DEVICE_MEMORY || record.kind == POOL_MEMORY);
  } else if (was_refused && !crash.inside_cuda) { // Inside, this thread may hold its locks.
    REAL(cuPointerGetAttribute)(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, crash.address);
    crash.on_device = type == CU_MEMORYTYPE_DEVICE;
  }
}

// The C library's functions, such as memcpy, work for whoever called them.
static void find_crashing_code(void) {
  for (int i = 0; i < depth; i++) {
    Dl_info holder;
    if (!dladdr((void *)(returns[i] - 1), &holder)) return;
    const char *name = basename(holder.dli_fname);
    if (cucheck__starts_with(name, "libc.so")) continue;
    bool is_in_hook = *crash.driver_call && !strcmp(name, STAND_IN_NAME);
    crash.inside_cuda = is_in_hook || is_cuda_code(returns[i] - 1);
    return;
  }
}

static void find_call(void) { examine_call(&crash); }

// A crash on a thread of the driver's own has none of the program's frames, and is not its doing.
static void post_crash(void) {
  static incident trial;
  bool has_own_frames = trial.stacks[export_frames(&trial, returns, depth)].depth;
  bool concerns_cuda = crash.on_device || crash.memory.freed || crash.inside_cuda;
  if (!concerns_cuda || !has_own_frames || inside_accused_call) return;
  incident *found = begin_process_finding(HOST_CRASH, CUDA_SUCCESS);
  if (!found) return;
  found->stack = export_frames(found, returns, depth);
  if (crash.memory.recorded) crash.memory = recall_memory(found, crash.address);
  found->of_process.crash = crash;
  post(found);
}

static crash_access access_of(const ucontext_t *context) {
#ifdef __x86_64__
  enum { WRITE_BIT = 2 };
  return context->uc_mcontext.gregs[REG_ERR] & WRITE_BIT ? CRASH_WROTE : CRASH_READ;
#else
  (void)context;
  return CRASH_TOUCHED;
#endif
}

// The thread may have crashed while it held a lock that the report needs.
static void send_signal_later(int number) {
  timer_t timer;
  struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = number};
  if (timer_create(CLOCK_MONOTONIC, &event, &timer)) return;
  timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_sec = REPORT_SECONDS}, NULL);
}

// In a damaged process any step may crash too. That ends only the step.
static void attempt(void (*step)(void)) {
  if (!sigsetjmp(give_up_step, true)) step();
}

// The handler returns to the instruction, which then faults for good. So a core file shows the
// program's own crash.
static void on_crash(int number, siginfo_t *details, void *context) {
  static atomic_flag claimed;
  bool was_sent = details->si_code <= 0;
  if (was_sent) die_of(number);
  if (is_reporting) siglongjmp(give_up_step, 1);
  if (atomic_flag_test_and_set(&claimed)) {
    sleep(1); // The first thread's fault ends this one too.
    return;
  }

  is_reporting = true;
  send_signal_later(number);
  crash.signal = number;
  crash.address = (uintptr_t)details->si_addr;
  crash.access = access_of(context);
  was_refused = number == SIGSEGV && details->si_code == SEGV_ACCERR;
  attempt(unwind);
  attempt(find_call);
  attempt(find_crashing_code);
  attempt(find_memory);
  attempt(post_crash);
  restore_default(number);
}

void watch_for_crashes(call_examiner *examine) {
  examine_call = examine;
  catch_while_default(SIGSEGV, on_crash, SA_NODEFER);
  catch_while_default(SIGBUS, on_crash, SA_NODEFER);
}
