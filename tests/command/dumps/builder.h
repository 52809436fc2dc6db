// Writes core dumps as the driver does, around real device code.
#pragma once
#include "tests/support/support.h"
#include "tool/symbols/dump_tables.h"

#include <stdio.h>
#include <stdlib.h>

#define KERNELS "tests/command/dumps/kernels.cu"

typedef struct {
  unsigned char bytes[1 << 20];
  size_t size;
  Elf64_Shdr sections[64];
  unsigned section_count;
} dump_builder;

// Returns the index of the new section, which belongs to that row of the section `parent`.
static inline unsigned add_table(dump_builder *dump, unsigned type, unsigned parent, unsigned row, const void *rows,
                                 size_t count, size_t row_size) {
  cr_assert(dump->size + count * row_size < sizeof dump->bytes && dump->section_count < 64);
  memcpy(dump->bytes + dump->size, rows, count * row_size);
  dump->sections[dump->section_count] = (Elf64_Shdr){.sh_type = type,
                                                     .sh_offset = dump->size,
                                                     .sh_size = count * row_size,
                                                     .sh_link = parent,
                                                     .sh_info = row,
                                                     .sh_entsize = row_size};
  dump->size += count * row_size;
  return dump->section_count++;
}
#define ADD_ROW(dump, type, parent, row, value) add_table(dump, type, parent, row, &(value), 1, sizeof(value))

static inline void begin_dump(dump_builder *dump) {
  dump->size = sizeof(Elf64_Ehdr);
  dump->section_count = 1;
}

static inline byte_span finish_dump(dump_builder *dump) {
  // A full GPU has so many sections that their number is given in this way.
  Elf64_Ehdr header = {.e_ident = ELFMAG, .e_shoff = dump->size};
  dump->sections[0].sh_size = dump->section_count;
  size_t size = dump->section_count * sizeof *dump->sections;
  cr_assert(dump->size + size <= sizeof dump->bytes);
  memcpy(dump->bytes, &header, sizeof header);
  memcpy(dump->bytes + dump->size, dump->sections, size);
  return (byte_span){dump->bytes, dump->size + size};
}

static inline const char *save_dump(dump_builder *dump) {
  static char path[512];
  byte_span contents = finish_dump(dump);
  snprintf(path, sizeof path, "%s/dump", scratch());
  FILE *file = fopen(path, "w");
  cr_assert(file && fwrite(contents.bytes, contents.size, 1, file) == 1 && !fclose(file));
  return path;
}

static inline void relocate_line_table(elf_file *cubin, unsigned char *bytes) {
  symbol_table symbols = symbols_of(cubin);
  Elf64_Shdr lines = section_named(cubin, ".debug_line");
  Elf64_Shdr relocations = section_named(cubin, ".rela.debug_line");
  Elf64_Rela relocation;
  for (size_t row = 0; READ_ROW(cubin, relocations, row, &relocation); row++) {
    Elf64_Sym symbol = symbol_at(cubin, &symbols, ELF64_R_SYM(relocation.r_info));
    uint64_t address = symbol.st_value + (uint64_t)relocation.r_addend;
    memcpy(bytes + lines.sh_offset + relocation.r_offset, &address, sizeof address);
  }
}

// Compiles kernels.cu, and gives each section of code an address as the driver does on loading it.
static inline elf_file load_kernels(unsigned architecture) {
  static _Alignas(Elf64_Shdr) unsigned char bytes[1 << 19];
  char path[512];
  elf_file cubin;
  snprintf(path, sizeof path, "%s/kernels.cubin", scratch());
  if (run("$NVCC --list-gpu-code | grep -x sm_%u", architecture).status)
    cr_skip_test("this toolkit does not compile for sm_%u", architecture);
  expect_quiet(run("$NVCC -cubin -lineinfo -arch=sm_%u " KERNELS " -o %s", architecture, path));
  byte_span file = map_file(path);
  cr_assert(file.size && file.size <= sizeof bytes);
  memcpy(bytes, file.bytes, file.size);
  cr_assert(open_elf((byte_span){bytes, file.size}, &cubin));

  Elf64_Shdr *sections = (Elf64_Shdr *)(bytes + cubin.header.e_shoff);
  for (size_t i = 0; i < cubin.section_count; i++)
    if (sections[i].sh_flags & SHF_EXECINSTR) sections[i].sh_addr = 0x7f0000000000 + (i << 16);
  symbol_table table = symbols_of(&cubin);
  Elf64_Sym *symbols = (Elf64_Sym *)(bytes + table.rows.sh_offset);
  for (size_t i = 0; i < table.count; i++) symbols[i].st_value += section_at(&cubin, symbols[i].st_shndx).sh_addr;
  relocate_line_table(&cubin, bytes);
  return cubin;
}
