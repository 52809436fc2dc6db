// Which registers instructions can change. Whatever is not known for certain counts as changed.
#pragma once
#include "tool/symbols/disassembly.h"

// Registers of all kinds share one range of numbers.
enum {
  NO_REGISTER = -1,
  FIRST_REGISTER = 0,
  FIRST_UNIFORM_REGISTER = 256,
  FIRST_PREDICATE = 512,
  FIRST_UNIFORM_PREDICATE = 520,
  ALL_REGISTERS = 528
};

typedef struct {
  bool has[ALL_REGISTERS];
} register_set;

// The register that the text starts with, as in R4, UR6 or P0. RZ and PT, which are constants, are
// none. `end` may be NULL.
int parse_register(const char *text, const char **end);

bool is_predicate(const char *operand);

// The first register of the instruction's result, not counting predicates.
int result_of(const instruction *it);

bool may_change(const instruction *it, int number);

// Finds the registers that can have changed in a thread since it last came to `earlier`, if `next`
// is now its next instruction. Returns false if it may not have come there at all. `entry` is the
// first instruction of the function.
bool find_changed_registers(const listing *code, const instruction *entry,
                            const instruction *earlier, const instruction *next,
                            register_set *changed);

// The first instruction of the run without branches that every thread at `last` has just been
// through.
const instruction *start_of_run(const listing *code, const instruction *entry,
                                const instruction *last);
