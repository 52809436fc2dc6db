// A failed call's arguments, held against the record of allocations.
#include "src/diagnose/pointer.h"
#include "tool/diagnose/findings.h"
#include "tool/diagnose/memory_ids.h"
#include "tool/diagnose/usage_findings.h"

// Returns whether the size is beyond the 2^56 bytes that any address space has.
static bool explain_wrapped(cucheck_report *report, size_t size) {
  if (size >> 56 == 0) return false;
  if (is_negative_size(size))
    CUCHECK__SAY(report, CAUSE, negative_size,
                 "the size is %zu bytes: the negative number %lld, wrapped", size, (long long)size);
  else
    CUCHECK__SAY(report, CAUSE, absurd_size, "the size is %s, more than any address space",
                 cucheck__bytes(size).text);
  CUCHECK__SAY(report, NEXT, widen_size,
               "look for an int that overflowed; compute sizes in size_t");
  return true;
}

static void explain_allocation(cucheck_report *report, incident_view *view) {
  const incident *posted = view->incident;
  bool wrapped = explain_wrapped(report, posted->call.destination.bytes);
  if (!wrapped && posted->status == cudaErrorMemoryAllocation) explain_shortage(report, view);
  if (posted->call.null_used_at)
    CUCHECK__SAY(report, NOTE, null_used, "the program went on, and used a NULL at %s",
                 describe_calls(view, posted->call.null_used_at).text);
}

static bool is_live(const memory_facts *memory) { return memory->recorded && !memory->freed; }

static bool is_on_host(const memory_facts *memory) {
  return memory->pointer.place == CUCHECK__HOST ||
         (is_live(memory) && memory->kind == PINNED_MEMORY);
}

static bool is_on_device(const memory_facts *memory) {
  return is_live(memory) && (memory->kind == DEVICE_MEMORY || memory->kind == POOL_MEMORY);
}

static void explain_free(cucheck_report *report, incident_view *view) {
  const operand_facts *operand = &view->incident->call.destination;
  const memory_facts *memory = &operand->memory;
  size_t offset = memory->pointer.address - memory->pointer.base;
  bool on_host = is_on_host(memory);
  if (view->incident->status != cudaErrorInvalidValue) return;
  if (memory->freed)
    CUCHECK__SAY(report, CAUSE, double_free, "it was already freed at %s; it was %s",
                 describe_calls(view, memory->freed_at).text,
                 describe_allocation(view, memory).text);
  else if (memory->pointer.size && offset)
    CUCHECK__SAY(report, CAUSE, interior_free,
                 "the pointer is %s inside %s; only its start can be freed",
                 cucheck__bytes(offset).text, describe_allocation(view, memory).text);
  else if (memory->recorded && on_host != (operand->expected == HOST_SIDE))
    CUCHECK__SAY(report, CAUSE, wrong_free, "the pointer is %s memory, %s; free it with %s",
                 on_host ? "host" : "device", describe_allocation(view, memory).text,
                 on_host ? "cudaFreeHost" : "cudaFree");
  else if (memory->former.existed)
    CUCHECK__SAY(report, CAUSE, unknown_free, "the pointer, %#zx, is in no live allocation",
                 (size_t)memory->pointer.address);
  else if (on_host)
    CUCHECK__SAY(report, CAUSE, host_free,
                 "the pointer is host memory, which CUDA did not allocate");
  else if (memory->pointer.place == CUCHECK__NOWHERE)
    CUCHECK__SAY(report, CAUSE, unknown_free, "the pointer, %#zx, is %s",
                 (size_t)memory->pointer.address, describe_pointer(view, memory, -1).text);
  explain_former_allocation(report, view, "the pointer", memory);
}

static bool is_on_wrong_side(const operand_facts *operand) {
  if (!operand->bytes) return false;
  if (operand->expected == DEVICE_SIDE) return operand->memory.pointer.place == CUCHECK__HOST;
  return operand->expected == HOST_SIDE && is_on_device(&operand->memory);
}

static bool is_too_long(const operand_facts *operand) {
  const cucheck__pointer *pointer = &operand->memory.pointer;
  return pointer->place == CUCHECK__REACHABLE && pointer->size &&
         operand->bytes > room_for(&operand->memory);
}

static void explain_operand(cucheck_report *report, incident_view *view, const char *role,
                            const operand_facts *operand) {
  const memory_facts *memory = &operand->memory;
  cucheck__place place = memory->pointer.place;
  int device = view->incident->device;
  if (!operand->bytes) return;
  if (is_on_wrong_side(operand)) {
    CUCHECK__SAY(report, CAUSE, wrong_side,
                 "%s is %s memory, where the call's direction needs %s memory", role,
                 is_on_host(memory) ? "host" : "device", is_on_host(memory) ? "device" : "host");
    explain_former_allocation(report, view, role, memory);
  } else if (memory->freed) {
    CUCHECK__SAY(report, CAUSE, freed_pointer, "%s is %s", role,
                 describe_pointer(view, memory, device).text);
  } else if (place == CUCHECK__NULL || place == CUCHECK__NOWHERE) {
    CUCHECK__SAY(report, CAUSE, unreachable_pointer, "%s is %s", role,
                 describe_pointer(view, memory, device).text);
    if (place == CUCHECK__NULL) explain_earlier_shortage(report, view);
  } else if (is_too_long(operand)) {
    cucheck__explain_range(report, role, &memory->pointer, operand->bytes, device);
    if (memory->allocated_at)
      CUCHECK__SAY(report, NOTE, allocated, "%s was allocated at %s", role,
                   describe_calls(view, memory->allocated_at).text);
  }
}

// If one pointer alone is on the wrong side and may be stale, another direction would hide that.
static bool suggests_wrong_direction(const operand_facts *destination,
                                     const operand_facts *source) {
  bool is_destination_wrong = is_on_wrong_side(destination);
  bool is_source_wrong = is_on_wrong_side(source);
  if (is_destination_wrong && is_source_wrong) return true;
  if (is_destination_wrong) return !destination->memory.former.existed;
  if (is_source_wrong) return !source->memory.former.existed;
  return false;
}

static void explain_copy(cucheck_report *report, incident_view *view) {
  const operand_facts *destination = &view->incident->call.destination;
  const operand_facts *source = &view->incident->call.source;
  if (view->incident->status != cudaErrorInvalidValue) return;
  if (explain_wrapped(report, destination->bytes)) return;
  explain_operand(report, view, "the destination", destination);
  explain_operand(report, view, "the source", source);
  if (destination->bytes && source->bytes && suggests_wrong_direction(destination, source))
    CUCHECK__SAY(report, NEXT, direction,
                 "the destination comes first; for these pointers as they stand, the direction is "
                 "cudaMemcpy%sTo%s",
                 is_on_host(&source->memory) ? "Host" : "Device",
                 is_on_host(&destination->memory) ? "Host" : "Device");
}

// The runtime sees to these for its callers.
static void explain_driver_start(cucheck_report *report, const incident *posted) {
  if (posted->status == cudaErrorInitializationError)
    CUCHECK__SAY(report, CAUSE, no_init,
                 "cuInit has not been called, or this process was forked after it");
  if (posted->status != cudaErrorDeviceUninitialized || posted->device >= 0) return;
  CUCHECK__SAY(report, CAUSE, no_context, "this thread has no current context");
  CUCHECK__SAY(report, NEXT, set_context,
               "each thread needs its own call of cuCtxSetCurrent before it uses the driver API");
}

static void explain_refusal(cucheck_report *report, const failed_call *call) {
  if (report->finding_count && report->findings->kind == CUCHECK_CAUSE) return;
  if (*call->reason)
    CUCHECK__SAY(report, CAUSE, refused, "%s failed: %s", call->name, call->reason);
  else if (call->in_library)
    CUCHECK__SAY(report, CAUSE, refused, "the library's call of %s failed", call->name);
}

static void explain_doubt(cucheck_report *report, incident_view *view) {
  const char *library_call = stack_of(view, view->incident->stack)->call;
  if (view->incident->call.in_library)
    CUCHECK__SAY(report, NOTE, perhaps_handled,
                 "this happened inside %s, which may have handled it; it is shown because the "
                 "program failed",
                 *library_call ? library_call : "a library");
  else
    CUCHECK__SAY(report, NOTE, perhaps_handled,
                 "the program may have handled this; it is shown because the program then failed");
}

void explain_failed_call(cucheck_report *report, incident_view *view) {
  static void (*const explain[])(cucheck_report *, incident_view *) = {
      [FAILED_ALLOCATION] = explain_allocation,
      [FAILED_FREE] = explain_free,
      [FAILED_COPY] = explain_copy,
      [FAILED_LAUNCH] = explain_refused_launch,
  };
  const incident *posted = view->incident;
  const failed_call *call = &posted->call;
  begin_at(report, view, posted->stack, posted->status);
  if (call->by_driver_api) {
    cucheck__set_status(report, CUCHECK_DRIVER, posted->status);
    explain_driver_start(report, posted);
  }
  if (call->kind > OTHER_FAILURE && call->kind <= FAILED_LAUNCH) explain[call->kind](report, view);
  explain_capture(report, view);
  explain_texture(report, view);
  explain_refusal(report, call);
  if (posted->delivery.when != SHOW_AT_ONCE) explain_doubt(report, view);
  bool is_usable = !call->in_library && posted->status != cudaErrorInitializationError;
  explain_state(report, view, is_usable ? CUCHECK_USABLE : CUCHECK_UNKNOWN);
}
