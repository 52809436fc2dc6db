// Which addresses a thread's registers prove.
#include "src/base/text.h"
#include "tests/support/support.h"
#include "tool/symbols/memory_access.h"

#define UNPROVED UINT64_MAX

static dump_facts dump = {.thread_count = 1,
                          .threads = {{.registers = {.count = 16}, .predicates = {.count = 8}}},
                          .uniform_registers = {.count = 16}};
static uint32_t *const registers = dump.threads[0].registers.values;
static uint32_t *const predicates = dump.threads[0].predicates.values;
static memory_access access;

// Semicolons divide the instructions, which are 0x10 apart. The one that faulted has ! before it,
// and the one at which the thread stands has >.
static uint64_t address_in(const char *program) {
  char text[4096] = "";
  size_t fault = 0, index = 0;
  for (const char *at = program; *at; at += strspn(at, "; "), index++) {
    if (*at == '!') fault = index;
    at += *at == '!';
    if (*at == '>') dump.threads[0].pc = index * 0x10;
    at += *at == '>';
    int length = (int)strcspn(at, ";");
    CUCHECK__APPEND(text, "        /*%04zx*/   %.*s ;\n", index * 0x10, length, at);
    at += length;
  }
  listing code = parse_listing(text);
  cr_assert_eq(code.count, index);
  describe_instruction(&code.instructions[fault], &access);
  find_addresses(&code, 0, code.instructions, &code.instructions[fault], &dump, (byte_span){0}, &access);
  free(code.instructions);
  return access.count ? access.threads[0].address : UNPROVED;
}

#define expect_address(expected, program) \
  cr_expect_eq(address_in(program), expected, "%#lx in %s", address_in(program), program)

// Register N holds 0x100 N, and uniform register N holds N.
static void number_registers(void) {
  for (unsigned i = 0; i < 16; i++) {
    registers[i] = 0x100 * i;
    dump.uniform_registers.values[i] = i;
  }
}

TestSuite(addresses, .init = number_registers);

Test(addresses, come_in_each_form_that_nvdisasm_prints) {
  expect_address(0x30000000223, "!STG.E.U8 desc[UR4][R2.64+0x23], R0; >EXIT");
  cr_expect(access.kind == WRITE_ACCESS && access.space == GLOBAL_SPACE && access.bytes == 1);
  expect_address(0x300000001fc, "!STG.E.SYS [R2+-0x4], R0; >EXIT");
  expect_address(0x500000204, "!LDG.E.128 R8, [R2.U32+UR4]; >EXIT");
  cr_expect(access.kind == READ_ACCESS && access.bytes == 16);
  expect_address(0x815, "!STS [R2.reuse.X4+UR5+0x10], R0; >EXIT");
  expect_address(0xfffffe00, "!LDS R0, [R2+-0x400]; >EXIT");
  expect_address(0x30000000200, "!ATOMG.E.ADD.STRONG.GPU PT, R4, desc[UR4][R2.64], R9; >EXIT");
  expect_address(UNPROVED, "!LDGSTS.E [R7], desc[UR4][R2.64]; >EXIT");
  expect_address(UNPROVED, "!LDC R0, c[0x3][R2]; >EXIT");
  expect_address(UNPROVED, "!STG.E [R20.64], R0; >EXIT");
}

Test(addresses, are_lost_when_their_registers_are_overwritten) {
  expect_address(UNPROVED, "!LDG.E R2, [R2.64]; >EXIT");
  expect_address(UNPROVED, "!LDG.E.128 R0, [R2.64]; >EXIT");
  expect_address(UNPROVED, "!STG.E [R2.64], R0; MOV R3, RZ; >EXIT");
  expect_address(UNPROVED, "!STG.E [R2.64], R0; SHFL.IDX PT, R2, R3, R0, 0x1f; >EXIT");
  expect_address(UNPROVED, "!STS [R5], R0; DADD R4, R6, R6; >EXIT");
  expect_address(UNPROVED, "!STS [UR5], R0; ULDC.64 UR4, c[0x0][0x208]; >EXIT");
  expect_address(UNPROVED, "!STS [R5], R0; NEWFANGLED R9; >EXIT");
  expect_address(UNPROVED, "!STS [R5], R0; CALL.REL.NOINC 0x30; >EXIT; RET.REL.NODEC R4 0x0");
  expect_address(0x500, "!STS [R5], R0; ISETP.NE.AND P0, PT, R5, RZ, PT; MOV R4, R5; >MOV R5, RZ");
}

Test(addresses, need_the_thread_to_have_come_by) {
  expect_address(UNPROVED, "@P0 BRA 0x20; !STS [R5], R0; >EXIT");
  expect_address(UNPROVED, "BRX R8 -0x10; !STS [R5], R0; >EXIT");
  expect_address(UNPROVED, "NOP; >NOP; !STS [R5], R0; @P0 BRA 0x10; EXIT");
  expect_address(0x500, "NOP; !STS [R5], R0; >NOP; MOV R5, RZ; @P0 BRA 0x10; EXIT");
  expect_address(0x500, "!STS [R5], R0; @P0 BRA 0x40; MOV R5, RZ; EXIT; >EXIT");
  expect_address(UNPROVED, "!STS [R5], R0; @P0 BRA 0x40; MOV R5, RZ; @P1 EXIT; >EXIT");
}

Test(addresses, need_the_guard_to_have_held) {
  predicates[1] = 1;
  expect_address(0x500, "!@P1 STS [R5], R0; >EXIT");
  expect_address(0x500, "!@!P0 STS [R5], R0; >EXIT");
  expect_address(UNPROVED, "!@P0 STS [R5], R0; >EXIT");
  expect_address(UNPROVED, "!@P1 STS [R5], R0; IADD3 R0, P1, R0, R0, RZ; >EXIT");
  expect_address(UNPROVED, "!LDG.E R0, [R2.64], !P1; >EXIT");
}

Test(addresses, are_worked_out_again_only_where_one_way_leads_there) {
  expect_address(0x50000002000, "IMAD.WIDE R2, R7, 0x4, R4; !LDG.E R2, [R2.64]; MOV R3, RZ; >EXIT");
  expect_address(UNPROVED, "IMAD.WIDE R2, R7, 0x4, R4; !LDG.E R2, [R2.64]; MOV R7, RZ; >EXIT");
  expect_address(0x800, "MOV R2, R8; @P0 MOV R2, R7; !LDS R2, [R2]; >EXIT");
  expect_address(0x700, "MOV R2, R8; @!P0 MOV R2, R7; !LDS R2, [R2]; >EXIT");
  expect_address(UNPROVED, "MOV R2, R8; @P0 MOV R2, R7; FCHK P0, R4, R5; !LDS R2, [R2]; >EXIT");
  expect_address(UNPROVED, "MOV R2, R7; !LDS R2, [R2]; >NOP; @P0 BRA 0x10");
  expect_address(UNPROVED, "LDS R2, [R7]; !LDS R2, [R2]; >EXIT");
}

Test(addresses, are_in_the_stack_only_from_its_pointer_up) {
  registers[1] = 0xfff660;
  registers[2] = 0xfff670;
  static const struct {
    const char *program;
    bool in_stack;
  } cases[] = {{"!STL [R1+0x10c], R0; >EXIT", true},
               {"!STL [R2], R0; >EXIT", true},
               {"!STL [R2+-0x1000], R0; >EXIT", false},
               {"!STL [R1+0x400000], R0; >EXIT", false}};
  for (int i = 0; i < CUCHECK__COUNT(cases); i++) {
    address_in(cases[i].program);
    cr_expect_eq(access.in_stack, cases[i].in_stack, "%s", cases[i].program);
  }
}

enum { PROGRAM_LENGTH = 10 };

typedef struct {
  enum { MOVE, ADD, MULTIPLY_WIDE, LOAD, BRANCH, KINDS } kind;
  unsigned result, first, second;
  bool guarded;
} random_step;

static void append_step(char *program, size_t size, random_step step) {
  cucheck__append(program, size, "%s", step.guarded ? "@P0 " : "");
  if (step.kind == MOVE) cucheck__append(program, size, "MOV R%u, %#x;", step.result, step.first + 1);
  if (step.kind == ADD)
    cucheck__append(program, size, "IADD3 R%u, R%u, -R%u, RZ;", step.result, step.first, step.second);
  if (step.kind == MULTIPLY_WIDE)
    cucheck__append(program, size, "IMAD.WIDE R%u, R%u, 0x4, R%u;", step.result, step.first, step.second);
  if (step.kind == LOAD) cucheck__append(program, size, "LDG.E R%u, [R%u.64];", step.result, step.first);
  if (step.kind == BRANCH) cucheck__append(program, size, "BRA 0x%x0;", step.result);
}

static uint64_t pair_at(unsigned number) { return (uint64_t)registers[number + 1] << 32 | registers[number]; }

// Returns the index of the next step.
static unsigned run_step(random_step step, unsigned index, uint64_t *seed) {
  uint64_t product = (uint64_t)(int64_t)(int32_t)registers[step.first] * 4 + pair_at(step.second);
  if (step.kind == MOVE) registers[step.result] = step.first + 1;
  if (step.kind == ADD) registers[step.result] = registers[step.first] - registers[step.second];
  if (step.kind == MULTIPLY_WIDE) memcpy(&registers[step.result], &product, sizeof product);
  if (step.kind == LOAD) registers[step.result] = (uint32_t)next_random(seed);
  return step.kind == BRANCH ? step.result : index + 1;
}

Test(addresses, that_are_proved_in_random_programs_are_those_that_were_used) {
  uint64_t seed = 3;
  int proved = 0;
  for (int round = 0; round < 3000; round++) {
    random_step steps[PROGRAM_LENGTH];
    for (int i = 0; i < PROGRAM_LENGTH; i++) {
      uint64_t bits = next_random(&seed) >> 8;
      steps[i] = (random_step){bits % KINDS, (bits >> 8) % PROGRAM_LENGTH, bits >> 16 & 7, bits >> 24 & 7,
                               (bits >> 32 & 3) == 0};
    }
    unsigned fault = next_random(&seed) % 6, at = 0;
    steps[fault].kind = LOAD;
    for (int i = 0; i < 16; i++) registers[i] = (uint32_t)next_random(&seed);
    predicates[0] = next_random(&seed) >> 20 & 1;

    uint64_t used = UNPROVED;
    for (unsigned left = fault + 1 + next_random(&seed) % 5; left && at < PROGRAM_LENGTH; left--) {
      bool runs = !steps[at].guarded || predicates[0];
      if (runs && at == fault) used = pair_at(steps[at].first);
      at = runs ? run_step(steps[at], at, &seed) : at + 1;
    }

    char program[1024] = "";
    for (unsigned i = 0; i < PROGRAM_LENGTH; i++) {
      CUCHECK__APPEND(program, "%s%s", i == fault ? "!" : "", i == at ? ">" : "");
      append_step(program, sizeof program, steps[i]);
    }
    CUCHECK__APPEND(program, "%sEXIT", at == PROGRAM_LENGTH ? ">" : "");
    uint64_t found = address_in(program);
    if (found != UNPROVED && found != used) cr_assert_fail("round %d: %s", round, program);
    proved += found != UNPROVED;
  }
  cr_expect_gt(proved, 300, "only %d were proved", proved);
}
