#include "tool/diagnose/buffers.h"
#include "src/diagnose/shape.h"
#include "tool/diagnose/fault_ids.h"
#include "tool/diagnose/memory_wording.h"

enum { MOST_LENGTHS = 6 };

static bool holds(const memory_facts *buffer, uint64_t address) {
  return address - buffer->pointer.base < buffer->pointer.size;
}

// It is 0 for the first byte past the end, and 1 for the last before the start.
static uint64_t distance_to(const memory_facts *buffer, uint64_t address) {
  const cucheck__pointer *range = &buffer->pointer;
  return address < range->base ? range->base - address : address - range->base - range->size;
}

// Further out, an address is as likely to come from another buffer, or from none.
static bool is_near(const memory_facts *buffer, uint64_t address) {
  uint64_t distance = distance_to(buffer, address);
  return distance < CUCHECK__DEVICE_PAGE || distance < buffer->pointer.size;
}

typedef struct {
  uint64_t address;
  const memory_facts *holder, *nearest;
} search;

static void consider(search *so_far, const memory_facts *buffer) {
  uint64_t address = so_far->address;
  if (!buffer->pointer.size) return;
  if (holds(buffer, address)) {
    so_far->holder = buffer;
  } else if (!buffer->freed && is_near(buffer, address) &&
             (!so_far->nearest ||
              distance_to(buffer, address) < distance_to(so_far->nearest, address))) {
    so_far->nearest = buffer;
  }
}

static const argument *only_argument_in(const parsed_launch *launch, const memory_facts *buffer) {
  const argument *found = NULL;
  for (int i = 0; launch && i < launch->argument_count; i++) {
    if (!holds(buffer, launch->arguments[i].memory->pointer.address)) continue;
    if (found) return NULL;
    found = &launch->arguments[i];
  }
  return found;
}

misused_buffer find_misused_buffer(const incident *fault, const parsed_launch *launch,
                                   uint64_t address) {
  search arguments = {.address = address};
  search others = {.address = address};
  for (int i = 0; launch && i < launch->argument_count; i++)
    consider(&arguments, launch->arguments[i].memory);
  for (int i = 0; i < fault->nearby_count; i++)
    consider(&others, &fault->nearby[i]);

  // An overrun may land where some other buffer used to be, so the arguments come first.
  const memory_facts *holder = arguments.holder ? arguments.holder : others.holder;
  if (holder && !holder->freed) return (misused_buffer){0};
  const memory_facts *found = arguments.holder ? arguments.holder : arguments.nearest;
  if (!found) found = others.holder ? others.holder : others.nearest;
  return (misused_buffer){found, found ? only_argument_in(launch, found) : NULL};
}

static void append_element(wording *words, const argument *pointer, uint64_t address) {
  long long size = (long long)pointer->element.size;
  long long offset = (long long)(address - pointer->memory->pointer.address);
  long long index = (offset < 0 ? offset - size + 1 : offset) / size;
  CUCHECK__APPEND(words->text, ": element %lld of %zu", index,
                  room_for(pointer->memory) / pointer->element.size);
}

static wording describe_distance(const memory_facts *buffer, uint64_t address) {
  uint64_t distance = distance_to(buffer, address);
  wording words = {""};
  CUCHECK__APPEND(words.text, "%s %s", distance ? cucheck__bytes(distance).text : "just",
                  address < buffer->pointer.base ? "before the start" : "past the end");
  return words;
}

void explain_misused_buffer(cucheck_report *report, incident_view *view,
                            const parsed_launch *launch, misused_buffer buffer, uint64_t address) {
  const argument *pointer = buffer.argument;
  wording name = pointer ? name_argument(launch, pointer) : (wording){"a buffer"};
  if (buffer.memory->freed) {
    wording freed = describe_pointer(view, buffer.memory, view->incident->device);
    CUCHECK__SAY(report, CAUSE, inside_freed, "the address %#zx is in %s, which is %s",
                 (size_t)address, name.text, freed.text);
    return;
  }
  if (pointer && pointer->element.size && launch->origin == USERS_KERNEL)
    append_element(&name, pointer, address);
  CUCHECK__SAY(report, CAUSE, outside_buffer, "the address %#zx is %s of %s", (size_t)address,
               describe_distance(buffer.memory, address).text, name.text);
  CUCHECK__SAY(report, NOTE, argument_allocation, "that buffer is %s",
               describe_allocation(view, buffer.memory).text);
}

static void explain_length(cucheck_report *report, incident_view *view, const parsed_launch *launch,
                           const argument *pointer) {
  const cucheck__pointer *range = &pointer->memory->pointer;
  wording words = name_argument(launch, pointer);
  if (pointer->element.size) {
    size_t elements = room_for(pointer->memory) / pointer->element.size;
    CUCHECK__APPEND(words.text, " has %zu element%s,", elements, cucheck__plural(elements));
  } else {
    CUCHECK__APPEND(words.text, " points");
  }
  if (range->address == range->base)
    CUCHECK__APPEND(words.text, pointer->element.size ? " in" : " to");
  else
    CUCHECK__APPEND(words.text, " %s into", cucheck__bytes(range->address - range->base).text);
  CUCHECK__SAY(report, NOTE, argument_allocation, "%s %s", words.text,
               describe_allocation(view, pointer->memory).text);
}

// A framework carves its buffers out of larger allocations, whose lengths would mislead.
void explain_buffer_lengths(cucheck_report *report, incident_view *view,
                            const parsed_launch *launch) {
  const cucheck__shape *shape = &launch->facts->shape;
  long long threads = 0;
  if (launch->origin != USERS_KERNEL) return;
  bool overflows = __builtin_mul_overflow(cucheck__volume(&shape->grid),
                                          cucheck__volume(&shape->block), &threads);
  for (int i = 0, shown = 0; i < launch->argument_count && shown < MOST_LENGTHS; i++) {
    const argument *each = &launch->arguments[i];
    if (!each->memory->recorded || each->memory->freed || !room_for(each->memory)) continue;
    if (!shown++ && threads && !overflows)
      CUCHECK__SAY(report, NOTE, thread_count, "the launch has %lld thread%s", threads,
                   cucheck__plural(threads));
    explain_length(report, view, launch, each);
  }
}
