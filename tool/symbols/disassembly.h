// The instructions of a section of device code, from nvdisasm.
#pragma once
#include "tool/symbols/elf_file.h"

#include <stdint.h>

enum { MOST_OPERANDS = 8 };

// As in "@!P0 STG.E.U8 desc[UR4][R2.64+0x23], R0".
typedef struct {
  uint64_t offset;    // in the section
  char guard[8];      // "!P0", or empty if it always runs
  char opcode[16];    // "STG"
  char modifiers[48]; // ".E.U8"
  int operand_count;
  char operands[MOST_OPERANDS][40];
} instruction;

// The caller frees the instructions.
typedef struct {
  instruction *instructions;
  size_t count;
} listing;

listing parse_listing(const char *text);

// The code is passed in a file in `folder`. The listing is empty if nvdisasm fails or is missing.
listing disassemble(byte_span code, uint64_t first_offset, unsigned major, unsigned minor,
                    const char *folder);

// The last instruction that starts at or before that offset, or NULL.
const instruction *instruction_at(const listing *code, uint64_t offset);

bool has_modifier(const instruction *it, const char *modifier); // as in "WIDE"
bool has_opcode(const instruction *it, const char *opcodes);    // a list, as in "LDG LDS"
