#include "tool/diagnose/blas_rules.h"

#include <cublas_v2.h>

static bool has_trait(const blas_call *call, unsigned trait) {
  return call->function.routine->traits & trait;
}

static long long larger(long long a, long long b) { return a > b ? a : b; }
static uint64_t smaller(uint64_t a, uint64_t b) { return a < b ? a : b; }
static uint64_t magnitude(long long value) {
  return value < 0 ? -(uint64_t)value : (uint64_t)value;
}

static bool is_upper(const blas_call *call) {
  return choice_of(call, UPLO) == CUBLAS_FILL_MODE_UPPER;
}

static bool is_exchanged(const blas_call *call, const array_rule *array) {
  return array->exchanged_by && choice_of(call, array->exchanged_by) > 0;
}

array_shape shape_of_array(const blas_call *call, const array_rule *array) {
  bool exchanged = is_exchanged(call, array);
  array_shape shape = {.rows_from = exchanged ? array->columns : array->rows};
  if (array->storage == MATRIX || array->storage == BAND)
    shape.columns_from = exchanged ? array->rows : array->columns;
  else if (array->storage != VECTOR)
    shape.columns_from = shape.rows_from;
  shape.rows = call->value[shape.rows_from];
  shape.columns = shape.columns_from ? call->value[shape.columns_from] : 1;
  shape.step = call->value[blas_parameters[array->pointer].step];
  shape.least_step = larger(shape.rows, has_trait(call, EMPTY_NEEDS_NO_LDA) ? 0 : 1);

  if (array->storage == BAND) {
    shape.below = call->value[KL];
    shape.above = call->value[KU];
  } else if (array->storage == HALF_BAND) {
    shape.above = is_upper(call) ? call->value[K] : 0;
    shape.below = call->value[K] - shape.above;
  }
  if (array->storage == BAND || array->storage == HALF_BAND) {
    uint64_t diagonals = capped_sum(capped_sum(magnitude(shape.below), magnitude(shape.above)), 1);
    shape.least_step = (long long)smaller(diagonals, INT64_MAX);
  }
  return shape;
}

// Whether the call returns at once. With k = 0, a product still scales its output.
static bool has_no_work(const blas_call *call) {
  static const blas_parameter sizes[] = {M, N, ROWS, COLUMNS, BATCH};
  for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
    if (has_parameter(call, sizes[i]) && call->value[sizes[i]] <= 0) return true;
  return has_trait(call, FORWARD_ONLY) && call->value[INCX] <= 0;
}

static blas_refusal refuse_step(const blas_call *call, const array_rule *array) {
  blas_parameter parameter = blas_parameters[array->pointer].step;
  array_shape shape = shape_of_array(call, array);
  if (call->function.api == COPY_API && has_no_work(call)) shape.least_step = 1;
  if (array->storage != VECTOR && shape.step < shape.least_step)
    return (blas_refusal){SHORT_LEADING_DIMENSION, parameter, shape.least_step, array};
  if (array->storage != VECTOR || has_trait(call, ONLY_LDA_CHECKED | ANY_INCREMENT))
    return (blas_refusal){0};
  if (call->function.api == COPY_API && shape.step < 1)
    return (blas_refusal){BELOW_MINIMUM, parameter, 1, NULL};
  return (blas_refusal){shape.step ? BLAS_ACCEPTED : ZERO_INCREMENT, parameter, 0, NULL};
}

static blas_refusal refuse_value(const blas_call *call, blas_parameter parameter) {
  parameter_kind kind = blas_parameters[parameter].kind;
  long long minimum = parameter == ELEMENT_SIZE ? 1 : 0;
  if (kind == CHOICE && choice_of(call, parameter) < 0)
    return (blas_refusal){UNKNOWN_CHOICE, parameter, 0, NULL};
  if (kind == COUNT && call->value[parameter] < minimum)
    return (blas_refusal){BELOW_MINIMUM, parameter, minimum, NULL};
  return (blas_refusal){0};
}

// gemv looks at nothing if it has no work, or if y has one element, which makes it a dot product.
static bool skips_checks(const blas_call *call) {
  if (!has_trait(call, ONLY_LDA_CHECKED)) return false;
  blas_parameter length_of_y = choice_of(call, TRANS) > CUBLAS_OP_N ? N : M;
  return has_no_work(call) || call->value[length_of_y] == 1;
}

blas_refusal find_blas_refusal(const blas_call *call) {
  const blas_routine *routine = call->function.routine;
  blas_refusal refusal = {0};
  if (has_parameter(call, HANDLE) && !call->value[HANDLE])
    return (blas_refusal){NULL_HANDLE, HANDLE, 0, NULL};
  if (has_trait(call, LEVEL_1) || skips_checks(call)) return refusal;
  if (!has_trait(call, ONLY_LDA_CHECKED))
    for (const blas_parameter *each = routine->parameters; *each && !refusal.rule; each++)
      refusal = refuse_value(call, *each);
  for (const array_rule *array = routine->arrays; array->pointer && !refusal.rule; array++)
    if (array->storage != PACKED) refusal = refuse_step(call, array);
  return refusal;
}

static long long type_of_precision(char precision) {
  switch (precision) {
  case 'H':
    return CUDA_R_16F;
  case 'S':
    return CUDA_R_32F;
  case 'D':
    return CUDA_R_64F;
  case 'C':
    return CUDA_C_32F;
  case 'Z':
    return CUDA_C_64F;
  default:
    return -1;
  }
}

static long long type_of_array(const blas_call *call, blas_parameter pointer) {
  blas_parameter type = blas_parameters[pointer].type;
  return has_parameter(call, type) ? call->value[type]
                                   : type_of_precision(call->function.precision);
}

// The elements from the first of one array to its last. A band ends at the last row that its last
// occupied column has.
static uint64_t span_of_array(array_storage storage, const array_shape *shape) {
  uint64_t rows = (uint64_t)shape->rows;
  uint64_t columns = (uint64_t)shape->columns;
  uint64_t step = magnitude(shape->step);
  if (storage == VECTOR) return capped_sum(capped_product(rows - 1, step), 1);
  // This is n (n + 1) / 2, with the even factor halved first.
  if (storage == PACKED) return capped_product(rows / 2 + rows % 2, rows + 1 - rows % 2);
  if (storage == BAND || storage == HALF_BAND) {
    uint64_t last_column = smaller(columns, rows + (uint64_t)shape->above) - 1;
    uint64_t last_row = smaller(rows - 1, last_column + (uint64_t)shape->below);
    uint64_t in_column = (uint64_t)shape->above + last_row - last_column + 1;
    return capped_sum(capped_product(last_column, step), in_column);
  }
  return capped_sum(capped_product(columns - 1, step), rows);
}

// A triangle's diagonal may be implied, so it does not count. Neither does any of a band.
static footprint footprint_of_array(const blas_call *call, array_storage storage,
                                    const array_shape *shape) {
  uint64_t rows = (uint64_t)shape->rows;
  uint64_t step = magnitude(shape->step);
  switch (storage) {
  case VECTOR:
    if (step == 1) return (footprint){rows, 1, 1, WHOLE_COLUMNS};
    return (footprint){1, step ? rows : 1, step, WHOLE_COLUMNS};
  case MATRIX:
    return (footprint){rows, (uint64_t)shape->columns, step, WHOLE_COLUMNS};
  case TRIANGLE:
    return (footprint){rows, rows, step, is_upper(call) ? ABOVE_DIAGONAL : BELOW_DIAGONAL};
  case PACKED:
    return (footprint){span_of_array(storage, shape), 1, 1, WHOLE_COLUMNS};
  default:
    return (footprint){0};
  }
}

static factor_value factor_of_array(const blas_call *call, const array_rule *array) {
  if (array->use == SCALED) return call->scalars.alpha;
  if (array->use == SCALED_BY_BETA) return call->scalars.beta;
  // A rank update adds alpha times something to its output, and has no beta to scale it by.
  bool is_update = has_parameter(call, INCX) && !takes_parameter(call->function.routine, BETA) &&
                   !has_trait(call, LEVEL_1);
  return is_update ? call->scalars.alpha : NONZERO_FACTOR;
}

// Returns false if the array is not touched, or if too little is known of it.
static bool describe_array(const blas_call *call, const array_rule *array,
                           library_operand *operand) {
  const parameter_description *pointer = &blas_parameters[array->pointer];
  array_shape shape = shape_of_array(call, array);
  factor_value factor = factor_of_array(call, array);
  if (shape.rows <= 0 || shape.columns <= 0 || factor == ZERO_FACTOR) return false;
  if (factor == UNKNOWN_FACTOR && has_trait(call, OPTIONAL_INPUTS)) return false;

  *operand = (library_operand){.name = pointer->name,
                               .address = (uintptr_t)call->value[array->pointer],
                               .may_be_null = factor == UNKNOWN_FACTOR};
  if (has_trait(call, POINTER_ARRAYS)) {
    operand->element_size = sizeof(void *);
    operand->alignment = sizeof(void *);
    operand->span = (uint64_t)call->value[BATCH];
    return true;
  }
  operand->written = array->use == WRITTEN;
  operand->transposed = is_exchanged(call, array);
  operand->span = span_of_array(array->storage, &shape);
  if (call->function.api == COPY_API) {
    operand->element_size = (size_t)call->value[ELEMENT_SIZE];
    operand->alignment = 1;
    operand->on_host = operand->written == call->function.to_host;
    return true;
  }
  operand->element_size = data_type_size(type_of_array(call, array->pointer));
  operand->alignment = data_type_part_size(type_of_array(call, array->pointer));
  operand->touched = footprint_of_array(call, array->storage, &shape);
  // Of a batch that runs backwards, only the first is checked.
  long long batch_stride = call->value[pointer->batch_stride];
  if (has_parameter(call, pointer->batch_stride) && batch_stride >= 0) {
    operand->is_batch = call->value[BATCH] > 1;
    operand->batch_step = capped_product((uint64_t)batch_stride, operand->element_size);
    uint64_t to_last = capped_product((uint64_t)batch_stride, (uint64_t)call->value[BATCH] - 1);
    operand->span = capped_sum(operand->span, to_last);
  }
  return operand->element_size != 0;
}

void list_blas_operands(const blas_call *call, operand_list *operands) {
  const blas_routine *routine = call->function.routine;
  operands->count = 0;
  operands->in_place_allowed = has_trait(call, IN_PLACE);
  if (has_no_work(call)) return;
  if (has_parameter(call, TRANS) && choice_of(call, TRANS) < 0) return; // Only gemv accepts that.
  for (const array_rule *array = routine->arrays; array->pointer; array++)
    operands->count += describe_array(call, array, &operands->all[operands->count]);
  for (const blas_parameter *each = routine->parameters; *each; each++) {
    parameter_kind kind = blas_parameters[*each].kind;
    if (!has_parameter(call, *each) || (kind != SCALAR && kind != SCALAR_ARRAY)) continue;
    operands->all[operands->count++] = (library_operand){.name = blas_parameters[*each].name,
                                                         .address = (uintptr_t)call->value[*each],
                                                         .on_host = !call->scalars.on_device,
                                                         .element_size = 1,
                                                         .alignment = 1,
                                                         .span = 1};
  }
}

const array_rule *rule_of_operand(const blas_call *call, const library_operand *operand) {
  for (const array_rule *array = call->function.routine->arrays; array->pointer; array++)
    if (blas_parameters[array->pointer].name == operand->name) return array;
  return NULL;
}

static size_t size_of_compute_type(long long type) {
  if (type == CUBLAS_COMPUTE_16F || type == CUBLAS_COMPUTE_16F_PEDANTIC) return 2;
  if (type == CUBLAS_COMPUTE_64F || type == CUBLAS_COMPUTE_64F_PEDANTIC) return 8;
  bool has_32_bits = type >= CUBLAS_COMPUTE_32F && type <= CUBLAS_COMPUTE_32F_FAST_TF32;
  return has_32_bits ? 4 : 0;
}

number_format format_of_factor(const blas_call *call, blas_parameter factor) {
  bool is_mixed = has_parameter(call, COMPUTE_TYPE);
  long long type = is_mixed ? call->value[CTYPE] : type_of_precision(call->function.precision);
  bool is_complex = data_type_size(type) > data_type_part_size(type) &&
                    !(factor == ALPHA && has_trait(call, REAL_ALPHA));
  return (number_format){is_mixed ? size_of_compute_type(call->value[COMPUTE_TYPE])
                                  : data_type_part_size(type),
                         is_complex ? 2 : 1};
}

factor_value value_of_factor(number_format format, const unsigned char *bytes) {
  enum { SIGN_BIT = 0x80 }; // It is in the last byte of each part, and -0 is zero too.
  if (!format.part_size) return UNKNOWN_FACTOR;
  for (size_t i = 0; i < format.part_size * (size_t)format.parts; i++) {
    bool is_last = (i + 1) % format.part_size == 0;
    if (is_last ? bytes[i] & ~SIGN_BIT : bytes[i]) return NONZERO_FACTOR;
  }
  return ZERO_FACTOR;
}
