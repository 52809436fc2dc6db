// Reads a 64-bit ELF file in memory, trusting nothing in it. The preloaded library uses this too,
// and must not bring libelf into the program that it watches.
#pragma once
#include <elf.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
  const unsigned char *bytes;
  size_t size;
} byte_span;

typedef struct {
  byte_span contents;
  Elf64_Ehdr header;
  size_t section_count;
} elf_file;

typedef struct {
  Elf64_Shdr rows, names;
  size_t count;
} symbol_table;

// The result is empty if the file cannot be read.
byte_span map_file(const char *path);
void unmap_file(byte_span contents);

bool open_elf(byte_span contents, elf_file *file);

// A section that is missing, or that lies outside the file, comes back as zeros.
Elf64_Shdr section_at(const elf_file *file, size_t index);
Elf64_Shdr section_named(const elf_file *file, const char *name);
byte_span section_contents(const elf_file *file, Elf64_Shdr section);

// Copies one row of a table. Fields that the file's rows are too short to have become zero.
bool read_row(const elf_file *file, Elf64_Shdr table, size_t index, void *row, size_t size);
#define READ_ROW(file, table, index, row) read_row(file, table, index, row, sizeof *(row))

// A file without symbols has an empty table, and a damaged name is empty.
symbol_table symbols_of(const elf_file *file);
Elf64_Sym symbol_at(const elf_file *file, const symbol_table *table, size_t index);
const char *symbol_name(const elf_file *file, const symbol_table *table, Elf64_Sym symbol);
