// A segmentation fault at CUDA's memory, or inside one of its calls.
#include "tool/diagnose/process_findings.h"
#include "tool/diagnose/messages.h"

#include <inttypes.h>
#include <signal.h>

static const char *verb_of(const crash_facts *crash) {
  if (crash->access == CRASH_READ) return "read";
  return crash->access == CRASH_WROTE ? "wrote to" : "touched";
}

static const char *call_of(incident_view *view) {
  const char *own_name = stack_of(view, view->incident->stack)->call;
  const char *driver_name = view->incident->of_process.crash.driver_call;
  if (*own_name) return own_name;
  return *driver_name ? driver_name : "a CUDA call";
}

static wording describe_address(incident_view *view, const crash_facts *crash) {
  const cucheck__pointer *pointer = &crash->memory.pointer;
  wording words = {""};
  if (!crash->memory.recorded)
    CUCHECK__APPEND(words.text, "address %#" PRIx64, crash->address);
  else
    CUCHECK__APPEND(words.text, "byte %td of %s", (ptrdiff_t)(crash->address - pointer->base),
                    describe_allocation(view, &crash->memory).text);
  return words;
}

static void explain_memory(cucheck_report *report, incident_view *view, const crash_facts *crash) {
  const memory_facts *memory = &crash->memory;
  const char *who = crash->inside_cuda ? call_of(view) : "host code";
  wording where = describe_address(view, crash);
  if (memory->freed) {
    static const char *const kinds[] = {[DEVICE_MEMORY] = "device",
                                        [POOL_MEMORY] = "device",
                                        [MANAGED_MEMORY] = "managed",
                                        [PINNED_MEMORY] = "pinned"};
    report->message = HOST_TOUCHED_FREED_MESSAGE;
    CUCHECK__SAY(report, CAUSE, host_touched_freed, "%s %s %s memory that was freed at %s: %s", who,
                 verb_of(crash), memory->kind <= PINNED_MEMORY ? kinds[memory->kind] : "CUDA's",
                 describe_place(view, memory->freed_at).text, where.text);
    return;
  }
  report->message = HOST_TOUCHED_DEVICE_MESSAGE;
  CUCHECK__SAY(report, CAUSE, host_touched_device, "%s%s %s device memory: %s", who,
               crash->inside_cuda ? ", on the host," : "", verb_of(crash), where.text);
  if (!crash->inside_cuda)
    CUCHECK__SAY(report, NEXT, copy_instead,
                 "move the data with cudaMemcpy, or allocate it with cudaMallocManaged");
}

// Other data may follow the array before the page that could not be touched.
static void explain_short_array(cucheck_report *report, const crash_facts *crash) {
  enum { SMALLEST_PAGE = 4096 };
  const culprit_facts *array = &crash->culprit;
  const char *side = array->kind == COPY_SOURCE ? "source" : "destination";
  const char *access = array->kind == COPY_SOURCE ? "readable" : "writable";
  uint64_t page = crash->address - crash->address % SMALLEST_PAGE;
  if (page > array->pointer)
    CUCHECK__SAY(report, CAUSE, short_host_array,
                 "the %s is a host array that is shorter than the copy: it holds at most %s, and "
                 "the copy needs %s",
                 side, cucheck__bytes(page - array->pointer).text,
                 cucheck__bytes(array->bytes).text);
  else
    CUCHECK__SAY(report, CAUSE, short_host_array,
                 "the %s, %#" PRIx64 ", is not %s host memory; it may be freed or never set", side,
                 array->pointer, access);
}

static void explain_culprit(cucheck_report *report, const crash_facts *crash) {
  const culprit_facts *culprit = &crash->culprit;
  bool is_cuda_memory = crash->on_device || crash->memory.freed;
  if (culprit->kind == KERNEL_ARGUMENT)
    CUCHECK__SAY(report, CAUSE, bad_kernel_argument,
                 "entry %d of the array of kernel arguments is %#" PRIx64
                 ", but each entry must be the host address of an argument, as in &argument",
                 culprit->number, culprit->pointer);
  else if (culprit->kind == CALL_ARGUMENT)
    CUCHECK__SAY(report, CAUSE, bad_host_pointer,
                 "that is argument %d of the driver's %.*s, which must point to host memory",
                 culprit->number, (int)strcspn(crash->driver_call, "_"), crash->driver_call);
  else if (culprit->kind && is_cuda_memory)
    CUCHECK__SAY(report, CAUSE, bad_host_pointer, "that is the copy's %s",
                 culprit->kind == COPY_SOURCE ? "source" : "destination");
  else if (culprit->kind)
    explain_short_array(report, crash);
}

void explain_crash(cucheck_report *report, incident_view *view) {
  const crash_facts *crash = &view->incident->of_process.crash;
  const user_stack *stack = stack_of(view, view->incident->stack);
  bool is_all_python = stack->from_python && !stack->count;
  begin_at(report, view, is_all_python ? 0 : view->incident->stack, 0);
  report->name = crash->signal == SIGBUS ? "bus error" : "segmentation fault";
  if (crash->on_device || crash->memory.freed) {
    explain_memory(report, view, crash);
  } else {
    report->message = CRASH_IN_CALL_MESSAGE;
    CUCHECK__SAY(report, CAUSE, crashed_in_call, "%s %s address %#" PRIx64, call_of(view),
                 verb_of(crash), crash->address);
  }
  explain_culprit(report, crash);
  if (is_all_python)
    CUCHECK__SAY(report, NEXT, python_crash_line,
                 "`python -X faulthandler` gives the line of the script");
}
