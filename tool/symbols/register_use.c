#include "tool/symbols/register_use.h"
#include "src/base/text.h"

#include <ctype.h>

static const char without_results[] =
    "ST STG STS STL RED REDG LDGSTS BRA EXIT NOP BAR BSSY BSYNC BREAK WARPSYNC YIELD MEMBAR ERRBAR "
    "CGAERRBAR CCTL DEPBAR LDGDEPBAR NANOSLEEP";
static const char with_only_predicates[] = "ISETP UISETP FSETP DSETP HSETP2 PLOP3 UPLOP3 FCHK";
static const char with_double_results[] = "DADD DMUL DFMA CS2R";
// Their modifiers show when the result takes more than one register.
static const char with_one_result[] =
    "LD LDG LDS LDL LDC ULDC LDCU ATOM ATOMG ATOMS MOV UMOV S2R S2UR R2UR P2R SEL USEL FSEL PRMT "
    "UPRMT IADD IADD3 UIADD3 VIADD IMAD UIMAD LEA ULEA LOP3 ULOP3 SHF USHF IABS IMNMX VIMNMX "
    "VIADDMNMX POPC UPOPC FLO UFLO BREV SGXT BMSK FADD FMUL FFMA FMNMX FSET MUFU FRND F2F F2FP F2I "
    "I2F I2FP HADD2 HMUL2 HFMA2 SHFL VOTE VOTEU BMOV";

int parse_register(const char *text, const char **end) {
  static const struct {
    const char *prefix;
    int first, count;
  } kinds[] = {{"R", FIRST_REGISTER, 255},
               {"UR", FIRST_UNIFORM_REGISTER, 255},
               {"P", FIRST_PREDICATE, 7},
               {"UP", FIRST_UNIFORM_PREDICATE, 7}};
  for (int i = 0; i < CUCHECK__COUNT(kinds); i++) {
    if (!cucheck__starts_with(text, kinds[i].prefix)) continue;
    const char *digits = text + strlen(kinds[i].prefix);
    char *after = NULL;
    long number = strtol(digits, &after, 10);
    if (!isdigit((unsigned char)*digits) || number >= kinds[i].count) break;
    if (end) *end = after;
    return kinds[i].first + (int)number;
  }
  return NO_REGISTER;
}

bool is_predicate(const char *operand) {
  return !strcmp(operand, "PT") || !strcmp(operand, "UPT") ||
         parse_register(operand, NULL) >= FIRST_PREDICATE;
}

// A predicate can come before the result, as in "SHFL.IDX PT, R7, R3, R0, 0x1f".
int result_of(const instruction *it) {
  return parse_register(it->operands[is_predicate(it->operands[0])], NULL);
}

static int width_of_result(const instruction *it) {
  if (has_modifier(it, "128")) return 4;
  bool wide = strstr(it->modifiers, "64") || has_modifier(it, "WIDE");
  return wide || has_opcode(it, with_double_results) ? 2 : 1;
}

bool may_change(const instruction *it, int number) {
  enum { OPERANDS_WITH_RESULTS = 3 };
  if (has_opcode(it, without_results)) return false;
  bool has_result = has_opcode(it, with_one_result) || has_opcode(it, with_double_results);
  if (!has_result && !has_opcode(it, with_only_predicates)) return true;
  if (has_modifier(it, "256")) return true; // It has two results.
  if (number >= FIRST_PREDICATE) {
    for (int i = 0; i < OPERANDS_WITH_RESULTS; i++)
      if (parse_register(it->operands[i], NULL) == number) return true;
    return false;
  }
  int result = has_result ? result_of(it) : NO_REGISTER;
  return result != NO_REGISTER && result <= number && number < result + width_of_result(it);
}

static bool can_fall_through(const instruction *it) {
  bool always_jumps = has_opcode(it, "BRA") && it->operand_count == 1 && !*it->modifiers;
  bool always_ends = has_opcode(it, "EXIT") && !it->operand_count;
  return *it->guard || !(always_jumps || always_ends);
}

// Branches, calls and collective regions all name their target last.
static bool can_jump_to(const instruction *it, const instruction *target) {
  if (!it->operand_count || !has_opcode(it, "BRA CALL WARPSYNC")) return false;
  const char *last = it->operands[it->operand_count - 1];
  return cucheck__starts_with(last, "0x") && strtoull(last, NULL, 16) == target->offset;
}

// The instructions that can jump.
typedef struct {
  const instruction **all;
  size_t count;
  bool all_known; // whether the targets are
} jump_list;

static jump_list list_jumps(const listing *code) {
  jump_list jumps = {.all = calloc(code->count, sizeof(const instruction *))};
  jumps.all_known = jumps.all;
  for (size_t i = 0; i < code->count && jumps.all_known; i++) {
    const instruction *it = &code->instructions[i];
    if (has_opcode(it, "BRA CALL WARPSYNC")) jumps.all[jumps.count++] = it;
    jumps.all_known = !has_opcode(it, "BRX BRXU JMP JMX JMXU");
  }
  return jumps;
}

// The instructions that are still to be walked back from.
typedef struct {
  const instruction *first, *stop;
  bool *seen;
  const instruction **pending;
  size_t pending_count;
} backward_walk;

static void reach(backward_walk *walk, const instruction *it) {
  if (walk->seen[it - walk->first]) return;
  walk->seen[it - walk->first] = true;
  if (it != walk->stop) walk->pending[walk->pending_count++] = it;
}

// Marks every instruction that can come between the walk's stop and `next`. Returns false if there
// is a way to `next` from the entry that does not pass the stop.
static bool walk_back(backward_walk *walk, const jump_list *jumps, const instruction *entry,
                      const instruction *next) {
  walk->pending[walk->pending_count++] = next;
  while (walk->pending_count) {
    const instruction *it = walk->pending[--walk->pending_count];
    if (it <= entry) return false;
    if (can_fall_through(it - 1)) reach(walk, it - 1);
    for (size_t i = 0; i < jumps->count; i++)
      if (can_jump_to(jumps->all[i], it)) reach(walk, jumps->all[i]);
  }
  return walk->seen[walk->stop - walk->first];
}

bool find_changed_registers(const listing *code, const instruction *entry,
                            const instruction *earlier, const instruction *next,
                            register_set *changed) {
  jump_list jumps = list_jumps(code);
  backward_walk walk = {code->instructions, earlier, calloc(code->count, sizeof(bool)),
                        calloc(code->count + 1, sizeof(const instruction *)), 0};
  bool passed =
      jumps.all_known && walk.seen && walk.pending && walk_back(&walk, &jumps, entry, next);
  for (int number = 0; number < ALL_REGISTERS; number++) {
    changed->has[number] = !passed;
    for (size_t i = 0; i < code->count && !changed->has[number]; i++)
      changed->has[number] = walk.seen[i] && may_change(&code->instructions[i], number);
  }
  free(walk.pending);
  free(walk.seen);
  free(jumps.all);
  return passed;
}

static bool is_target(const jump_list *jumps, const instruction *it) {
  for (size_t i = 0; i < jumps->count; i++)
    if (can_jump_to(jumps->all[i], it)) return true;
  return !jumps->all_known;
}

const instruction *start_of_run(const listing *code, const instruction *entry,
                                const instruction *last) {
  jump_list jumps = list_jumps(code);
  const instruction *start = last;
  while (start > entry && !is_target(&jumps, start))
    start--;
  free(jumps.all);
  return start;
}
