#include "tool/symbols/cubin.h"
#include "tool/symbols/dump_format.h"

#include <stdlib.h>
#include <string.h>

enum { KERNEL_SYMBOL = 0x10 }; // A bit of st_other.

static size_t find_section(const elf_file *cubin, uint64_t address) {
  for (size_t i = 1; i < cubin->section_count; i++) {
    Elf64_Shdr code = section_at(cubin, i);
    bool loaded = code.sh_flags & SHF_EXECINSTR && code.sh_addr;
    if (loaded && address - code.sh_addr < code.sh_size) return i;
  }
  return 0;
}

// The copy of a function in another's section is called $OWNER$FUNCTION.
static const char *without_owner(const char *name) {
  const char *end_of_owner = *name == '$' ? strchr(name + 1, '$') : NULL;
  return end_of_owner ? end_of_owner + 1 : name;
}

static bool find_in_cubin(uint64_t address, device_function *found) {
  const elf_file *cubin = &found->cubin;
  size_t section = find_section(cubin, address);
  if (!section) return false;
  found->section = section_at(cubin, section);
  symbol_table symbols = symbols_of(cubin);
  for (size_t i = 0; i < symbols.count; i++) {
    Elf64_Sym symbol = symbol_at(cubin, &symbols, i);
    if (ELF64_ST_TYPE(symbol.st_info) != STT_FUNC || symbol.st_shndx != section) continue;
    if (symbol.st_value == found->section.sh_addr) {
      found->owner_name = symbol_name(cubin, &symbols, symbol);
      found->owner_symbol = i;
      found->owner_is_kernel = symbol.st_other & KERNEL_SYMBOL;
    }
    if (symbol.st_value <= address && symbol.st_value >= found->start) {
      found->name = without_owner(symbol_name(cubin, &symbols, symbol));
      found->start = symbol.st_value;
    }
  }
  return found->owner_name;
}

bool find_device_function(const elf_file *dump, uint64_t address, device_function *found) {
  for (size_t i = 0; i < dump->section_count; i++) {
    Elf64_Shdr image = section_at(dump, i);
    if (image.sh_type != MODULE_IMAGE) continue;
    *found = (device_function){0};
    if (open_elf(section_contents(dump, image), &found->cubin) && find_in_cubin(address, found))
      return true;
  }
  return false;
}

// Marks the functions that marked ones call, and returns whether there were any new ones. The rows
// that divide the table into parts hold no symbol's index.
static bool mark_callees(const elf_file *cubin, Elf64_Shdr calls, bool *reached, size_t count) {
  struct {
    uint32_t caller, callee;
  } call;
  bool grew = false;
  for (size_t row = 0; READ_ROW(cubin, calls, row, &call); row++) {
    if (call.caller >= count || call.callee >= count) continue;
    grew |= reached[call.caller] && !reached[call.callee];
    reached[call.callee] |= reached[call.caller];
  }
  return grew;
}

bool reaches_malloc(const device_function *function) {
  enum { DEEPEST_CALL = 64 };
  const elf_file *cubin = &function->cubin;
  Elf64_Shdr calls = section_named(cubin, ".nv.callgraph");
  symbol_table symbols = symbols_of(cubin);
  bool *reached = calloc(symbols.count, sizeof *reached);
  if (!reached) return false;
  reached[function->owner_symbol] = true;
  for (int depth = 0; depth < DEEPEST_CALL; depth++)
    if (!mark_callees(cubin, calls, reached, symbols.count)) break;
  bool found = false;
  for (size_t i = 0; i < symbols.count && !found; i++)
    found = reached[i] &&
            !strcmp(symbol_name(cubin, &symbols, symbol_at(cubin, &symbols, i)), "malloc");
  free(reached);
  return found;
}
