#include "tool/symbols/dump.h"
#include "tool/symbols/cubin.h"

#include <stdio.h>
#include <string.h>

static void read_architecture(const elf_file *dump, Elf64_Shdr processors, dump_facts *found) {
  device_row device;
  READ_ROW(dump, section_at(dump, processors.sh_link), processors.sh_info, &device);
  found->major = device.major;
  found->minor = device.minor;
}

// A processor keeps the exception and its address even when the warp has exited.
static void read_processors(const elf_file *dump, dump_facts *found) {
  for (size_t i = 0; i < dump->section_count && !found->stack.depth; i++) {
    Elf64_Shdr table = section_at(dump, i);
    processor_row processor;
    if (table.sh_type != PROCESSOR_TABLE) continue;
    for (size_t row = 0; !found->stack.depth && READ_ROW(dump, table, row, &processor); row++) {
      if (!processor.exception) continue;
      found->exception = processor.exception;
      read_architecture(dump, table, found);
      if (processor.has_error_pc) found->stack = (code_addresses){{processor.error_pc}, 1};
    }
  }
}

static bool is_active(const dump_warp *warp, const thread_row *thread) {
  return warp->row.active_lanes >> thread->lane % WARP_SIZE & 1;
}

// The GPU marks every thread of a faulting warp. A warp without an address of its own has stopped
// at once, so only its active threads are at fault. A trap is no exception, but stops it likewise.
static bool is_at_fault(const dump_warp *warp, const thread_row *thread, bool traps_count) {
  if (!warp->row.has_error_pc && !is_active(warp, thread)) return false;
  return thread->exception || (traps_count && warp->row.trapped);
}

// Returns the section of the warp's threads, or 0.
static size_t find_faulting_warp(const elf_file *dump, bool traps_count, dump_warp *warp) {
  for (size_t i = 0; i < dump->section_count; i++) {
    thread_row thread;
    if (!read_warp(dump, i, warp)) continue;
    for (size_t row = 0; row < WARP_SIZE && READ_ROW(dump, warp->threads, row, &thread); row++)
      if (is_at_fault(warp, &thread, traps_count)) return i;
  }
  return 0;
}

static void read_registers(const elf_file *dump, Elf64_Shdr table, register_file *into) {
  byte_span values = section_contents(dump, table);
  size_t size = values.size < sizeof into->values ? values.size : sizeof into->values;
  memcpy(into->values, values.bytes, size);
  into->count = size / sizeof *into->values;
}

// `by_row` has the thread for each row of the warp's table that is at fault, and otherwise NULL.
static void read_thread_tables(const elf_file *dump, size_t section, const dump_warp *warp,
                               faulting_thread *const *by_row, dump_facts *found) {
  bool converged = warp->row.active_lanes == warp->row.valid_lanes;
  for (size_t i = 0; i < dump->section_count; i++) {
    Elf64_Shdr table = section_at(dump, i);
    bool of_warp = table.sh_link == warp->threads.sh_link && table.sh_info == warp->threads.sh_info;
    if (table.sh_type == UNIFORM_REGISTER_TABLE && of_warp && converged)
      read_registers(dump, table, &found->uniform_registers);
    if (table.sh_link != section || table.sh_info >= WARP_SIZE || !by_row[table.sh_info]) continue;
    faulting_thread *thread = by_row[table.sh_info];
    if (table.sh_type == REGISTER_TABLE) read_registers(dump, table, &thread->registers);
    if (table.sh_type == PREDICATE_TABLE) read_registers(dump, table, &thread->predicates);
    if (table.sh_type == CALLER_TABLE && thread == found->threads)
      add_callers(dump, table, &found->stack);
  }
}

static void read_threads(const elf_file *dump, size_t section, const dump_warp *warp,
                         dump_facts *found) {
  faulting_thread *by_row[WARP_SIZE] = {0};
  bool traps_count = !found->exception;
  thread_row thread;
  for (size_t row = 0; row < WARP_SIZE && READ_ROW(dump, warp->threads, row, &thread); row++) {
    if (!is_at_fault(warp, &thread, traps_count)) continue;
    by_row[row] = &found->threads[found->thread_count++];
    by_row[row]->pc = thread.pc;
    memcpy(by_row[row]->index, thread.index, sizeof thread.index);
    found->exception = thread.exception;
  }
  // Without an address of its own, the warp has stopped just after a trap or a call to assert.
  if (warp->row.has_error_pc)
    found->stack = (code_addresses){{warp->row.error_pc}, 1};
  else if (!found->stack.depth)
    found->stack = (code_addresses){{found->threads[0].pc - 1}, 1};
  read_thread_tables(dump, section, warp, by_row, found);
}

static void read_shared_size(const elf_file *dump, const dump_warp *warp, dump_facts *found) {
  size_t reserved = found->major >= 8 ? RESERVED_SHARED_BYTES : 0;
  found->has_shared_bytes =
      section_at(dump, warp->threads.sh_link).sh_entsize >= sizeof warp->row &&
      warp->row.shared_bytes >= reserved;
  if (found->has_shared_bytes) found->shared_bytes = warp->row.shared_bytes - reserved;
}

// Returns the address of the kernel, or 0.
static uint64_t read_launch(const elf_file *dump, const dump_warp *warp, dump_facts *found) {
  grid_row grid;
  read_architecture(dump, warp->processors, found);
  read_shared_size(dump, warp, found);
  memcpy(found->block, warp->block.index, sizeof found->block);
  if (!read_grid(dump, warp, &grid)) return 0;
  memcpy(found->grid_size, grid.grid_size, sizeof found->grid_size);
  memcpy(found->block_size, grid.block_size, sizeof found->block_size);
  found->launched_by_device = grid.launched_by_device;
  found->has_clusters = grid.cluster_size[0] * grid.cluster_size[1] * grid.cluster_size[2] > 1;
  found->parameter_offset = grid.parameter_offset;
  return grid.entry;
}

const char *find_fault(const elf_file *dump, dump_facts *found) {
  dump_warp warp;
  uint64_t entry = 0;
  memset(found, 0, sizeof *found);
  read_processors(dump, found);
  size_t section = find_faulting_warp(dump, !found->exception, &warp);
  found->has_thread = section;
  if (section) {
    read_threads(dump, section, &warp, found);
    entry = read_launch(dump, &warp, found);
  }
  if (!found->stack.depth && !found->exception)
    return "the GPU's core dump shows no fault; before driver 555, one is lost if its warp has "
           "exited";

  device_function function;
  if (find_device_function(dump, entry ? entry : found->stack.addresses[0], &function)) {
    if (function.owner_is_kernel)
      snprintf(found->kernel, sizeof found->kernel, "%s", function.owner_name);
    found->uses_heap = reaches_malloc(&function);
  }
  return NULL;
}

const char *read_dump(const char *path, dump_facts *found) {
  elf_file dump;
  const char *problem = map_dump(path, &dump);
  if (problem)
    memset(found, 0, sizeof *found);
  else
    problem = find_fault(&dump, found);
  unmap_file(dump.contents);
  return problem;
}
