// The rules of cuFFT, as pure functions of a call's arguments and its plan.
#pragma once
#include "tool/diagnose/operands.h"

typedef enum {
  CREATES,
  DESTROYS,
  PLANS,
  PLANS_IN_64_BITS,
  SETS_ALLOCATION,
  SETS_WORK_AREA,
  CHANGES_WORK_SIZE,
  HIDES_LAYOUT,
  USES_PLAN,
  EXECUTES
} fft_action;

// EMBED, STRIDE, DISTANCE and DATA_TYPE come twice: for the input, and then for the output.
// clang-format off
typedef enum {
  NO_FFT_PARAMETER, NEW_PLAN, PLAN,
  SIZE, RANK, SIZES, TYPE, FFT_BATCH, EMBED, STRIDE, DISTANCE, DATA_TYPE,
  INPUT, OUTPUT, DIRECTION
} fft_parameter;
// clang-format on

typedef struct {
  const char *name;
  fft_action action;
  fft_parameter parameters[13];
  int type; // The cufftType that an exec call is for, or 0 if it runs any.
} fft_function;

const fft_function *find_fft_function(const char *name);

static inline bool makes_plan(const fft_function *function) {
  return function->action == PLANS || function->action == PLANS_IN_64_BITS;
}

// Fills in what a call that makes a plan says of it. This reads the arrays that the call was given.
void read_fft_plan(const fft_function *function, const uint64_t *arguments, fft_plan *plan);

typedef struct {
  int type;
  const char *name, *exec;
  int input, output; // The cudaDataType of each.
} fft_type;

const fft_type *find_fft_type(int type); // It is NULL if that is no cufftType.

// The type of transform that has the plan's kinds of data, or NULL, as in half precision.
const fft_type *type_of_plan(const fft_plan *plan);

bool is_real_data(const fft_side *side);
bool is_real_transform(const fft_plan *plan);

// On the complex side of a real transform, the last dimension has n / 2 + 1 elements.
long long length_of_dimension(const fft_plan *plan, const fft_side *side, int dimension);

typedef enum {
  FFT_ACCEPTED,
  BAD_RANK,
  BAD_SIZE,
  BAD_BATCH,
  BAD_TYPE,
  ONE_EMBED,
  BAD_STRIDE,
  BAD_DISTANCE,
  BAD_EMBED
} plan_rule;

typedef struct {
  plan_rule rule;
  const fft_side *side; // It is set for the rules about one.
  int dimension;
  long long value, minimum;
} plan_refusal;

// cuFFT overlooks a bad size in any dimension but the first. It refuses the rest of what this
// finds.
plan_refusal find_plan_refusal(const fft_plan *plan);

// Finds a layout in which results are written over one another. cuFFT accepts those.
plan_refusal find_crowded_output(const fft_plan *plan);

int required_direction(const fft_plan *plan); // It is 0 if either will do.

typedef struct {
  const fft_function *function;
  const fft_plan *plan;
  uintptr_t input, output;
  int direction;
} fft_exec;

fft_exec read_fft_exec(const fft_function *function, const uint64_t *arguments,
                       const fft_plan *plan);

typedef enum {
  EXEC_ACCEPTED,
  NO_PLAN,
  WRONG_TYPE,
  OTHER_DEVICE,
  BAD_DIRECTION,
  NO_WORK_AREA,
  CROWDED_OUTPUT
} exec_rule;

// `device` is the current one, or -1. The data is not looked at.
exec_rule find_broken_exec_rule(const fft_exec *exec, handle_facts handle, int device);

// The input, the output and, if the program set one, the work area. An in-place transform has one
// operand for its data. The list is empty if the layout is hidden.
void list_fft_operands(const fft_exec *exec, operand_list *operands);

// The side of the plan that an operand of that list stands for, or NULL for the work area.
const fft_side *side_of_operand(const fft_plan *plan, const library_operand *operand);
