#include "tool/symbols/memory_access.h"
#include "src/base/text.h"
#include "tool/symbols/past_values.h"

// An address is as in [R2.64+0x8], desc[UR4][R2.64] or [R0.X4+UR5+-0x4]. This gives its first term.
static const char *find_terms(const instruction *it) {
  for (int i = 0; i < it->operand_count; i++) {
    const char *bracket = strrchr(it->operands[i], '[');
    if (bracket) return bracket + 1;
  }
  return "";
}

static unsigned size_of_access(const instruction *it) {
  static const struct {
    const char *modifier;
    unsigned bytes;
  } sizes[] = {{"U8", 1},  {"S8", 1},  {"U16", 2}, {"S16", 2},  {"64", 8},
               {"U64", 8}, {"S64", 8}, {"F64", 8}, {"128", 16}, {"256", 32}};
  for (int i = 0; i < CUCHECK__COUNT(sizes); i++)
    if (has_modifier(it, sizes[i].modifier)) return sizes[i].bytes;
  return 4;
}

void describe_instruction(const instruction *it, memory_access *access) {
  static const struct {
    const char *opcodes;
    access_kind kind;
    memory_space space;
  } forms[] = {
      {"LDG", READ_ACCESS, GLOBAL_SPACE},       {"LDS LDSM", READ_ACCESS, SHARED_SPACE},
      {"LDL", READ_ACCESS, LOCAL_SPACE},        {"LDC ULDC LDCU", READ_ACCESS, CONSTANT_SPACE},
      {"LD", READ_ACCESS, UNKNOWN_SPACE},       {"STG", WRITE_ACCESS, GLOBAL_SPACE},
      {"STS STSM", WRITE_ACCESS, SHARED_SPACE}, {"STL", WRITE_ACCESS, LOCAL_SPACE},
      {"ST", WRITE_ACCESS, UNKNOWN_SPACE},      {"ATOMG RED REDG", ATOMIC_ACCESS, GLOBAL_SPACE},
      {"ATOMS", ATOMIC_ACCESS, SHARED_SPACE},   {"ATOM", ATOMIC_ACCESS, UNKNOWN_SPACE}};
  memset(access, 0, sizeof *access);
  for (int i = 0; i < CUCHECK__COUNT(forms); i++) {
    if (!has_opcode(it, forms[i].opcodes)) continue;
    const char *terms = find_terms(it);
    access->kind = forms[i].kind;
    access->space = forms[i].space;
    access->bytes = size_of_access(it);
    access->in_stack = access->space == LOCAL_SPACE &&
                       (cucheck__starts_with(terms, "R1]") || cucheck__starts_with(terms, "R1+0x"));
  }
}

static bool add_register(const thread_past *past, int number, uint64_t scale, uint64_t *address) {
  past_value value = value_at_fault(past, number);
  *address += value.bits * scale;
  return value.known;
}

// A register stands for a pair in an instruction with 64-bit addresses, unless it says otherwise.
static bool add_term(const thread_past *past, const char *term, uint64_t *address) {
  char *end = NULL;
  const char *suffix = NULL;
  if (!strcmp(term, "RZ") || !strcmp(term, "URZ")) return true;
  int number = parse_register(term, &suffix);
  if (number == NO_REGISTER) {
    *address += strtoull(term, &end, 16);
    return !*end;
  }
  if (!strcmp(suffix, ".64") || (!*suffix && has_modifier(past->fault, "E")))
    return add_register(past, number, 1, address) &&
           add_register(past, number + 1, 1ULL << 32, address);
  if (!*suffix || !strcmp(suffix, ".U32")) return add_register(past, number, 1, address);
  return cucheck__starts_with(suffix, ".X") &&
         add_register(past, number, strtoul(suffix + strlen(".X"), NULL, 10), address);
}

static bool find_address(const thread_past *past, uint64_t *address) {
  const char *at = find_terms(past->fault);
  *address = 0;
  do {
    char term[sizeof *past->fault->operands] = "";
    size_t length = strcspn(at, "+]");
    memcpy(term, at, length);
    if (!length || !add_term(past, term, address)) return false;
    at += length;
  } while (*at++ == '+');
  if (!has_modifier(past->fault, "E")) *address = (uint32_t)*address;
  return true;
}

// A predicate among the later operands of a read is a second guard.
static bool took_part(const thread_past *past) {
  const instruction *it = past->fault;
  for (int i = 1; i < it->operand_count; i++)
    if (is_predicate(it->operands[i] + (*it->operands[i] == '!'))) return false;
  return has_run_fault(past);
}

static bool is_in_stack(const thread_past *past, uint64_t address) {
  enum { STACK_POINTER = 1, TOP_OF_LOCAL_MEMORY = 1 << 24 };
  past_value bottom = value_at_fault(past, STACK_POINTER);
  return bottom.known && bottom.bits <= address && address < TOP_OF_LOCAL_MEMORY;
}

static void add_thread(const thread_past *past, memory_access *access) {
  thread_address *found = &access->threads[access->count];
  if (!took_part(past) || !find_address(past, &found->address)) return;
  memcpy(found->thread, past->thread->index, sizeof found->thread);
  // The stack has run out only if no thread has a wild address to explain the fault.
  if (access->space == LOCAL_SPACE)
    access->in_stack = (access->in_stack || !access->count) && is_in_stack(past, found->address);
  access->count++;
}

void find_addresses(const listing *code, uint64_t base, const instruction *entry,
                    const instruction *fault, const dump_facts *dump, byte_span parameters,
                    memory_access *access) {
  // A matrix load takes addresses from only some threads, and a constant's address has two parts.
  if (!access->kind || access->space == CONSTANT_SPACE || has_opcode(fault, "LDSM STSM")) return;
  register_set changed;
  thread_past past = {dump, NULL, parameters, start_of_run(code, entry, fault), fault, &changed};
  bool came_by = false;
  for (int i = 0; i < dump->thread_count; i++) {
    past.thread = &dump->threads[i];
    if (!i || past.thread->pc != past.thread[-1].pc) {
      const instruction *next = instruction_at(code, past.thread->pc - base);
      came_by = next && next->offset == past.thread->pc - base &&
                find_changed_registers(code, entry, fault, next, &changed);
    }
    if (came_by) add_thread(&past, access);
  }
}
