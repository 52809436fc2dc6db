#include "tool/symbols/elf_file.h"

#include <fcntl.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

byte_span map_file(const char *path) {
  struct stat status;
  void *bytes = MAP_FAILED;
  int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) return (byte_span){0};
  if (!fstat(file, &status))
    bytes = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
  close(file);
  if (bytes == MAP_FAILED) return (byte_span){0};
  return (byte_span){bytes, (size_t)status.st_size};
}

void unmap_file(byte_span contents) {
  if (contents.size) munmap((void *)contents.bytes, contents.size);
}

// Every read of the file is preceded by this check.
static bool holds(const elf_file *file, uint64_t at, uint64_t size) {
  return at <= file->contents.size && size <= file->contents.size - at;
}

bool open_elf(byte_span contents, elf_file *file) {
  Elf64_Shdr first;
  *file = (elf_file){.contents = contents};
  if (!holds(file, 0, sizeof file->header) || memcmp(contents.bytes, ELFMAG, SELFMAG) != 0)
    return false;
  memcpy(&file->header, contents.bytes, sizeof file->header);
  uint64_t headers = file->header.e_shoff;
  if (!headers || !holds(file, headers, sizeof first)) return false;
  memcpy(&first, contents.bytes + headers, sizeof first);
  // The dump of a full GPU has more sections than the header can count.
  size_t count = file->header.e_shnum ? file->header.e_shnum : first.sh_size;
  if (count > contents.size / sizeof first || !holds(file, headers, count * sizeof first))
    return false;
  file->section_count = count;
  return true;
}

Elf64_Shdr section_at(const elf_file *file, size_t index) {
  Elf64_Shdr found = {0};
  if (index >= file->section_count) return found;
  memcpy(&found, file->contents.bytes + file->header.e_shoff + index * sizeof found, sizeof found);
  return holds(file, found.sh_offset, found.sh_size) ? found : (Elf64_Shdr){0};
}

byte_span section_contents(const elf_file *file, Elf64_Shdr section) {
  return (byte_span){file->contents.bytes + section.sh_offset, section.sh_size};
}

static const char *string_at(const elf_file *file, Elf64_Shdr strings, size_t offset) {
  byte_span all = section_contents(file, strings);
  bool ends = offset < all.size && memchr(all.bytes + offset, 0, all.size - offset);
  return ends ? (const char *)all.bytes + offset : "";
}

Elf64_Shdr section_named(const elf_file *file, const char *name) {
  Elf64_Shdr names = section_at(file, file->header.e_shstrndx);
  for (size_t i = 0; i < file->section_count; i++) {
    Elf64_Shdr section = section_at(file, i);
    if (!strcmp(string_at(file, names, section.sh_name), name)) return section;
  }
  return (Elf64_Shdr){0};
}

bool read_row(const elf_file *file, Elf64_Shdr table, size_t index, void *row, size_t size) {
  memset(row, 0, size);
  if (!table.sh_entsize || index >= table.sh_size / table.sh_entsize) return false;
  memcpy(row, section_contents(file, table).bytes + index * table.sh_entsize,
         size < table.sh_entsize ? size : table.sh_entsize);
  return true;
}

symbol_table symbols_of(const elf_file *file) {
  for (size_t i = 0; i < file->section_count; i++) {
    Elf64_Shdr rows = section_at(file, i);
    if (rows.sh_type == SHT_SYMTAB && rows.sh_entsize == sizeof(Elf64_Sym))
      return (symbol_table){rows, section_at(file, rows.sh_link), rows.sh_size / rows.sh_entsize};
  }
  return (symbol_table){0};
}

Elf64_Sym symbol_at(const elf_file *file, const symbol_table *table, size_t index) {
  Elf64_Sym symbol;
  READ_ROW(file, table->rows, index, &symbol);
  return symbol;
}

const char *symbol_name(const elf_file *file, const symbol_table *table, Elf64_Sym symbol) {
  return string_at(file, table->names, symbol.st_name);
}
