// Follows the links between the tables of a core dump.
#pragma once
#include "tool/symbols/dump_format.h"
#include "tool/symbols/elf_file.h"

enum { DEEPEST_DEVICE_STACK = 16 };

typedef struct {
  Elf64_Shdr threads; // which sh_link and sh_info tie to the warp's row
  warp_row row;
  block_row block;
  Elf64_Shdr processors; // which sh_link and sh_info tie to the device's row
} dump_warp;

// Addresses within the current instruction, and then within each call that led to it.
typedef struct {
  uint64_t addresses[DEEPEST_DEVICE_STACK];
  size_t depth;
} code_addresses;

// Both return NULL, or what is wrong. The caller unmaps what map_dump gives.
const char *map_dump(const char *path, elf_file *dump);
const char *open_dump(byte_span contents, elf_file *dump);

// Returns false unless that section is the table of a warp's threads.
bool read_warp(const elf_file *dump, size_t section, dump_warp *warp);

bool read_grid(const elf_file *dump, const dump_warp *warp, grid_row *grid);

void add_callers(const elf_file *dump, Elf64_Shdr callers, code_addresses *stack);
