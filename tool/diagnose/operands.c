#include "tool/diagnose/operands.h"

#include <library_types.h>

// The overlap test takes a step for each column, and gives up after this many.
enum { MOST_OVERLAP_STEPS = 1 << 16 };

uint64_t capped_sum(uint64_t a, uint64_t b) {
  uint64_t sum;
  return __builtin_add_overflow(a, b, &sum) ? UINT64_MAX : sum;
}

uint64_t capped_product(uint64_t a, uint64_t b) {
  uint64_t product;
  return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}

uint64_t operand_bytes(const library_operand *operand) {
  return capped_product(operand->span, operand->element_size);
}

typedef struct {
  uint64_t start, end;
} byte_range;

static uint64_t pitch_in_bytes(const library_operand *operand) {
  return capped_product(operand->touched.pitch, operand->element_size);
}

static byte_range column_range(const library_operand *operand, uint64_t column) {
  const footprint *touched = &operand->touched;
  uint64_t first_row = touched->part == BELOW_DIAGONAL ? column + 1 : 0;
  uint64_t end_row = touched->part == ABOVE_DIAGONAL ? column : touched->rows;
  uint64_t top = operand->address + column * pitch_in_bytes(operand);
  return (byte_range){top + first_row * operand->element_size,
                      top + end_row * operand->element_size};
}

// The column in which that address lies, or the one before its gap.
static uint64_t column_at(const library_operand *operand, uintptr_t address) {
  if (operand->touched.columns < 2 || !pitch_in_bytes(operand)) return 0;
  return (address - operand->address) / pitch_in_bytes(operand);
}

bool operands_overlap(const library_operand *a, const library_operand *b) {
  const library_operand *earlier = a->address <= b->address ? a : b;
  const library_operand *later = earlier == a ? b : a;
  if (capped_sum(earlier->address, operand_bytes(earlier)) <= later->address) return false;
  // Blocks of one matrix meet in the same way in every column, so the first one tells.
  bool repeats = pitch_in_bytes(a) == pitch_in_bytes(b) && a->touched.part == WHOLE_COLUMNS &&
                 b->touched.part == WHOLE_COLUMNS;
  uint64_t later_columns = repeats && later->touched.columns ? 1 : later->touched.columns;
  uint64_t in_earlier = column_at(earlier, later->address);
  uint64_t in_later = 0;
  for (int steps = 0; steps < MOST_OVERLAP_STEPS; steps++) {
    if (in_earlier >= earlier->touched.columns || in_later >= later_columns) return false;
    byte_range first = column_range(earlier, in_earlier);
    byte_range second = column_range(later, in_later);
    if (first.start >= first.end || first.end <= second.start)
      in_earlier++;
    else if (second.start >= second.end || second.end <= first.start)
      in_later++;
    else
      return true;
  }
  return false;
}

static bool is_in_place(const library_operand *a, const library_operand *b) {
  bool one_column = a->touched.columns == 1 && b->touched.columns == 1;
  return a->address == b->address && !b->transposed && a->touched.part == b->touched.part &&
         (a->touched.pitch == b->touched.pitch || one_column);
}

static bool overlaps_itself(const library_operand *batch) {
  library_operand second = *batch;
  second.address += batch->batch_step;
  return batch->is_batch && operands_overlap(batch, &second);
}

overlap find_overlap(const operand_list *operands) {
  const library_operand *end = operands->all + operands->count;
  for (const library_operand *output = operands->all; output < end; output++) {
    if (!output->written) continue;
    if (overlaps_itself(output)) return (overlap){output, output};
    for (const library_operand *other = operands->all; other < end; other++) {
      if (other == output || (operands->in_place_allowed && is_in_place(output, other))) continue;
      if (operands_overlap(output, other)) return (overlap){output, other};
    }
  }
  return (overlap){0};
}

typedef struct {
  const char *name;
  cudaDataType type;
  unsigned char part_size, parts;
} data_type;

static const data_type *find_data_type(long long type) {
#define TYPE(name, part_size, parts) \
  { #name, name, part_size, parts }
  static const data_type known[] = {
      TYPE(CUDA_R_32F, 4, 1),     TYPE(CUDA_R_16F, 2, 1),    TYPE(CUDA_R_16BF, 2, 1),
      TYPE(CUDA_R_64F, 8, 1),     TYPE(CUDA_C_32F, 4, 2),    TYPE(CUDA_C_16F, 2, 2),
      TYPE(CUDA_C_16BF, 2, 2),    TYPE(CUDA_C_64F, 8, 2),    TYPE(CUDA_R_8I, 1, 1),
      TYPE(CUDA_C_8I, 1, 2),      TYPE(CUDA_R_8U, 1, 1),     TYPE(CUDA_R_32I, 4, 1),
      TYPE(CUDA_R_8F_E4M3, 1, 1), TYPE(CUDA_R_8F_E5M2, 1, 1)};
#undef TYPE
  static const data_type unknown = {.name = "an unknown type"};
  for (size_t i = 0; i < sizeof known / sizeof *known; i++)
    if (known[i].type == type) return &known[i];
  return &unknown;
}

size_t data_type_size(long long type) {
  const data_type *found = find_data_type(type);
  return (size_t)found->part_size * found->parts;
}

size_t data_type_part_size(long long type) { return find_data_type(type)->part_size; }

const char *data_type_name(long long type) { return find_data_type(type)->name; }
