#include "tool/symbols/device_lines.h"
#include "src/base/text.h"
#include "tool/symbols/cubin.h"
#include "tool/symbols/inlined_calls.h"
#include "tool/symbols/source.h"

struct line_reader {
  const elf_file *dump;
  const unsigned char *cubin; // that the rest is for
  char *copy;                 // libelf needs memory that is aligned and that it may change
  Elf *elf;
  Dwarf *debug;
};

line_reader *open_line_reader(const elf_file *dump) {
  line_reader *reader = calloc(1, sizeof *reader);
  if (reader) reader->dump = dump;
  elf_version(EV_CURRENT);
  return reader;
}

static void forget_cubin(line_reader *reader) {
  dwarf_end(reader->debug);
  elf_end(reader->elf);
  free(reader->copy);
  *reader = (line_reader){.dump = reader->dump};
}

void close_line_reader(line_reader *reader) {
  if (reader) forget_cubin(reader);
  free(reader);
}

static void choose_cubin(line_reader *reader, byte_span cubin) {
  if (reader->cubin == cubin.bytes) return;
  forget_cubin(reader);
  reader->cubin = cubin.bytes;
  reader->copy = malloc(cubin.size);
  if (!reader->copy) return;
  memcpy(reader->copy, cubin.bytes, cubin.size);
  reader->elf = elf_memory(reader->copy, cubin.size);
  if (reader->elf) reader->debug = dwarf_begin_elf(reader->elf, DWARF_C_READ, NULL);
}

// One row of a line table. The rows of a section of code make one sequence.
typedef struct {
  Dwarf_Lines *table;
  size_t first_of_sequence, index;
} line_row;

static Dwarf_Addr address_of(Dwarf_Lines *table, size_t index) {
  Dwarf_Addr address = 0;
  dwarf_lineaddr(dwarf_onesrcline(table, index), &address);
  return address;
}

static bool ends_sequence(Dwarf_Lines *table, size_t index) {
  bool ends = true;
  dwarf_lineendsequence(dwarf_onesrcline(table, index), &ends);
  return ends;
}

// The rows are in the order of their addresses.
static size_t count_rows_up_to(Dwarf_Lines *table, size_t count, uint64_t address) {
  size_t low = 0, high = count;
  while (low < high) {
    size_t middle = low + (high - low) / 2;
    if (address_of(table, middle) <= address)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

// Of several rows at one address, the last is the innermost.
static bool find_row(Dwarf *debug, uint64_t address, line_row *row) {
  Dwarf_CU *unit = NULL;
  size_t count = 0;
  Dwarf_Off at = 0;
  while (!dwarf_next_lines(debug, at, &at, &unit, NULL, NULL, &row->table, &count)) {
    size_t rows = count_rows_up_to(row->table, count, address);
    if (!rows || ends_sequence(row->table, rows - 1)) continue;
    row->index = rows - 1;
    row->first_of_sequence = row->index;
    while (row->first_of_sequence && !ends_sequence(row->table, row->first_of_sequence - 1))
      row->first_of_sequence--;
    return true;
  }
  return false;
}

static Dwarf_Line *context_of(const line_row *row, size_t index) {
  return dwarf_linecontext(row->table, dwarf_onesrcline(row->table, index));
}

// An inlined row gives the number of the row that has its call. But libdw counts rows from the
// start of the table, and ptxas from the start of the sequence, missing some. So the number serves
// only to tell calls apart. The row of a call comes just before the first row that names it.
static bool move_to_caller(line_row *row) {
  Dwarf_Line *context = context_of(row, row->index);
  for (size_t i = row->first_of_sequence + 1; context && i <= row->index; i++) {
    if (context_of(row, i) != context) continue;
    row->index = i - 1;
    return true;
  }
  return false;
}

bool is_users_frame(const device_frame *frame) {
  return !is_system_file(frame->file) && !is_system_function(frame->function.text);
}

typedef struct {
  device_stack *found;
  device_frame substitute; // in case no frame is the user's and has a line
  bool substitute_is_users;
} frame_choice;

static void add_frame(frame_choice *choice, device_frame frame) {
  device_stack *found = choice->found;
  bool is_users = is_users_frame(&frame);
  if (!choice->substitute_is_users) choice->substitute = frame;
  choice->substitute_is_users |= is_users;
  if (is_users && frame.line && found->count < DEEPEST_DEVICE_STACK)
    found->frames[found->count++] = frame;
  else if (found->count)
    found->frames[found->count - 1].inlined &= frame.inlined;
}

static void add_code_frame(frame_choice *choice, const code_frame *code, bool inlined) {
  device_frame frame = {
      .line = code->line, .function = plain_name(code->function), .inlined = inlined};
  cucheck__copy_path(frame.file, sizeof frame.file, code->file);
  add_frame(choice, frame);
}

typedef struct {
  uint64_t address;
  Dwarf_Die function;
} function_search;

static int stop_at_function(Dwarf_Die *entry, void *search_) {
  function_search *search = search_;
  search->function = *entry;
  return covers(entry, search->address) ? DWARF_CB_ABORT : DWARF_CB_OK;
}

// Only code that was compiled with -G has entries for its functions.
static bool find_function_entry(Dwarf *debug, function_search *search) {
  Dwarf_CU *unit = NULL;
  Dwarf_Die root;
  while (!dwarf_get_units(debug, unit, &unit, NULL, NULL, &root, NULL))
    if (dwarf_getfuncs(&root, stop_at_function, search, 0) > 0) return true;
  return false;
}

static void add_frames_at(frame_choice *choice, Dwarf *debug, uint64_t address,
                          const char *function) {
  code_frame frames[MOST_INLINED_FRAMES] = {{function, "", "", 0}};
  function_search search = {.address = address};
  line_row row;
  if (!find_row(debug, address, &row)) {
    add_code_frame(choice, frames, false);
  } else if (find_function_entry(debug, &search)) {
    take_line(frames, dwarf_onesrcline(row.table, row.index));
    int count = add_inlined_calls(search.function, address, frames, MOST_INLINED_FRAMES);
    for (int i = 0; i < count; i++)
      add_code_frame(choice, &frames[i], i + 1 < count);
  } else {
    do {
      Dwarf_Line *line = dwarf_onesrcline(row.table, row.index);
      const char *inlined = dwarf_linefunctionname(debug, line);
      frames->function = inlined ? inlined : function;
      take_line(frames, line);
      add_code_frame(choice, frames, inlined);
    } while (move_to_caller(&row));
  }
}

void find_device_stack(line_reader *reader, const code_addresses *addresses, device_stack *found) {
  frame_choice choice = {.found = found};
  memset(found, 0, sizeof *found);
  for (size_t i = 0; reader && i < addresses->depth; i++) {
    device_function function;
    if (!find_device_function(reader->dump, addresses->addresses[i], &function)) continue;
    choose_cubin(reader, function.cubin.contents);
    add_frames_at(&choice, reader->debug, addresses->addresses[i], function.name);
  }
  if (!found->count && *choice.substitute.function.text)
    found->frames[found->count++] = choice.substitute;
}
