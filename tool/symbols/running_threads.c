#include "tool/symbols/running_threads.h"
#include "src/base/text.h"
#include "tool/symbols/cubin.h"

#include <search.h>

// A full GPU has over 200000 threads, but they share few call stacks.
typedef struct {
  code_addresses stack;
  uint64_t grid;
  dump_warp warp;    // of the first such thread
  thread_row thread; // that thread
  size_t threads;
} thread_group;

typedef struct {
  const elf_file *dump;
  void *groups; // a tree of tsearch
  line_reader *lines;
  thread_place *places;
  size_t group_count, place_count;
  bool out_of_memory;
} census;

static int compare_groups(const void *first, const void *second) {
  return memcmp(first, second, offsetof(thread_group, warp));
}

static void count_thread(census *taken, const dump_warp *warp, const thread_row *thread,
                         Elf64_Shdr callers) {
  thread_group wanted = {{{thread->pc}, 1}, warp->block.grid, *warp, *thread, 1};
  add_callers(taken->dump, callers, &wanted.stack);
  thread_group **known = tfind(&wanted, &taken->groups, compare_groups);
  if (known) {
    (*known)->threads++;
    return;
  }
  thread_group *group = malloc(sizeof *group);
  if (group) *group = wanted;
  if (group && tsearch(group, &taken->groups, compare_groups)) {
    taken->group_count++;
    return;
  }
  free(group);
  taken->out_of_memory = true;
}

// A thread that has callers is counted at its table of callers, and any other at its warp.
static void count_section(census *taken, size_t index) {
  Elf64_Shdr section = section_at(taken->dump, index);
  dump_warp warp;
  thread_row thread;
  if (read_warp(taken->dump, index, &warp)) {
    for (size_t row = 0; READ_ROW(taken->dump, section, row, &thread); row++)
      if (!thread.call_depth) count_thread(taken, &warp, &thread, (Elf64_Shdr){0});
  } else if (section.sh_type == CALLER_TABLE && read_warp(taken->dump, section.sh_link, &warp)) {
    if (READ_ROW(taken->dump, warp.threads, section.sh_info, &thread) && thread.call_depth)
      count_thread(taken, &warp, &thread, section);
  }
}

static void name_kernel(const elf_file *dump, const dump_warp *warp, thread_place *place) {
  grid_row grid;
  device_function kernel;
  if (read_grid(dump, warp, &grid) && find_device_function(dump, grid.entry, &kernel))
    cucheck__copy(place->kernel, sizeof place->kernel, plain_name(kernel.name).text);
}

// A thread that waits at a barrier has gone past it, and through any arithmetic that follows.
// The opcodes are those of Volta and later, in which arithmetic has the low ones.
static uint64_t step_back_to_barrier(const elf_file *dump, uint64_t address) {
  enum { INSTRUCTION_SIZE = 16, MOST_STEPS = 6 };
  enum { OPCODE_BITS = 0x1ff, LAST_ARITHMETIC = 0xff, BARRIER = 0x11d };
  device_function function;
  if (!find_device_function(dump, address, &function)) return address;
  byte_span code = section_contents(&function.cubin, function.section);
  uint64_t offset = address - function.section.sh_addr;
  for (int step = 0; step < MOST_STEPS && offset >= INSTRUCTION_SIZE && offset <= code.size;
       step++) {
    uint16_t opcode = 0;
    offset -= INSTRUCTION_SIZE;
    memcpy(&opcode, code.bytes + offset, sizeof opcode);
    if ((opcode & OPCODE_BITS) == BARRIER) return function.section.sh_addr + offset;
    if ((opcode & OPCODE_BITS) > LAST_ARITHMETIC) break;
  }
  return address;
}

static thread_place place_group(census *taken, const thread_group *group) {
  device_stack stack;
  code_addresses addresses = group->stack;
  addresses.addresses[0] = step_back_to_barrier(taken->dump, addresses.addresses[0]);
  find_device_stack(taken->lines, &addresses, &stack);
  thread_place place = {.line = stack.frames[0].line, .threads = group->threads};
  cucheck__copy(place.file, sizeof place.file, stack.frames[0].file);
  const device_frame *outermost = &stack.frames[stack.count ? stack.count - 1 : 0];
  cucheck__copy(place.kernel_file, sizeof place.kernel_file, outermost->file);
  place.kernel_line = outermost->line;
  cucheck__copy(place.function, sizeof place.function, stack.frames[0].function.text);
  memcpy(place.block, group->warp.block.index, sizeof place.block);
  memcpy(place.thread, group->thread.index, sizeof place.thread);
  name_kernel(taken->dump, &group->warp, &place);
  return place;
}

static bool is_same_place(const thread_place *first, const thread_place *second) {
  return first->line == second->line && !strcmp(first->file, second->file) &&
         first->kernel_line == second->kernel_line && !strcmp(first->kernel, second->kernel) &&
         (first->line || !strcmp(first->function, second->function));
}

static void add_place(census *taken, const thread_group *group) {
  thread_place place = place_group(taken, group);
  for (size_t i = 0; i < taken->place_count; i++) {
    if (!is_same_place(&taken->places[i], &place)) continue;
    taken->places[i].threads += place.threads;
    return;
  }
  taken->places[taken->place_count++] = place;
}

static int compare_places(const void *first_, const void *second_) {
  const thread_place *first = first_, *second = second_;
  if (first->threads != second->threads) return first->threads < second->threads ? 1 : -1;
  return (first->line > second->line) - (first->line < second->line);
}

static void give_places(census *taken, running_threads *found) {
  qsort(taken->places, taken->place_count, sizeof *taken->places, compare_places);
  for (size_t i = 0; i < taken->place_count; i++) {
    found->threads += taken->places[i].threads;
    if (found->count < MOST_THREAD_PLACES)
      found->places[found->count++] = taken->places[i];
    else
      found->places_left_out++;
  }
}

const char *count_running_threads(const elf_file *dump, running_threads *found) {
  census taken = {.dump = dump, .lines = open_line_reader(dump)};
  memset(found, 0, sizeof *found);
  for (size_t i = 0; i < dump->section_count; i++)
    count_section(&taken, i);
  taken.places = calloc(taken.group_count + 1, sizeof *taken.places);
  taken.out_of_memory |= !taken.places;
  while (taken.groups) {
    thread_group *group = *(thread_group **)taken.groups;
    tdelete(group, &taken.groups, compare_groups);
    if (!taken.out_of_memory) add_place(&taken, group);
    free(group);
  }
  if (!taken.out_of_memory) give_places(&taken, found);
  free(taken.places);
  close_line_reader(taken.lines);
  if (taken.out_of_memory) return "there is too little memory to read the GPU's core dump";
  return found->threads ? NULL : "the GPU's core dump holds no threads";
}

const char *find_running_threads(const char *dump_path, running_threads *found) {
  elf_file dump;
  const char *problem = map_dump(dump_path, &dump);
  memset(found, 0, sizeof *found);
  if (!problem) problem = count_running_threads(&dump, found);
  unmap_file(dump.contents);
  return problem;
}
