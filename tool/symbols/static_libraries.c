#include "tool/symbols/static_libraries.h"
#include "tool/symbols/elf_file.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Programs name their own helpers after these libraries too. So a prefix counts only in a module
// that defines one of the functions without which the library cannot be used.
static const struct {
  const char *prefix, *needed_function;
} libraries[] = {
    {"cublas", "cublasCreate_v2"}, {"cublasLt", "cublasLtCreate"}, {"cufft", "cufftCreate"}};
enum { LIBRARY_COUNT = sizeof libraries / sizeof *libraries };

typedef struct entry_point {
  struct entry_point *next;
  uint64_t start, size;
  char name[];
} entry_point;

typedef struct known_module {
  struct known_module *next;
  entry_point *entry_points;
  char path[];
} known_module;

static const char *function_name(const elf_file *file, const symbol_table *table,
                                 Elf64_Sym symbol) {
  bool defined = ELF64_ST_TYPE(symbol.st_info) == STT_FUNC && symbol.st_shndx != SHN_UNDEF;
  return defined ? symbol_name(file, table, symbol) : "";
}

static bool defines(const elf_file *file, const symbol_table *table, const char *function) {
  for (size_t i = 0; i < table->count; i++)
    if (!strcmp(function_name(file, table, symbol_at(file, table, i)), function)) return true;
  return false;
}

static void add_entry_points(known_module *module, const elf_file *file, const symbol_table *table,
                             const char *prefix) {
  size_t length = strlen(prefix);
  for (size_t i = 0; i < table->count; i++) {
    Elf64_Sym symbol = symbol_at(file, table, i);
    const char *name = function_name(file, table, symbol);
    if (strncmp(name, prefix, length) != 0 || !isupper((unsigned char)name[length])) continue;
    entry_point *entry = malloc(sizeof *entry + strlen(name) + 1);
    if (!entry) return;
    *entry = (entry_point){module->entry_points, symbol.st_value, symbol.st_size};
    memcpy(entry->name, name, strlen(name) + 1);
    module->entry_points = entry;
  }
}

static void read_entry_points(known_module *module) {
  elf_file file;
  byte_span contents = map_file(module->path);
  if (open_elf(contents, &file)) {
    symbol_table table = symbols_of(&file);
    for (int i = 0; i < LIBRARY_COUNT; i++)
      if (defines(&file, &table, libraries[i].needed_function))
        add_entry_points(module, &file, &table, libraries[i].prefix);
  }
  unmap_file(contents);
}

static const entry_point *entry_points_of(const char *path) {
  static known_module *known;
  for (const known_module *module = known; module; module = module->next)
    if (!strcmp(module->path, path)) return module->entry_points;
  known_module *module = malloc(sizeof *module + strlen(path) + 1);
  if (!module) return NULL;
  *module = (known_module){.next = known};
  memcpy(module->path, path, strlen(path) + 1);
  read_entry_points(module);
  known = module;
  return module->entry_points;
}

bool find_static_library_call(const char *module_path, uint64_t offset, char *name, size_t size) {
  for (const entry_point *entry = entry_points_of(module_path); entry; entry = entry->next) {
    if (offset - entry->start >= entry->size) continue;
    snprintf(name, size, "%s", entry->name);
    return true;
  }
  return false;
}
