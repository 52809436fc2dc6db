#include "tool/symbols/past_values.h"
#include "src/base/text.h"

// A value can depend on the same register many times over, so the work has a bound.
enum { MOST_STEPS = 400 };

typedef struct {
  const thread_past *past;
  int steps;
  bool failed;
} inquiry;

static uint32_t value_before(inquiry *asking, const instruction *it, int number);

static uint32_t unknown(inquiry *asking) {
  asking->failed = true;
  return 0;
}

static past_value value_in_file(const register_file *file, int index) {
  return (past_value){(size_t)index < file->count, file->values[index]};
}

static past_value value_in_dump(const thread_past *past, int number) {
  if (number >= FIRST_UNIFORM_PREDICATE) return (past_value){0};
  if (number >= FIRST_PREDICATE) {
    past_value predicate = value_in_file(&past->thread->predicates, number - FIRST_PREDICATE);
    return (past_value){predicate.known, predicate.bits != 0};
  }
  if (number >= FIRST_UNIFORM_REGISTER)
    return value_in_file(&past->dump->uniform_registers, number - FIRST_UNIFORM_REGISTER);
  return value_in_file(&past->thread->registers, number);
}

// The first constant bank has the block's size, the grid's size and, further on, the parameters.
static uint32_t constant_at(inquiry *asking, uint64_t offset) {
  const dump_facts *dump = asking->past->dump;
  byte_span parameters = asking->past->parameters;
  uint32_t value = 0;
  uint64_t in_parameters = offset - dump->parameter_offset;
  if (in_parameters < parameters.size && parameters.size - in_parameters >= sizeof value) {
    memcpy(&value, parameters.bytes + in_parameters, sizeof value);
    return value;
  }
  uint64_t sizes_at = dump->major >= 10 ? 0x360 : 0;
  uint64_t word = (offset - sizes_at) / sizeof value;
  if (offset % sizeof value || word >= 6 || !dump->block_size[0]) return unknown(asking);
  return word < 3 ? dump->block_size[word] : dump->grid_size[word - 3];
}

static uint32_t special_value(inquiry *asking, const char *name) {
  static const char *const thread_names[] = {"SR_TID.X", "SR_TID.Y", "SR_TID.Z"};
  static const char *const block_names[] = {"SR_CTAID.X", "SR_CTAID.Y", "SR_CTAID.Z"};
  for (int axis = 0; axis < 3; axis++) {
    if (!strcmp(name, thread_names[axis])) return asking->past->thread->index[axis];
    if (!strcmp(name, block_names[axis])) return asking->past->dump->block[axis];
  }
  if (!strcmp(name, "SR_CgaCtaId") && !asking->past->dump->has_clusters) return 0;
  return unknown(asking);
}

// `half` is 1 for the upper half of a 64-bit operand.
static uint32_t value_of_text(inquiry *asking, const instruction *it, const char *text, int half) {
  static const char bank[] = "c[0x0][";
  const char *rest = NULL;
  char *end = NULL;
  int number = parse_register(text, &rest);
  if (number != NO_REGISTER)
    return *rest ? unknown(asking) : value_before(asking, it, number + half);
  if (!strcmp(text, "RZ") || !strcmp(text, "URZ")) return 0;
  if (!strcmp(text, "!PT") || !strcmp(text, "!UPT")) return 0;
  if (!strcmp(text, "c[0x0][RZ]")) return constant_at(asking, half * sizeof(uint32_t));
  if (cucheck__starts_with(text, bank)) {
    uint64_t offset = strtoull(text + strlen(bank), &end, 16);
    return *end == ']' ? constant_at(asking, offset + half * sizeof(uint32_t)) : unknown(asking);
  }
  if (half) return unknown(asking);
  if (*text == '-' && text[1] != '-') return -value_of_text(asking, it, text + 1, 0);
  if (cucheck__starts_with(text, "0x")) return (uint32_t)strtoull(text, NULL, 16);
  return special_value(asking, text);
}

// The operands that follow the result and the predicates that take its carries.
typedef struct {
  inquiry *asking;
  const instruction *it;
  int first;
} inputs;

static uint64_t half_of(const inputs *from, int index, int half) {
  if (from->first + index >= from->it->operand_count) return unknown(from->asking);
  return value_of_text(from->asking, from->it, from->it->operands[from->first + index], half);
}

static uint64_t input(const inputs *from, int index) { return half_of(from, index, 0); }

static uint64_t wide_input(const inputs *from, int index) {
  return half_of(from, index, 1) << 32 | half_of(from, index, 0);
}

static uint64_t signed_input(const inputs *from, int index) {
  return (uint64_t)(int64_t)(int32_t)input(from, index);
}

static uint64_t shift_input(const inputs *from, int index) {
  uint64_t shift = input(from, index);
  return shift < 32 ? shift : unknown(from->asking);
}

static bool is(const instruction *it, const char *opcodes, const char *modifiers) {
  return has_opcode(it, opcodes) && !strcmp(it->modifiers, modifiers);
}

static bool is_plain_multiply(const instruction *it) {
  static const char *const forms[] = {"", ".U32", ".MOV", ".MOV.U32", ".IADD", ".SHL.U32"};
  for (int i = 0; i < CUCHECK__COUNT(forms); i++)
    if (is(it, "IMAD UIMAD", forms[i])) return true;
  return false;
}

// Compilers clear a register in this way when the integer units are busy.
static bool is_zero_in_halves(const instruction *it) {
  static const char *const operands[] = {"-RZ", "RZ", "0", "0"};
  bool matches = is(it, "HFMA2", "") || is(it, "HFMA2", ".MMA");
  for (int i = 0; i < CUCHECK__COUNT(operands); i++)
    matches &= !strcmp(it->operands[i + 1], operands[i]);
  return matches;
}

// These are the instructions that compilers make addresses with. The upper half of the result is
// the second register of a wide one, or the carry of a sum.
static uint64_t compute(const inputs *from) {
  const instruction *it = from->it;
  if (is(it, "MOV UMOV S2R S2UR LDC ULDC LDCU", "")) return input(from, 0);
  if (is(it, "LDC ULDC LDCU", ".64")) return wide_input(from, 0);
  if (is_zero_in_halves(it)) return 0;
  if (is(it, "IADD", ".64")) return wide_input(from, 0) + wide_input(from, 1);
  if (is(it, "VIADD IADD", "")) return input(from, 0) + input(from, 1);
  if (is(it, "IADD3 UIADD3", "")) return input(from, 0) + input(from, 1) + input(from, 2);
  if (is(it, "IADD3 UIADD3", ".X"))
    return input(from, 0) + input(from, 1) + input(from, 2) + input(from, 3) + input(from, 4);
  if (is_plain_multiply(it)) return input(from, 0) * input(from, 1) + input(from, 2);
  if (is(it, "IMAD", ".X"))
    return input(from, 0) * input(from, 1) + input(from, 2) + input(from, 3);
  if (is(it, "IMAD UIMAD", ".WIDE.U32"))
    return input(from, 0) * input(from, 1) + wide_input(from, 2);
  if (is(it, "IMAD UIMAD", ".WIDE"))
    return signed_input(from, 0) * signed_input(from, 1) + wide_input(from, 2);
  if (is(it, "LEA ULEA", ""))
    return (uint32_t)(input(from, 0) << shift_input(from, 2)) + input(from, 1);
  if (is(it, "LEA ULEA", ".HI.X")) {
    uint64_t shifted = (input(from, 2) << 32 | input(from, 0)) << shift_input(from, 3);
    return (shifted >> 32) + input(from, 1) + input(from, 4);
  }
  if (is(it, "LEA ULEA", ".HI.X.SX32"))
    return (signed_input(from, 0) << shift_input(from, 2) >> 32) + input(from, 1) + input(from, 3);
  if (is(it, "SHF USHF", ".L.U32")) return input(from, 0) << shift_input(from, 1);
  if (is(it, "SHF USHF", ".L.U64.HI"))
    return (input(from, 2) << 32 | input(from, 0)) << shift_input(from, 1) >> 32;
  if (is(it, "SHF USHF", ".R.S32.HI")) return signed_input(from, 2) >> shift_input(from, 1);
  return unknown(from->asking);
}

// A sum with a negated operand, or with two carries, carries differently.
static bool has_plain_carry(const inputs *from) {
  for (int i = from->first; i < from->it->operand_count; i++)
    if (*from->it->operands[i] == '-') return false;
  return parse_register(from->it->operands[2], NULL) < FIRST_PREDICATE &&
         is(from->it, "IADD3 UIADD3 LEA ULEA", "");
}

static uint32_t value_made_by(inquiry *asking, const instruction *it, int number) {
  inputs from = {asking, it, 1};
  while (from.first < 3 && is_predicate(it->operands[from.first]))
    from.first++;
  uint64_t result = compute(&from);
  uint32_t upper = (uint32_t)(result >> 32);
  if (number >= FIRST_PREDICATE)
    return has_plain_carry(&from) && upper <= 1 ? upper : unknown(asking);
  if (number == result_of(it)) return (uint32_t)result;
  return has_modifier(it, "WIDE") || has_modifier(it, "64") ? upper : unknown(asking);
}

static bool has_run(inquiry *asking, const instruction *it) {
  if (!*it->guard) return true;
  bool negated = *it->guard == '!';
  int number = parse_register(it->guard + negated, NULL);
  if (number < FIRST_PREDICATE) return unknown(asking);
  return value_before(asking, it, number) != negated;
}

static uint32_t value_before(inquiry *asking, const instruction *it, int number) {
  const thread_past *past = asking->past;
  if (asking->failed || ++asking->steps > MOST_STEPS || number >= ALL_REGISTERS)
    return unknown(asking);
  bool changed = past->changed->has[number];
  for (const instruction *later = it; later < past->fault && !changed; later++)
    changed = may_change(later, number);
  past_value in_dump = value_in_dump(past, number);
  if (in_dump.known && !changed) return in_dump.bits;
  while (it > past->run_start) {
    it--;
    if (may_change(it, number) && has_run(asking, it)) return value_made_by(asking, it, number);
  }
  return unknown(asking);
}

past_value value_at_fault(const thread_past *past, int number) {
  inquiry asking = {.past = past};
  uint32_t bits = value_before(&asking, past->fault, number);
  return (past_value){!asking.failed, bits};
}

bool has_run_fault(const thread_past *past) {
  inquiry asking = {.past = past};
  return has_run(&asking, past->fault) && !asking.failed;
}
