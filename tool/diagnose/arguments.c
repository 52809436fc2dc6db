#include "tool/diagnose/arguments.h"
#include "tool/diagnose/fault_ids.h"
#include "tool/diagnose/memory_wording.h"
#include "tool/symbols/prefixes.h"

enum { WORD = sizeof(uint64_t), MOST_SHOWN = 3 };

static kernel_origin origin_of(const user_stack *stack, const char *kernel) {
  static const char *const namespaces[] = {
      "at::", "at_cuda_detail::", "c10::", "cub::", "cutlass::", "Eigen::", "Kokkos::", "thrust::"};
  if (*stack->library) return LIBRARYS_KERNEL;
  if (starts_with_any(kernel, namespaces, CUCHECK__COUNT(namespaces))) return FRAMEWORKS_KERNEL;
  return stack->from_python ? FRAMEWORKS_KERNEL : USERS_KERNEL;
}

// What counts even against a word that may be a number or an optional pointer. A program that is
// not position-independent lies at addresses that are also common counts.
static cucheck__place firm_evidence(const memory_facts *memory) {
  cucheck__place place = memory->pointer.place;
  return place > CUCHECK__NULL && memory->pointer.address > UINT32_MAX ? place : CUCHECK__REACHABLE;
}

static cucheck__place pointer_evidence(const parsed_launch *launch, const memory_facts *memory) {
  if (launch->origin != USERS_KERNEL) return firm_evidence(memory);
  // A graph's own memory is in no allocation between its launches.
  if (memory->pointer.place == CUCHECK__NOWHERE && launch->facts->kind == GRAPH_KERNEL)
    return CUCHECK__REACHABLE;
  return memory->pointer.place;
}

static void add_struct(parsed_launch *into, argument whole, int size) {
  int count = size / WORD;
  // Beside device pointers, a struct often keeps host pointers that its kernels never use.
  bool has_device_pointer = false;
  for (int i = 0; i < count; i++)
    has_device_pointer |= whole.memory[i].pointer.size != 0;
  for (int i = 0; i < count; i++) {
    argument word = whole;
    word.in_struct = true;
    word.offset = i * WORD;
    word.memory = &whole.memory[i];
    word.evidence = firm_evidence(word.memory);
    if (word.evidence == CUCHECK__HOST && has_device_pointer) word.evidence = CUCHECK__REACHABLE;
    into->arguments[into->argument_count++] = word;
  }
}

static void add_parameter(parsed_launch *into, int index) {
  const parameter_layout *layout = &into->facts->layout;
  const cucheck__parameter *parameter = &into->signature.parameters[index];
  if (layout->offset[index] % WORD || number_kind_of(parameter->type)) return;
  argument whole = {.parameter = index,
                    .type = parameter->type,
                    .element = element_of(parameter->type),
                    .memory = &into->facts->memory[layout->offset[index] / WORD]};
  if (may_be_pointer(layout, index) && (parameter->is_pointer || !*parameter->type)) {
    whole.evidence =
        parameter->is_pointer ? pointer_evidence(into, whole.memory) : firm_evidence(whole.memory);
    into->arguments[into->argument_count++] = whole;
  } else if (into->origin == USERS_KERNEL) {
    add_struct(into, whole, layout->size[index]);
  }
}

void parse_launch(incident_view *view, const launch_facts *facts, parsed_launch *into) {
  const user_stack *stack = stack_of(view, facts->stack);
  memset(into, 0, sizeof *into);
  demangle(facts->kernel, &into->signature);
  if (into->signature.parameter_count != facts->layout.total)
    memset(into->signature.parameters, 0, sizeof into->signature.parameters);
  into->facts = facts;
  into->library = stack->library;
  into->origin = origin_of(stack, into->signature.name);
  for (int i = 0; i < facts->layout.count; i++)
    add_parameter(into, i);
}

void keep_writable_arguments(parsed_launch *launch) {
  int kept = 0;
  for (int i = 0; i < launch->argument_count; i++)
    if (!launch->arguments[i].element.is_const) launch->arguments[kept++] = launch->arguments[i];
  launch->argument_count = kept;
}

static cucheck__place strongest_evidence(const parsed_launch *launch, bool with_structs) {
  cucheck__place strongest = CUCHECK__REACHABLE;
  for (int i = 0; i < launch->argument_count; i++) {
    const argument *each = &launch->arguments[i];
    if (each->evidence > strongest && (with_structs || !each->in_struct))
      strongest = each->evidence;
  }
  return strongest;
}

cucheck__place weigh_launch(const parsed_launch *launch) {
  return strongest_evidence(launch, false);
}

wording name_argument(const parsed_launch *launch, const argument *named) {
  wording words = {""};
  if (launch->origin == LIBRARYS_KERNEL) {
    CUCHECK__APPEND(words.text, "a pointer that %s was given", launch->library);
    return words;
  }
  if (named->in_struct) CUCHECK__APPEND(words.text, "the pointer at byte %d of ", named->offset);
  CUCHECK__APPEND(words.text, "argument %d", named->parameter + 1);
  if (*named->type) CUCHECK__APPEND(words.text, " (%s)", named->type);
  return words;
}

static void accuse(cucheck_report *report, incident_view *view, const parsed_launch *launch,
                   const argument *accused, bool is_certain) {
  wording name = name_argument(launch, accused);
  if (!is_certain && launch->origin != LIBRARYS_KERNEL)
    CUCHECK__APPEND(name.text, " of %s", launch->signature.name);
  wording place = describe_pointer(view, accused->memory, launch->facts->device);
  const char *doubt = accused->memory->freed && accused->evidence == CUCHECK__AT_END
                          ? "; unless it marks the end of the buffer before"
                          : "";
  if (accused->memory->freed)
    CUCHECK__SAY(report, SUSPECT, freed_argument, "%s is %s%s", name.text, place.text, doubt);
  else
    CUCHECK__SAY(report, SUSPECT, bad_argument, "%s is %s", name.text, place.text);
  explain_former_allocation(report, view, name.text, accused->memory);
}

// Only the strongest kind of evidence is shown, since one fault has one cause.
cucheck__place explain_bad_arguments(cucheck_report *report, incident_view *view,
                                     const parsed_launch *launch, bool is_certain) {
  cucheck__place strongest = strongest_evidence(launch, is_certain);
  if (strongest == CUCHECK__REACHABLE) return strongest;
  for (int i = 0, shown = 0; i < launch->argument_count && shown < MOST_SHOWN; i++) {
    const argument *each = &launch->arguments[i];
    if (each->evidence != strongest || (each->in_struct && !is_certain)) continue;
    accuse(report, view, launch, each, is_certain);
    shown++;
  }
  return strongest;
}

void explain_misaligned_arguments(cucheck_report *report, const parsed_launch *launch) {
  for (int i = 0; i < launch->argument_count && launch->origin != LIBRARYS_KERNEL; i++) {
    const argument *each = &launch->arguments[i];
    size_t address = each->memory->pointer.address;
    if (each->element.alignment && address % each->element.alignment)
      CUCHECK__SAY(report, SUSPECT, misaligned_argument, "%s is %#zx, not a multiple of %zu",
                   name_argument(launch, each).text, address, each->element.alignment);
  }
}
