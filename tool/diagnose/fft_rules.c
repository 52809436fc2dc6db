#include "tool/diagnose/fft_rules.h"

#include <cufft.h>
#include <string.h>

// clang-format off
#define TAKES(...) {__VA_ARGS__}
#define FFT_FUNCTION(...) {__VA_ARGS__},
#define MANY_PARAMETERS \
  RANK, SIZES, EMBED, STRIDE, DISTANCE, EMBED, STRIDE, DISTANCE, TYPE, FFT_BATCH
// clang-format on

static const fft_function fft_functions[] = {
#include "tool/diagnose/fft_function_list.h"
    {0}};

static const fft_type fft_types[] = {
    {CUFFT_C2C, "CUFFT_C2C", "cufftExecC2C", CUDA_C_32F, CUDA_C_32F},
    {CUFFT_R2C, "CUFFT_R2C", "cufftExecR2C", CUDA_R_32F, CUDA_C_32F},
    {CUFFT_C2R, "CUFFT_C2R", "cufftExecC2R", CUDA_C_32F, CUDA_R_32F},
    {CUFFT_Z2Z, "CUFFT_Z2Z", "cufftExecZ2Z", CUDA_C_64F, CUDA_C_64F},
    {CUFFT_D2Z, "CUFFT_D2Z", "cufftExecD2Z", CUDA_R_64F, CUDA_C_64F},
    {CUFFT_Z2D, "CUFFT_Z2D", "cufftExecZ2D", CUDA_C_64F, CUDA_R_64F},
    {0}};

const fft_function *find_fft_function(const char *name) {
  for (const fft_function *each = fft_functions; each->name; each++)
    if (!strcmp(each->name, name)) return each;
  return NULL;
}

const fft_type *find_fft_type(int type) {
  for (const fft_type *each = fft_types; each->name; each++)
    if (each->type == type) return each;
  return NULL;
}

const fft_type *type_of_plan(const fft_plan *plan) {
  for (const fft_type *each = fft_types; each->name; each++)
    if (each->input == plan->input.type && each->output == plan->output.type) return each;
  return NULL;
}

static bool has_valid_rank(const fft_plan *plan) {
  return plan->rank >= 1 && plan->rank <= MOST_FFT_RANK;
}

// Returns false if the array is NULL.
static bool read_dimensions(const fft_plan *plan, uint64_t array, bool wide, long long *into) {
  for (int i = 0; array && has_valid_rank(plan) && i < plan->rank; i++)
    into[i] = wide ? ((const long long *)array)[i] : ((const int *)array)[i];
  return array != 0;
}

static void set_type(fft_plan *plan, int type) {
  const fft_type *known = find_fft_type(type);
  plan->type = type;
  plan->input.type = known ? known->input : -1;
  plan->output.type = known ? known->output : -1;
}

void read_fft_plan(const fft_function *function, const uint64_t *arguments, fft_plan *plan) {
  bool wide = function->action == PLANS_IN_64_BITS;
  fft_side *side = &plan->input;
  bool has_seen_input = false;
  plan->rank = 0;
  plan->batch = 1;
  plan->input = (fft_side){0};
  plan->output = (fft_side){0};
  for (int i = 0; function->parameters[i]; i++) {
    long long number = wide ? (long long)arguments[i] : (int)arguments[i];
    switch (function->parameters[i]) {
    case SIZE:
      plan->size[plan->rank++] = number;
      break;
    case RANK:
      plan->rank = (int)arguments[i];
      break;
    case SIZES:
      read_dimensions(plan, arguments[i], wide, plan->size);
      break;
    case TYPE:
      set_type(plan, (int)arguments[i]);
      break;
    case FFT_BATCH:
      plan->batch = number;
      break;
    case EMBED:
      side = has_seen_input ? &plan->output : &plan->input;
      has_seen_input = true;
      side->embedded = read_dimensions(plan, arguments[i], wide, side->embed);
      break;
    case STRIDE:
      side->stride = number;
      break;
    case DISTANCE:
      side->distance = number;
      break;
    case DATA_TYPE:
      side->type = (int)arguments[i];
      break;
    default:
      break;
    }
  }
}

bool is_real_data(const fft_side *side) {
  return data_type_size(side->type) == data_type_part_size(side->type);
}

bool is_real_transform(const fft_plan *plan) {
  return is_real_data(&plan->input) || is_real_data(&plan->output);
}

long long length_of_dimension(const fft_plan *plan, const fft_side *side, int dimension) {
  bool halved = dimension == plan->rank - 1 && is_real_transform(plan) && !is_real_data(side);
  return halved ? plan->size[dimension] / 2 + 1 : plan->size[dimension];
}

static plan_refusal refuse_layout(const fft_plan *plan, const fft_side *side) {
  if (side->stride < 1) return (plan_refusal){BAD_STRIDE, side, 0, side->stride, 1};
  if (side->distance < 1) return (plan_refusal){BAD_DISTANCE, side, 0, side->distance, 1};
  // The first of the embedding's dimensions has no bearing on any address.
  for (int i = 1; i < plan->rank; i++)
    if (side->embed[i] < 0)
      return (plan_refusal){BAD_EMBED, side, i, side->embed[i], length_of_dimension(plan, side, i)};
  return (plan_refusal){0};
}

plan_refusal find_plan_refusal(const fft_plan *plan) {
  if (!has_valid_rank(plan)) return (plan_refusal){.rule = BAD_RANK, .value = plan->rank};
  for (int i = 0; i < plan->rank; i++)
    if (plan->size[i] < 1) return (plan_refusal){BAD_SIZE, NULL, i, plan->size[i], 1};
  if (plan->batch < 1) return (plan_refusal){BAD_BATCH, NULL, 0, plan->batch, 1};
  if (plan->input.type < 0) return (plan_refusal){.rule = BAD_TYPE, .value = plan->type};
  if (plan->input.embedded != plan->output.embedded)
    return (plan_refusal){.rule = ONE_EMBED,
                          .side = plan->input.embedded ? &plan->output : &plan->input};
  if (!plan->input.embedded) return (plan_refusal){0};
  plan_refusal refusal = refuse_layout(plan, &plan->input);
  return refusal.rule ? refusal : refuse_layout(plan, &plan->output);
}

fft_exec read_fft_exec(const fft_function *function, const uint64_t *arguments,
                       const fft_plan *plan) {
  return (fft_exec){function, plan, arguments[1], arguments[2], (int)arguments[3]};
}

int required_direction(const fft_plan *plan) {
  if (is_real_data(&plan->input)) return CUFFT_FORWARD;
  return is_real_data(&plan->output) ? CUFFT_INVERSE : 0;
}

static bool has_bad_direction(const fft_exec *exec) {
  int required = required_direction(exec->plan);
  if (exec->function->parameters[3] != DIRECTION) return false;
  if (required) return exec->direction != required;
  return exec->direction != CUFFT_FORWARD && exec->direction != CUFFT_INVERSE;
}

// Inputs may overlap, as the windows of a spectrogram do.
plan_refusal find_crowded_output(const fft_plan *plan) {
  const fft_side *output = &plan->output;
  if (!output->embedded || !has_valid_rank(plan)) return (plan_refusal){0};
  int last = plan->rank - 1;
  for (int i = last; i > 0; i--) {
    long long length = length_of_dimension(plan, output, i);
    if (plan->size[i - 1] > 1 && output->embed[i] < length)
      return (plan_refusal){BAD_EMBED, output, i, output->embed[i], length};
  }
  long long row = length_of_dimension(plan, output, last);
  if (plan->batch > 1 && output->stride == 1 && output->distance < row)
    return (plan_refusal){BAD_DISTANCE, output, 0, output->distance, row};
  return (plan_refusal){0};
}

exec_rule find_broken_exec_rule(const fft_exec *exec, handle_facts handle, int device) {
  const fft_plan *plan = exec->plan;
  const fft_type *planned = type_of_plan(plan);
  if (handle.state != LIVE_HANDLE) return NO_PLAN;
  if (exec->function->type && planned && planned->type != exec->function->type) return WRONG_TYPE;
  if (has_bad_direction(exec)) return BAD_DIRECTION;
  if (plan->layout_hidden) return EXEC_ACCEPTED;
  if (is_of_other_device(handle, device)) return OTHER_DEVICE;
  if (plan->own_work_area && plan->work_size && !plan->work_area) return NO_WORK_AREA;
  return find_crowded_output(plan).rule ? CROWDED_OUTPUT : EXEC_ACCEPTED;
}

static uint64_t span_of_side(const fft_plan *plan, const fft_side *side) {
  uint64_t last = 0;
  for (int i = 0; i < plan->rank; i++) {
    uint64_t length = (uint64_t)length_of_dimension(plan, side, i);
    uint64_t stored = side->embedded ? (uint64_t)side->embed[i] : length;
    last = capped_sum(capped_product(last, stored), length - 1);
  }
  if (!side->embedded) return capped_product(capped_sum(last, 1), (uint64_t)plan->batch);
  uint64_t to_last_signal = capped_product((uint64_t)side->distance, (uint64_t)plan->batch - 1);
  return capped_sum(capped_sum(capped_product(last, (uint64_t)side->stride), to_last_signal), 1);
}

static library_operand describe_side(const fft_plan *plan, const fft_side *side,
                                     uintptr_t address) {
  library_operand operand = {.name = side == &plan->input ? "idata" : "odata",
                             .address = address,
                             .written = side == &plan->output,
                             .element_size = data_type_size(side->type),
                             .alignment = 2 * data_type_part_size(side->type),
                             .span = span_of_side(plan, side)};
  if (!side->embedded) operand.touched = (footprint){operand.span, 1, 1, WHOLE_COLUMNS};
  return operand;
}

void list_fft_operands(const fft_exec *exec, operand_list *operands) {
  const fft_plan *plan = exec->plan;
  *operands = (operand_list){0};
  if (plan->layout_hidden || find_plan_refusal(plan).rule || !data_type_size(plan->input.type) ||
      !data_type_size(plan->output.type))
    return;
  library_operand input = describe_side(plan, &plan->input, exec->input);
  library_operand output = describe_side(plan, &plan->output, exec->output);
  if (exec->input != exec->output) {
    operands->all[operands->count++] = input;
    operands->all[operands->count++] = output;
  } else {
    operands->all[operands->count++] =
        operand_bytes(&input) > operand_bytes(&output) ? input : output;
  }
  if (plan->work_area && plan->work_size)
    operands->all[operands->count++] = (library_operand){.name = "the work area",
                                                         .address = plan->work_area,
                                                         .written = true,
                                                         .element_size = 1,
                                                         .alignment = 1,
                                                         .span = plan->work_size};
}

const fft_side *side_of_operand(const fft_plan *plan, const library_operand *operand) {
  if (!strcmp(operand->name, "idata")) return &plan->input;
  return strcmp(operand->name, "odata") ? NULL : &plan->output;
}
