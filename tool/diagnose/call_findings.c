// A failed call's arguments, held against the record of allocations.
#include "tool/diagnose/findings.h"
#include "src/diagnose/pointer.h"

// Beyond the 2^56 bytes that any address space has, a size can only be a negative number.
static bool explain_wrapped(cucheck_report *report, size_t size) {
  if (size >> 56 == 0) return false;
  if ((long long)size < 0)
    cucheck__say(report, CUCHECK_CAUSE, "negative_size",
                 "the size is %zu bytes: the negative number %lld, wrapped", size, (long long)size);
  else
    cucheck__say(report, CUCHECK_CAUSE, "absurd_size",
                 "the size is %s, more than any address space", cucheck__bytes(size).text);
  cucheck__say(report, CUCHECK_NEXT, "widen_size",
               "look for an int that overflowed; compute sizes in size_t");
  return true;
}

static void explain_allocation(cucheck_report *report, incident_view *view) {
  const incident *posted = view->incident;
  if (explain_wrapped(report, posted->call.requested) ||
      posted->status != cudaErrorMemoryAllocation)
    return;
  if (posted->call.destination.expected == HOST_SIDE) {
    cucheck__say(report, CUCHECK_CAUSE, "pinned_shortage", "%s of host memory could not be pinned",
                 cucheck__bytes(posted->call.requested).text);
    return;
  }
  cucheck__say(report, CUCHECK_CAUSE, "shortage", "it asked for %s; the device had %s free of %s",
               cucheck__bytes(posted->call.requested).text,
               cucheck__bytes(posted->call.free_memory).text,
               cucheck__bytes(posted->call.total_memory).text);
  if (posted->call.requested > posted->call.total_memory) return; // no free would have helped
  for (int i = 0; i < CUCHECK__COUNT(posted->call.largest) && posted->call.largest[i].recorded; i++)
    cucheck__say(report, CUCHECK_NOTE, "largest", "%s largest live: %s",
                 (const char *[]){"the", "second", "third"}[i],
                 describe_allocation(view, &posted->call.largest[i]).text);
  if (posted->call.guard_padding &&
      posted->call.requested <= posted->call.free_memory + posted->call.guard_padding)
    cucheck__say(report, CUCHECK_SUSPECT, "guard_padding",
                 "cucheck's guard pages take %s; --guard none gives that back",
                 cucheck__bytes(posted->call.guard_padding).text);
}

static bool is_on_host(const memory_facts *memory) {
  return memory->pointer.place == CUCHECK__HOST ||
         (memory->recorded && !memory->freed && memory->kind == PINNED_MEMORY);
}

static void explain_free(cucheck_report *report, incident_view *view) {
  const operand_facts *operand = &view->incident->call.destination;
  const memory_facts *memory = &operand->memory;
  size_t offset = memory->pointer.address - memory->pointer.base;
  if (view->incident->status != cudaErrorInvalidValue) return;
  if (memory->freed)
    cucheck__say(report, CUCHECK_CAUSE, "double_free", "it was already freed at %s; it was %s",
                 describe_place(view, memory->freed_at).text,
                 describe_allocation(view, memory).text);
  else if (memory->pointer.size && offset)
    cucheck__say(report, CUCHECK_CAUSE, "interior_free",
                 "the pointer is %s inside %s; only its start can be freed",
                 cucheck__bytes(offset).text, describe_allocation(view, memory).text);
  else if (memory->recorded && (memory->kind == PINNED_MEMORY) != (operand->expected == HOST_SIDE))
    cucheck__say(report, CUCHECK_CAUSE, "wrong_free",
                 "the pointer is %s memory, %s; free it with %s",
                 is_on_host(memory) ? "host" : "device", describe_allocation(view, memory).text,
                 is_on_host(memory) ? "cudaFreeHost" : "cudaFree");
  else if (is_on_host(memory))
    cucheck__say(report, CUCHECK_CAUSE, "host_free",
                 "the pointer is host memory, which CUDA did not allocate");
  else if (memory->pointer.place == CUCHECK__NOWHERE)
    cucheck__say(report, CUCHECK_CAUSE, "unknown_free", "the pointer, %#zx, is %s",
                 (size_t)memory->pointer.address, describe_pointer(view, memory, -1).text);
}

static bool is_on_device(const memory_facts *memory) {
  return memory->recorded && !memory->freed &&
         (memory->kind == DEVICE_MEMORY || memory->kind == POOL_MEMORY);
}

// Returns whether it is on the other side than the call said.
static bool explain_operand(cucheck_report *report, incident_view *view, const char *role,
                            const operand_facts *operand) {
  const memory_facts *memory = &operand->memory;
  const cucheck__pointer *pointer = &memory->pointer;
  if (!operand->bytes) return false;
  if (operand->expected == DEVICE_SIDE ? pointer->place == CUCHECK__HOST
                                       : operand->expected == HOST_SIDE && is_on_device(memory)) {
    cucheck__say(report, CUCHECK_CAUSE, "wrong_side",
                 "%s is %s memory, where the call's direction needs %s memory", role,
                 is_on_host(memory) ? "host" : "device", is_on_host(memory) ? "device" : "host");
    return true;
  }
  if (pointer->place == CUCHECK__NULL || pointer->place == CUCHECK__NOWHERE) {
    cucheck__say(report, CUCHECK_CAUSE, memory->freed ? "freed_pointer" : "unreachable_pointer",
                 "%s is %s", role, describe_pointer(view, memory, view->incident->device).text);
  } else if (pointer->place == CUCHECK__REACHABLE && pointer->size &&
             operand->bytes > pointer->base + pointer->size - pointer->address) {
    cucheck__explain_range(report, role, pointer, operand->bytes, view->incident->device);
    if (memory->allocated_at)
      cucheck__say(report, CUCHECK_NOTE, "allocated", "%s was allocated at %s", role,
                   describe_place(view, memory->allocated_at).text);
  }
  return false;
}

static void explain_copy(cucheck_report *report, incident_view *view) {
  const incident *posted = view->incident;
  if (posted->status != cudaErrorInvalidValue ||
      explain_wrapped(report, posted->call.destination.bytes))
    return;
  bool crossed = explain_operand(report, view, "the destination", &posted->call.destination);
  crossed |= explain_operand(report, view, "the source", &posted->call.source);
  if (crossed && posted->call.source.bytes)
    cucheck__say(report, CUCHECK_NEXT, "direction",
                 "the destination comes first; for these pointers as they stand, the direction is "
                 "cudaMemcpy%sTo%s",
                 is_on_host(&posted->call.source.memory) ? "Host" : "Device",
                 is_on_host(&posted->call.destination.memory) ? "Host" : "Device");
}

void explain_failed_call(cucheck_report *report, incident_view *view) {
  const incident *posted = view->incident;
  begin_at(report, view, posted->stack, posted->status);
  if (posted->call.kind == FAILED_ALLOCATION) explain_allocation(report, view);
  if (posted->call.kind == FAILED_FREE) explain_free(report, view);
  if (posted->call.kind == FAILED_COPY) explain_copy(report, view);
  if (posted->call.kind == FAILED_LAUNCH) explain_refused_launch(report, view);
  bool explained = report->finding_count && report->findings->kind == CUCHECK_CAUSE;
  if (!explained)
    cucheck__say(report, CUCHECK_CAUSE, "refused", "%s failed%s%s", posted->call.name,
                 *posted->call.reason ? ": " : "", posted->call.reason);
  if (posted->call.doubtful)
    cucheck__say(report, CUCHECK_NOTE, "perhaps_handled",
                 "this happened inside %s, which may have handled it; it is shown because the "
                 "program failed",
                 *stack_of(view, posted->stack)->call ? stack_of(view, posted->stack)->call
                                                      : "CUDA");
  explain_state(report, view, posted->call.doubtful ? CUCHECK_UNKNOWN : CUCHECK_USABLE);
}
