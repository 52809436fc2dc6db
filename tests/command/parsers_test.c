#include "tests/support/support.h"
#include "tool/cli/words.h"
#include "tool/diagnose/findings.h"

#include <elf.h>

Test(signatures, are_shortened_and_split) {
  signature found;
  parse_signature("void ns::(anonymous namespace)::k<float, 3>(float const*, std::pair<int, int>, int (*) [4], void "
                  "(*)(int, int))\n",
                  &found);
  cr_expect_str_eq(found.name, "ns::k<float, 3>");
  cr_assert_eq(found.type_count, 4);
  cr_expect_str_eq(found.types[1].text, "std::pair<int, int>");
  cr_expect(found.types[0].is_pointer && !found.types[1].is_pointer && found.types[2].is_pointer &&
            !found.types[3].is_pointer);
  parse_signature("void each<run(Tensor&)::{lambda(float, float)#1}, std::array<char*, 3ul>, Offsets<2> >(int)",
                  &found);
  cr_expect_str_eq(found.name, "each<...>");
  parse_signature("plain_c", &found);
  cr_expect(!strcmp(found.name, "plain_c") && !found.type_count);
}

Test(disassembly, gives_the_instruction_and_the_lines_before_it) {
  const char *listing =
      "\t//## File \"/a b.cu\", line 11\n   /*7f00*/  LDC R1, c[0x0][0x28] ;\n"
      "\t//## File \"/a b.cu\", line 9 inlined at \"/a b.cu\", line 12\n\t//## File \"/a b.cu\", line 12\n"
      "   /*7f10*/  MOV R0, 1 ;\n   /*7f20*/  @!P0 STG.E [R2], R0 ;\n"
      "\t//## File \"/a b.cu\", line 13\n   /*7f30*/  EXIT ;\n";
  device_code found;
  for (uint64_t offset = 0x20; offset <= 0x2f; offset += 0xf) {
    parse_disassembly(listing, offset, &found);
    expect_match(found.instruction, "^STG");
    cr_expect(found.depth == 2 && found.lines[0].line == 9 && found.lines[1].line == 12);
    cr_expect_str_eq(found.lines[1].file, "/a b.cu");
  }
}

Test(numbers, read_the_same_however_typed) {
  static const char *const formats[] = {"%lu", "0%lu", "0x%lx", "0X%lX", " %lu\r\n", "(%lu)", "+%lu"};
  uint64_t seed = 1;
  for (int i = 0; i < 2000; i++) {
    unsigned long value = next_random(&seed) >> (1 + i % 63);
    char text[40];
    long read = -1;
    snprintf(text, sizeof text, formats[i % CUCHECK__COUNT(formats)], value);
    cr_assert(parse_number(text, &read) && read == (long)value, "%s", text);
  }
  cr_expect(!parse_number("7x", &(long){0}) && !parse_number("", &(long){0}) &&
            !parse_number("99999999999999999999", &(long){0}));
}

// The smallest dump that names a fault: one processor's row, and one module with one function.
typedef struct {
  Elf64_Ehdr header;
  char names[16];
  Elf64_Sym symbols[2];
  Elf64_Shdr sections[4];
} small_module;

typedef struct {
  Elf64_Ehdr header;
  uint32_t processor[6];
  small_module module;
  Elf64_Shdr sections[3];
} small_dump;

#define HEADER(type, count) \
  { .e_ident = ELFMAG, .e_shoff = offsetof(type, sections), .e_shnum = (count) }
#define PART(type, member) .sh_offset = offsetof(type, member), .sh_size = sizeof((type *)0)->member

static const small_dump example = {
    HEADER(small_dump, 0),
    {0, 0, 14, 1, 0x5090, 0},
    {HEADER(small_module, 4),
     "\0_Z4pokePc",
     {{0}, {1, ELF64_ST_INFO(STB_GLOBAL, STT_FUNC), 0, 3, 0x5000, 0x100}},
     {{0},
      {.sh_type = SHT_STRTAB, PART(small_module, names)},
      {.sh_type = SHT_SYMTAB, PART(small_module, symbols), .sh_link = 1, .sh_entsize = sizeof(Elf64_Sym)},
      {.sh_type = SHT_PROGBITS, .sh_addr = 0x5000, .sh_size = 0x100}}},
    {{.sh_size = 3},
     {.sh_type = SHT_LOUSER + 11, PART(small_dump, processor), .sh_entsize = 24},
     {.sh_type = SHT_LOUSER + 7, PART(small_dump, module)}}};

Test(dumps, give_the_function_and_offset) {
  dump_facts found;
  cr_assert_null(parse_dump((const unsigned char *)&example, sizeof example, &found));
  cr_expect(found.exception == 14 && found.offset == 0x90 && found.symbol == 1 && !found.has_thread);
  cr_expect_str_eq(found.kernel, "_Z4pokePc");
}

Test(dumps, cut_anywhere_are_refused) {
  dump_facts found;
  for (size_t size = 0; size < sizeof example; size++)
    cr_assert_not_null(parse_dump((const unsigned char *)&example, size, &found), "%zu bytes", size);
}

Test(dumps, damaged_anywhere_point_only_inside_themselves) {
  uint64_t seed = 2;
  dump_facts found;
  for (int i = 0; i < 20000; i++) {
    small_dump damaged = example;
    for (int bytes = 0; bytes < 3; bytes++)
      ((unsigned char *)&damaged)[next_random(&seed) % sizeof damaged] = (unsigned char)next_random(&seed);
    parse_dump((const unsigned char *)&damaged, sizeof damaged, &found);
    if (found.cubin_at + found.cubin_size > sizeof damaged) cr_assert_fail("round %d", i);
  }
}
