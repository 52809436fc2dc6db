// The rules of cuBLAS, as pure functions of a call's arguments.
#pragma once
#include "tool/diagnose/blas_routines.h"
#include "tool/diagnose/operands.h"

// How an array is stored, once its transposition or side has been applied.
typedef struct {
  blas_parameter rows_from, columns_from; // The latter is NO_PARAMETER for a vector.
  long long rows, columns;
  long long below, above; // A band's diagonals on each side of the main one.
  long long step;         // The leading dimension or the increment, as given.
  long long least_step;   // The smallest leading dimension that is allowed.
} array_shape;

array_shape shape_of_array(const blas_call *call, const array_rule *array);

typedef enum {
  BLAS_ACCEPTED,
  NULL_HANDLE,
  UNKNOWN_CHOICE,
  BELOW_MINIMUM,
  ZERO_INCREMENT,
  SHORT_LEADING_DIMENSION
} blas_rule;

typedef struct {
  blas_rule rule;
  blas_parameter parameter;
  long long minimum;
  const array_rule *array; // It is set for a SHORT_LEADING_DIMENSION.
} blas_refusal;

// The first parameter that the library will refuse. Pointers to data are not looked at.
blas_refusal find_blas_refusal(const blas_call *call);

// The memory that an accepted call touches: its arrays, and then its scalars.
void list_blas_operands(const blas_call *call, operand_list *operands);

// The rule that an operand of that list came from, or NULL for a scalar.
const array_rule *rule_of_operand(const blas_call *call, const library_operand *operand);

typedef struct {
  size_t part_size; // It is 0 if the type is not known.
  int parts;        // A complex number has two.
} number_format;

number_format format_of_factor(const blas_call *call, blas_parameter factor);

// `bytes` hold a number in that format.
factor_value value_of_factor(number_format format, const unsigned char *bytes);
