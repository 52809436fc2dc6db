// A misuse of cuBLAS, in the terms of its manual.
#include "tool/diagnose/blas_rules.h"
#include "tool/diagnose/library_findings.h"

#include <ctype.h>
#include <cublas_v2.h>

static const char *name_compute_type(long long type) {
#define NAMED(name) [name] = #name
  static const char *const names[] = {
      NAMED(CUBLAS_COMPUTE_16F),           NAMED(CUBLAS_COMPUTE_16F_PEDANTIC),
      NAMED(CUBLAS_COMPUTE_32F),           NAMED(CUBLAS_COMPUTE_32F_PEDANTIC),
      NAMED(CUBLAS_COMPUTE_32F_FAST_16F),  NAMED(CUBLAS_COMPUTE_32F_FAST_16BF),
      NAMED(CUBLAS_COMPUTE_32F_FAST_TF32), NAMED(CUBLAS_COMPUTE_64F),
      NAMED(CUBLAS_COMPUTE_64F_PEDANTIC),  NAMED(CUBLAS_COMPUTE_32I),
      NAMED(CUBLAS_COMPUTE_32I_PEDANTIC)};
#undef NAMED
  bool is_named = type >= 0 && type < CUCHECK__COUNT(names) && names[type];
  return is_named ? names[type] : data_type_name(type);
}

// As in "transa = T" or "lda = 128".
static cucheck__words describe_argument(const blas_call *call, blas_parameter parameter) {
  const parameter_description *described = &blas_parameters[parameter];
  long long value = call->value[parameter];
  cucheck__words words = {""};
  CUCHECK__APPEND(words.text, "%s = ", described->name);
  if (parameter == COMPUTE_TYPE)
    CUCHECK__APPEND(words.text, "%s", name_compute_type(value));
  else if (described->kind == ENUMERATOR)
    CUCHECK__APPEND(words.text, "%s", data_type_name(value));
  else if (described->kind == CHOICE && choice_of(call, parameter) >= 0)
    CUCHECK__APPEND(words.text, "%c", described->letters[choice_of(call, parameter)]);
  else if (described->kind == CHOICE && call->function.api == LEGACY_API && isgraph((int)value))
    CUCHECK__APPEND(words.text, "'%c'", (int)value);
  else
    CUCHECK__APPEND(words.text, "%lld", value);
  return words;
}

// Joins those of the parameters that the call has, each once, as in "m = 1, k = 2 and lda = 3".
static wording list_arguments(const blas_call *call, const blas_parameter *parameters, int count) {
  uint64_t left = 0;
  wording words = {""};
  for (int i = 0; i < count; i++)
    left |= call->given & 1ULL << parameters[i];
  for (blas_parameter each = NO_PARAMETER; left; each++) {
    if (!(left >> each & 1)) continue;
    left &= ~(1ULL << each);
    if (*words.text) CUCHECK__APPEND(words.text, left ? ", " : " and ");
    CUCHECK__APPEND(words.text, "%s", describe_argument(call, each).text);
  }
  return words;
}

static wording list_array_arguments(const blas_call *call, const array_rule *array) {
  const parameter_description *pointer = &blas_parameters[array->pointer];
  array_shape shape = shape_of_array(call, array);
  if (call->function.routine->traits & POINTER_ARRAYS)
    return list_arguments(call, (blas_parameter[]){BATCH}, 1);
  blas_parameter deciding[] = {array->exchanged_by,
                               shape.rows_from,
                               shape.columns_from,
                               pointer->step,
                               pointer->batch_stride,
                               pointer->type,
                               BATCH,
                               ELEMENT_SIZE,
                               array->storage == BAND ? KL : NO_PARAMETER,
                               array->storage == BAND ? KU : NO_PARAMETER,
                               array->storage == HALF_BAND ? K : NO_PARAMETER};
  return list_arguments(call, deciding, CUCHECK__COUNT(deciding));
}

// As in "a transposed A is stored k by m".
static wording describe_storage(const blas_call *call, const array_rule *array) {
  array_shape shape = shape_of_array(call, array);
  bool transposed = array->storage == MATRIX && shape.rows_from != array->rows;
  wording words = {""};
  CUCHECK__APPEND(words.text, "%s%s is stored %s by %s", transposed ? "a transposed " : "",
                  blas_parameters[array->pointer].name, blas_parameters[shape.rows_from].name,
                  blas_parameters[shape.columns_from].name);
  return words;
}

static void explain_short_step(cucheck_report *report, const blas_call *call,
                               const blas_refusal *refusal) {
  const array_rule *array = refusal->array;
  array_shape shape = shape_of_array(call, array);
  cucheck__words given = describe_argument(call, refusal->parameter);
  if (array->storage == BAND || array->storage == HALF_BAND) {
    CUCHECK__SAY(report, CAUSE, refused_parameter, "%s, but it must be at least %s = %lld",
                 given.text, array->storage == BAND ? "kl + ku + 1" : "k + 1", refusal->minimum);
  } else if (shape.rows != refusal->minimum) {
    CUCHECK__SAY(report, CAUSE, refused_parameter,
                 "%s, but it must be at least %lld, even for an empty matrix", given.text,
                 refusal->minimum);
  } else {
    CUCHECK__SAY(report, CAUSE, refused_parameter, "%s, but it must be at least %s, since %s",
                 given.text, describe_argument(call, shape.rows_from).text,
                 describe_storage(call, array).text);
    if (shape.step == shape.columns)
      CUCHECK__SAY(report, NEXT, column_major,
                   "cuBLAS stores matrices by columns, so %s counts rows; data that is stored by "
                   "rows is its transpose",
                   blas_parameters[refusal->parameter].name);
  }
}

static wording list_choices(const blas_call *call, blas_parameter parameter) {
  const parameter_description *described = &blas_parameters[parameter];
  wording words = {""};
  if (call->function.api != LEGACY_API) {
    CUCHECK__APPEND(words.text, "%s", described->enumerators);
    return words;
  }
  for (const char *letter = described->letters; *letter; letter++) {
    if (*words.text) CUCHECK__APPEND(words.text, letter[1] ? ", " : " or ");
    CUCHECK__APPEND(words.text, "'%c'", *letter);
  }
  return words;
}

static void explain_refusal(cucheck_report *report, const blas_call *call,
                            const blas_refusal *refusal) {
  if (refusal->rule == NULL_HANDLE) {
    CUCHECK__SAY(report, CAUSE, refused_parameter,
                 "handle is NULL; it must come from cublasCreate");
    return;
  }
  cucheck__words given = describe_argument(call, refusal->parameter);
  if (refusal->rule == UNKNOWN_CHOICE)
    CUCHECK__SAY(report, CAUSE, refused_parameter, "%s, but it must be %s", given.text,
                 list_choices(call, refusal->parameter).text);
  if (refusal->rule == BELOW_MINIMUM)
    CUCHECK__SAY(report, CAUSE, refused_parameter, "%s, but it must be at least %lld", given.text,
                 refusal->minimum);
  if (refusal->rule == ZERO_INCREMENT)
    CUCHECK__SAY(report, CAUSE, refused_parameter,
                 "%s, but an increment must not be 0; neighbouring elements have 1", given.text);
  if (refusal->rule == SHORT_LEADING_DIMENSION) explain_short_step(report, call, refusal);
  if (call->function.api == LEGACY_API)
    CUCHECK__SAY(report, NOTE, legacy_status,
                 "the call did nothing; cublasGetError gives its status only until the next call");
}

static bool would_fit(blas_call call, blas_parameter changed, long long value, int index,
                      uint64_t room) {
  operand_list operands;
  call.value[changed] = value;
  list_blas_operands(&call, &operands);
  return index < operands.count && operand_bytes(&operands.all[index]) <= room;
}

// Looks for one argument whose tightest value would make the array fit.
static bool suggest_fitting_value(cucheck_report *report, const blas_call *call,
                                  const array_rule *array, int index, uint64_t room) {
  const parameter_description *pointer = &blas_parameters[array->pointer];
  array_shape shape = shape_of_array(call, array);
  const char *step = blas_parameters[pointer->step].name;
  long long steps = shape.columns_from ? shape.columns : shape.rows;
  long long one_array = (long long)capped_product((uint64_t)shape.step, (uint64_t)steps);
  if (has_parameter(call, pointer->batch_stride) && one_array > 0 &&
      would_fit(*call, pointer->batch_stride, one_array, index, room))
    CUCHECK__SAY(report, NEXT, fitting_value, "a stride counts elements; %s = %lld would fit",
                 blas_parameters[pointer->batch_stride].name, one_array);
  else if (array->storage == VECTOR && would_fit(*call, pointer->step, 1, index, room))
    CUCHECK__SAY(report, NEXT, fitting_value, "an increment counts elements; %s = 1 would fit",
                 step);
  else if ((array->storage == MATRIX || array->storage == TRIANGLE) &&
           would_fit(*call, pointer->step, shape.least_step, index, room))
    CUCHECK__SAY(report, NEXT, fitting_value, "%s; %s = %lld would fit",
                 describe_storage(call, array).text, step, shape.least_step);
  else
    return false;
  return true;
}

static void advise_on_scalar(cucheck_report *report, const blas_call *call,
                             const library_operand *operand) {
  if (call->function.api == LEGACY_API) return;
  if (call->scalars.on_device)
    CUCHECK__SAY(report, NEXT, pointer_mode,
                 "the handle is in CUBLAS_POINTER_MODE_DEVICE; set CUBLAS_POINTER_MODE_HOST with "
                 "cublasSetPointerMode, or keep %s on the device",
                 operand->name);
  else
    CUCHECK__SAY(report, NEXT, pointer_mode,
                 "the handle is in CUBLAS_POINTER_MODE_HOST, the default; set "
                 "CUBLAS_POINTER_MODE_DEVICE with cublasSetPointerMode, or keep %s on the host",
                 operand->name);
}

static void explain_operand(cucheck_report *report, incident_view *view, const blas_call *call,
                            library_operand operand, int index) {
  operand_problem problem = view->incident->library.problems[index];
  const memory_facts *memory = &view->incident->library.memory[index];
  const array_rule *array = rule_of_operand(call, &operand);
  bool is_on_host = problem == OUT_OF_REACH && memory->pointer.place == CUCHECK__HOST;
  bool is_list = array && call->function.routine->traits & POINTER_ARRAYS;
  cucheck__words list_name = {""};
  CUCHECK__APPEND(list_name.text, "%sarray", operand.name);
  if (is_list) operand.name = list_name.text;

  explain_operand_problem(report, view, &operand, index,
                          array ? list_array_arguments(call, array).text : "");
  if (!array) {
    if (is_on_host || problem == NOT_ON_HOST) advise_on_scalar(report, call, &operand);
  } else if (is_list) {
    if (is_on_host)
      CUCHECK__SAY(report, NEXT, pointer_array,
                   "the array of pointers must be on the device too; copy it there");
  } else if (problem == PAST_THE_END) {
    if (!suggest_fitting_value(report, call, array, index, room_for(memory)))
      suggest_element_size(report, &operand, room_for(memory));
  } else if (is_on_host && call->function.api != COPY_API) {
    CUCHECK__SAY(report, NEXT, copy_to_device,
                 "copy it into memory from cudaMalloc, or allocate it with cudaMallocManaged");
  }
}

// Returns whether the handle is what is wrong.
static bool explain_handle(cucheck_report *report, incident_view *view) {
  const library_finding *facts = &view->incident->library;
  if (facts->handle.state == DESTROYED_HANDLE) {
    set_headline(report, view, "is given a destroyed handle");
    CUCHECK__SAY(report, CAUSE, destroyed_handle,
                 "the handle was destroyed at %s; it was made at %s",
                 describe_calls(view, facts->destroyed_at).text,
                 describe_calls(view, facts->created_at).text);
    return true;
  }
  if (!is_of_other_device(facts->handle, view->incident->device)) return false;
  set_headline(report, view, "is given another device's handle");
  CUCHECK__SAY(report, CAUSE, handle_device,
               "device %d is current, but the handle was made on device %d, at %s",
               view->incident->device, facts->handle.device,
               describe_calls(view, facts->created_at).text);
  return true;
}

static void explain_types(cucheck_report *report, const blas_call *call) {
  static const blas_parameter types[] = {ATYPE, BTYPE, CTYPE, COMPUTE_TYPE};
  wording given = list_arguments(call, types, CUCHECK__COUNT(types));
  if (call->value[ATYPE] != call->value[BTYPE])
    CUCHECK__SAY(report, CAUSE, unsupported_types, "A and B must have one type, but %s",
                 given.text);
  else
    CUCHECK__SAY(report, SUSPECT, unsupported_types,
                 "only some combinations of types are supported, and here %s", given.text);
}

void explain_blas_call(cucheck_report *report, incident_view *view) {
  const library_finding *facts = &view->incident->library;
  blas_function function;
  blas_call call;
  operand_list operands;
  if (!find_blas_function(facts->function, &function)) return;
  read_blas_call(&function, facts->arguments, &call);
  call.scalars = facts->scalars;
  if (explain_handle(report, view)) return;
  blas_refusal refusal = find_blas_refusal(&call);
  if (refusal.rule) {
    explain_refusal(report, &call, &refusal);
    return;
  }
  if (view->incident->status == CUBLAS_STATUS_NOT_SUPPORTED) {
    explain_types(report, &call);
    return;
  }
  bool explained = false;
  list_blas_operands(&call, &operands);
  for (int i = 0; i < operands.count; i++) {
    if (facts->problems[i]) explain_operand(report, view, &call, operands.all[i], i);
    explained |= facts->problems[i] != OPERAND_FINE;
  }
  overlap found = find_overlap(&operands);
  if (!explained && found.output) explain_overlap(report, view, found);
}
