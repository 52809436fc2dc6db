// The format is ELF with tables in its sections, as the toolkit's cudacoredump.h describes. Rows
// only ever grow, so just their first fields are declared here.
#include "tool/symbols/dump.h"

#include <elf.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define SECTION(number) (SHT_LOUSER + (number))
#define MODULE_IMAGE SECTION(7)
#define PROCESSOR_TABLE SECTION(11)
#define GRID_TABLE SECTION(12)
#define LANE_TABLE SECTION(15)

typedef struct {
  uint32_t id, padding, exception, has_error_pc;
  uint64_t error_pc;
} processor_row;

typedef struct {
  uint64_t id, context, function, entry;
} grid_row;

typedef struct {
  uint64_t grid;
  uint32_t index[3];
} block_row;

typedef struct {
  uint64_t error_pc;
  uint32_t id, valid_lanes, active_lanes, trapped, has_error_pc;
} warp_row;

typedef struct {
  uint64_t pc, physical_pc;
  uint32_t lane, index[3], exception;
} lane_row;

typedef struct {
  const unsigned char *bytes;
  size_t size, section_count;
  Elf64_Ehdr header;
} elf;

static bool holds(const elf *file, uint64_t at, uint64_t size) {
  return at <= file->size && size <= file->size - at;
}

// One that is missing, or that lies outside the file, comes back empty.
static Elf64_Shdr section(const elf *file, size_t index) {
  Elf64_Shdr found = {0};
  if (index < file->section_count)
    memcpy(&found, file->bytes + file->header.e_shoff + index * sizeof found, sizeof found);
  return holds(file, found.sh_offset, found.sh_size) ? found : (Elf64_Shdr){0};
}

static bool open_elf(elf *file, const unsigned char *bytes, size_t size) {
  *file = (elf){.bytes = bytes, .size = size};
  if (size < sizeof file->header || memcmp(bytes, ELFMAG, SELFMAG) != 0) return false;
  memcpy(&file->header, bytes, sizeof file->header);
  Elf64_Shdr first;
  if (!file->header.e_shoff || !holds(file, file->header.e_shoff, sizeof first)) return false;
  memcpy(&first, bytes + file->header.e_shoff, sizeof first);
  size_t count = file->header.e_shnum ? file->header.e_shnum
                                      : first.sh_size; // a full GPU has too many for the header
  if (count > size / sizeof first || !holds(file, file->header.e_shoff, count * sizeof first))
    return false;
  file->section_count = count;
  return true;
}

static bool read_row(const elf *file, Elf64_Shdr table, size_t index, void *row, size_t size) {
  if (!table.sh_entsize || index >= table.sh_size / table.sh_entsize) return false;
  memset(row, 0, size);
  memcpy(row, file->bytes + table.sh_offset + index * table.sh_entsize,
         size < table.sh_entsize ? size : table.sh_entsize);
  return true;
}
#define READ_ROW(file, table, index, row) read_row(file, table, index, row, sizeof *(row))

// The function whose own section holds `pc`. Code that it calls without inlining may be in that
// section too.
static bool find_function(const elf *cubin, uint64_t pc, dump_facts *found) {
  for (size_t i = 0; i < cubin->section_count; i++) {
    Elf64_Shdr symbols = section(cubin, i), names = section(cubin, symbols.sh_link);
    Elf64_Sym symbol;
    for (unsigned row = 0; symbols.sh_type == SHT_SYMTAB && READ_ROW(cubin, symbols, row, &symbol);
         row++) {
      Elf64_Shdr code = section(cubin, symbol.st_shndx);
      if (ELF64_ST_TYPE(symbol.st_info) != STT_FUNC || !code.sh_addr ||
          symbol.st_value != code.sh_addr || pc - code.sh_addr >= code.sh_size ||
          symbol.st_name >= names.sh_size)
        continue;
      size_t room = names.sh_size - symbol.st_name;
      snprintf(found->kernel, sizeof found->kernel, "%.*s",
               (int)(room < LONGEST_NAME ? room : LONGEST_NAME - 1),
               cubin->bytes + names.sh_offset + symbol.st_name);
      found->symbol = row;
      found->offset = pc - code.sh_addr;
      return true;
    }
  }
  return false;
}

static bool find_code(const elf *dump, uint64_t pc, dump_facts *found) {
  for (size_t i = 0; i < dump->section_count; i++) {
    Elf64_Shdr image = section(dump, i);
    elf cubin;
    if (image.sh_type != MODULE_IMAGE ||
        !open_elf(&cubin, dump->bytes + image.sh_offset, image.sh_size) ||
        !find_function(&cubin, pc, found))
      continue;
    found->cubin_at = image.sh_offset;
    found->cubin_size = image.sh_size;
    return true;
  }
  return false;
}

// A processor keeps the faulting address even when the thread has gone.
static uint64_t find_processor(const elf *dump, dump_facts *found) {
  for (size_t i = 0; i < dump->section_count; i++) {
    Elf64_Shdr table = section(dump, i);
    processor_row processor;
    for (size_t row = 0; table.sh_type == PROCESSOR_TABLE && READ_ROW(dump, table, row, &processor);
         row++) {
      if (processor.exception) found->exception = processor.exception;
      if (processor.exception && processor.has_error_pc) return processor.error_pc;
    }
  }
  return 0;
}

// Each table names the row above it: lanes their warp, and warps their block.
static void find_thread(const elf *dump, dump_facts *found, uint64_t *pc, uint64_t *grid) {
  for (size_t i = 0; i < dump->section_count && !found->has_thread; i++) {
    Elf64_Shdr lanes = section(dump, i), warps = section(dump, lanes.sh_link);
    lane_row lane;
    warp_row warp;
    block_row block;
    if (lanes.sh_type != LANE_TABLE || !READ_ROW(dump, warps, lanes.sh_info, &warp) ||
        !READ_ROW(dump, section(dump, warps.sh_link), warps.sh_info, &block))
      continue;
    for (size_t row = 0; READ_ROW(dump, lanes, row, &lane); row++) {
      bool trapped = !found->exception && warp.trapped && warp.active_lanes >> lane.lane % 32 & 1;
      if (!lane.exception && !trapped) continue;
      if ((found->whole_warp = found->has_thread)) break;
      found->has_thread = true;
      found->exception = lane.exception;
      memcpy(found->block, block.index, sizeof found->block);
      memcpy(found->thread, lane.index, sizeof found->thread);
      *grid = block.grid;
      if (warp.has_error_pc)
        *pc = warp.error_pc;
      else if (!*pc)
        *pc = lane.pc - 1; // it stopped just after its trap or its call to assert
    }
  }
}

static void name_kernel(const elf *dump, uint64_t grid, dump_facts *found) {
  dump_facts entry;
  for (size_t i = 0; i < dump->section_count; i++) {
    Elf64_Shdr table = section(dump, i);
    grid_row row;
    for (size_t at = 0; table.sh_type == GRID_TABLE && READ_ROW(dump, table, at, &row); at++) {
      if (row.id != grid) continue;
      if (find_code(dump, row.entry, &entry))
        memcpy(found->kernel, entry.kernel, sizeof entry.kernel);
      return;
    }
  }
}

const char *parse_dump(const unsigned char *bytes, size_t size, dump_facts *found) {
  elf dump;
  memset(found, 0, sizeof *found);
  if (!open_elf(&dump, bytes, size)) return "the GPU's core dump is cut short or damaged";
  uint64_t pc = find_processor(&dump, found), grid = 0;
  find_thread(&dump, found, &pc, &grid);
  if (!pc) return "the GPU's core dump shows no faulting instruction";
  bool has_code = find_code(&dump, pc, found);
  if (found->has_thread) name_kernel(&dump, grid, found);
  return has_code || *found->kernel ? NULL : "the GPU's core dump does not hold the faulting code";
}

const char *read_dump(const char *path, dump_facts *found, const char *cubin) {
  struct stat status = {0};
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0)
    return "the driver wrote no core dump; it cannot under MPS, a profiler or a debugger";
  size_t size = fstat(file, &status) ? 0 : (size_t)status.st_size;
  unsigned char *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
  close(file);
  const char *problem = parse_dump(bytes, bytes == MAP_FAILED ? 0 : size, found);
  FILE *module = problem || !cubin ? NULL : fopen(cubin, "we");
  if (module) {
    fwrite(bytes + found->cubin_at, 1, found->cubin_size, module);
    fclose(module);
  }
  if (bytes != MAP_FAILED) munmap(bytes, size);
  return problem;
}
