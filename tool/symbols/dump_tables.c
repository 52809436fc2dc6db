#include "tool/symbols/dump_tables.h"

#include <unistd.h>

const char *open_dump(byte_span contents, elf_file *dump) {
  return open_elf(contents, dump) ? NULL : "the GPU's core dump is cut short or damaged";
}

const char *map_dump(const char *path, elf_file *dump) {
  const char *problem = open_dump(map_file(path), dump);
  if (problem && access(path, F_OK))
    return "the driver wrote no core dump; it cannot under a profiler or a debugger, and may give "
           "up when millions of threads write to one bad address";
  return problem;
}

bool read_warp(const elf_file *dump, size_t section, dump_warp *warp) {
  warp->threads = section_at(dump, section);
  if (warp->threads.sh_type != THREAD_TABLE) return false;
  Elf64_Shdr warps = section_at(dump, warp->threads.sh_link);
  Elf64_Shdr blocks = section_at(dump, warps.sh_link);
  warp->processors = section_at(dump, blocks.sh_link);
  return READ_ROW(dump, warps, warp->threads.sh_info, &warp->row) &&
         READ_ROW(dump, blocks, warps.sh_info, &warp->block);
}

// Grids on different devices can have the same id.
bool read_grid(const elf_file *dump, const dump_warp *warp, grid_row *grid) {
  for (size_t i = 0; i < dump->section_count; i++) {
    Elf64_Shdr grids = section_at(dump, i);
    if (grids.sh_type != GRID_TABLE || grids.sh_info != warp->processors.sh_info) continue;
    for (size_t row = 0; READ_ROW(dump, grids, row, grid); row++)
      if (grid->id == warp->block.grid) return true;
  }
  return false;
}

// The driver's unwinder goes astray where a function has not kept its return address. No
// instruction starts at the odd values that it then gives.
void add_callers(const elf_file *dump, Elf64_Shdr callers, code_addresses *stack) {
  enum { SHORTEST_INSTRUCTION = 8 };
  caller_row caller;
  for (size_t row = 0; READ_ROW(dump, callers, row, &caller); row++) {
    bool possible = caller.return_address && caller.return_address % SHORTEST_INSTRUCTION == 0;
    if (!possible || stack->depth == DEEPEST_DEVICE_STACK) return;
    stack->addresses[stack->depth++] = caller.return_address - 1;
  }
}
