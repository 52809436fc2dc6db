// Reading core dumps, which are constructed here around real device code.
#include "src/base/text.h"
#include "tests/command/dumps/builder.h"
#include "tests/command/dumps/index_forms.h"
#include "tool/symbols/device_fault.h"
#include "tool/symbols/running_threads.h"

enum { ILLEGAL_ADDRESS = 14, INSTRUCTION_BYTES = 16, GRID_ID = 7 };

static dump_builder dump;
static elf_file cubin;
static incident posted;
static device_fault fault;

// What the next dump will hold. It has a warp only if it has threads.
static device_row device;
static processor_row processor;
static grid_row grid = {.id = GRID_ID, .grid_size = {9, 1, 1}, .block_size = {48, 4, 1}};
static warp_row warp = {.valid_lanes = 3, .active_lanes = 3, .shared_bytes = 1024 + 256};
static thread_row threads[3] = {{.lane = 0, .index = {20, 3}}, {.lane = 1, .index = {21, 3}}};
static size_t thread_count;
static caller_row callers[2];

static void use_architecture(unsigned architecture) {
  cubin = load_kernels(architecture);
  device = (device_row){.major = architecture / 10, .minor = architecture % 10};
}

static void build_dump(void) {
  block_row block = {GRID_ID, {5}};
  begin_dump(&dump);
  add_table(&dump, MODULE_IMAGE, 0, 0, cubin.contents.bytes, cubin.contents.size, 1);
  unsigned devices = ADD_ROW(&dump, DEVICE_TABLE, 0, 0, device);
  unsigned processors = ADD_ROW(&dump, PROCESSOR_TABLE, devices, 0, processor);
  if (!thread_count) return;
  ADD_ROW(&dump, GRID_TABLE, devices, 0, grid);
  unsigned warps = ADD_ROW(&dump, WARP_TABLE, ADD_ROW(&dump, BLOCK_TABLE, processors, 0, block), 0, warp);
  unsigned table = add_table(&dump, THREAD_TABLE, warps, 0, threads, thread_count, sizeof *threads);
  for (unsigned row = 0; row < thread_count; row++)
    add_table(&dump, CALLER_TABLE, table, row, callers, threads[row].call_depth, sizeof *callers);
}

static void read_fault(void) {
  build_dump();
  read_device_fault(save_dump(&dump), scratch(), &posted, &fault);
  cr_assert_null(fault.problem, "%s", fault.problem);
}

// `name` may be the end of the symbol's name, since a callee's starts with its kernel's.
static Elf64_Sym function_named(const char *name) {
  symbol_table symbols = symbols_of(&cubin);
  for (size_t i = 0; i < symbols.count; i++) {
    Elf64_Sym symbol = symbol_at(&cubin, &symbols, i);
    const char *whole = symbol_name(&cubin, &symbols, symbol), *last = strrchr(whole, '$');
    if (ELF64_ST_TYPE(symbol.st_info) == STT_FUNC && !strcmp(last ? last + 1 : whole, name)) return symbol;
  }
  cr_assert_fail("there is no function %s", name);
  return (Elf64_Sym){0};
}

// The address of one of those instructions in a function, after `skipped` others.
static uint64_t find_instruction(const char *function, const char *opcodes, int skipped) {
  need_program("nvdisasm");
  Elf64_Sym symbol = function_named(function);
  Elf64_Shdr section = section_at(&cubin, symbol.st_shndx);
  listing code = disassemble(section_contents(&cubin, section), 0, device.major, device.minor, scratch());
  uint64_t found = 0;
  for (size_t i = 0; i < code.count && !found; i++) {
    uint64_t address = section.sh_addr + code.instructions[i].offset;
    if (address >= symbol.st_value && has_opcode(&code.instructions[i], opcodes) && !skipped--) found = address;
  }
  free(code.instructions);
  cr_assert(found, "there is no %s in %s", opcodes, function);
  return found;
}

static void fault_after_exit(uint64_t address) {
  processor = (processor_row){.exception = ILLEGAL_ADDRESS, .has_error_pc = true, .error_pc = address};
}

static void fault_in_warp(const char *kernel, uint64_t address) {
  fault_after_exit(address);
  grid.entry = function_named(kernel).st_value;
  warp.has_error_pc = true;
  warp.error_pc = address;
  thread_count = 2;
  for (size_t i = 0; i < thread_count; i++) {
    threads[i].pc = address + INSTRUCTION_BYTES;
    threads[i].exception = ILLEGAL_ADDRESS;
  }
}

static void expect_frame(int index, const char *function, const char *mark) {
  const device_frame *frame = &fault.stack.frames[index];
  cr_expect_str_eq(frame->function.text, function);
  cr_expect_eq(frame->line, marked_line(KERNELS, mark), "line %d is not @%s", frame->line, mark);
  expect_match(frame->file, KERNELS "$");
}

Test(dumps, give_the_kernel_and_line_after_the_warp_has_exited) {
  use_architecture(90);
  fault_after_exit(function_named("caller").st_value);
  read_fault();
  cr_expect_str_eq(fault.dump.kernel, "caller");
  cr_expect(fault.dump.exception == ILLEGAL_ADDRESS && !fault.dump.has_thread);
  cr_expect_eq(fault.stack.count, 1);
  expect_frame(0, "caller", "caller");
}

Test(dumps, give_the_launch_of_a_live_warp_and_its_use_of_the_heap) {
  use_architecture(90);
  fault_in_warp("caller", function_named("caller").st_value);
  read_fault();
  cr_expect(fault.dump.has_thread && fault.dump.thread_count == 2 && !fault.has_sole_thread);
  cr_expect(fault.dump.block[0] == 5 && fault.dump.grid_size[0] == 9 && fault.dump.block_size[1] == 4);
  cr_expect(fault.dump.has_shared_bytes && fault.dump.shared_bytes == 256);
  cr_expect(!fault.dump.uses_heap && !fault.dump.launched_by_device);

  grid.launched_by_device = true;
  fault_in_warp("with_heap", function_named("with_heap").st_value);
  read_fault();
  cr_expect(fault.dump.uses_heap && fault.dump.launched_by_device);
}

Test(dumps, blame_only_the_active_threads_for_an_assert_or_a_trap) {
  use_architecture(90);
  static const unsigned exceptions[] = {FAILED_ASSERT, TRAP};
  for (int i = 0; i < CUCHECK__COUNT(exceptions); i++) {
    fault_in_warp("caller", function_named("caller").st_value);
    processor = (processor_row){.exception = exceptions[i]};
    warp = (warp_row){.valid_lanes = 3, .active_lanes = 2, .trapped = exceptions[i] == TRAP};
    threads[0].exception = exceptions[i];
    threads[1].exception = exceptions[i];
    read_fault();
    cr_expect(fault.dump.exception == exceptions[i] && fault.dump.thread_count == 1);
    cr_expect_eq(fault.dump.threads[0].index[0], 21);
    expect_frame(0, "caller", "caller");
  }
}

Test(dumps, give_inlined_calls_and_the_only_caller) {
  use_architecture(90);
  fault_after_exit(find_instruction("second_callee", "RED REDG ATOMG", 0));
  read_fault();
  cr_expect(fault.access.kind == ATOMIC_ACCESS && fault.access.space == GLOBAL_SPACE);
  cr_assert_eq(fault.stack.count, 3);
  expect_frame(0, "add_one", "add_one");
  expect_frame(1, "second_callee", "second_callee");
  expect_frame(2, "caller", "only_call");
  cr_expect(fault.stack.frames[0].inlined && !fault.stack.frames[1].inlined);
}

Test(dumps, give_one_of_several_callers_only_from_a_true_return_address) {
  use_architecture(90);
  uint64_t last_call = find_instruction("caller", "CALL", 2);
  fault_in_warp("caller", find_instruction("first_callee", "LDG", 0));
  threads[0].call_depth = 1;
  callers[0].return_address = last_call + INSTRUCTION_BYTES;
  read_fault();
  expect_frame(0, "first_callee", "first_callee");
  expect_frame(1, "caller", "last_call");

  const uint64_t wrong[] = {0, grid.entry + 1, last_call};
  for (int i = 0; i < CUCHECK__COUNT(wrong); i++) {
    callers[0].return_address = wrong[i];
    read_fault();
    cr_expect_eq(fault.stack.count, 1, "address %d", i);
  }
}

static const uint64_t array = 0x7e00fffffff0;
static const long big = 0x1fffffff1;
static const int n = 100000;

static void post_launch(const char *kernel) {
  posted.launch_count = 1;
  posted.launches[0] = (launch_facts){.layout = {4, 4, {0, 8, 16, 24}, {8, 8, 8, 4}}, .words = {array, 0, big, n}};
  cucheck__copy(posted.launches[0].kernel, sizeof posted.launches[0].kernel, kernel);
}

// These dumps have no registers, so each address has to be worked out from the instructions.
static int check_address(const char *kernel, uint64_t expected) {
  fault_in_warp(kernel, find_instruction(kernel, "LDG", 0));
  post_launch(kernel);
  read_fault();
  if (!fault.access.count) return 0;
  uint64_t found = fault.access.threads[1].address;
  cr_expect_eq(found, expected, "%s gave %#lx, not %#lx", kernel, found, expected);
  return 1;
}

static void check_addresses(unsigned architecture, unsigned parameter_offset) {
  const unsigned thread = 21, row = 3, block = 5, width = 48;
  int proved = 0;
  use_architecture(architecture);
  grid.parameter_offset = parameter_offset;
#define CHECK_FORM(kernel, type, index) proved += check_address(#kernel, array + (uint64_t)(index) * sizeof(type));
  INDEX_FORMS(CHECK_FORM)
  // A difference of 64 bits is not followed.
  cr_expect_geq(proved, 9, "only %d addresses were proved", proved);
}

Test(dumps, give_addresses_on_turing) { check_addresses(75, 0x160); }
Test(dumps, give_addresses_on_hopper) { check_addresses(90, 0x210); }
Test(dumps, give_addresses_on_blackwell) { check_addresses(120, 0x380); }

Test(dumps, take_no_arguments_from_a_launch_that_may_be_another) {
  use_architecture(90);
  grid.parameter_offset = 0x210;
  cr_assert(check_address("with_int", array + (5 * 48 + 21) * sizeof(float)));
  posted.launches[posted.launch_count++] = posted.launches[0];
  read_fault();
  cr_expect_eq(fault.access.count, 0);
  post_launch("with_long");
  read_fault();
  cr_expect_eq(fault.access.count, 0);
}

Test(dumps, count_the_threads_at_each_line) {
  running_threads found;
  use_architecture(90);
  grid.entry = function_named("caller").st_value;
  thread_count = 3;
  threads[0].pc = grid.entry;
  threads[1].pc = function_named("first_callee").st_value;
  threads[1].call_depth = 1;
  threads[2] = threads[1];
  callers[0].return_address = grid.entry + INSTRUCTION_BYTES;
  build_dump();
  cr_assert_null(find_running_threads(save_dump(&dump), &found));
  cr_assert_eq(found.threads, 3);
  cr_assert_eq(found.count, 2);
  cr_expect(found.places[0].threads == 2 && found.places[0].thread[0] == 21);
  cr_expect_str_eq(found.places[0].function, "first_callee");
  cr_expect_str_eq(found.places[0].kernel, "caller");
  cr_expect_eq(found.places[1].line, marked_line(KERNELS, "caller"));
  expect_match(read_dump(save_dump(&dump), &fault.dump), "shows no fault");
}

// A waiting thread can get as far as the store after the barrier, and no further.
Test(dumps, put_a_thread_that_waits_at_a_barrier_on_its_line) {
  use_architecture(90);
  Elf64_Sym kernel = function_named("with_barrier");
  int at_barrier = 0, at_store = 0;
  grid.entry = kernel.st_value;
  thread_count = 1;
  for (uint64_t offset = 0; offset < kernel.st_size; offset += INSTRUCTION_BYTES) {
    running_threads found;
    threads[0].pc = kernel.st_value + offset;
    build_dump();
    cr_assert_null(find_running_threads(save_dump(&dump), &found));
    at_barrier += found.places[0].line == marked_line(KERNELS, "barrier");
    at_store += at_barrier && found.places[0].line == marked_line(KERNELS, "barrier") + 1;
  }
  cr_expect_geq(at_barrier, 2);
  cr_expect_eq(at_store, 0);
}

Test(dumps, that_are_missing_or_cut_are_refused) {
  elf_file opened;
  use_architecture(90);
  build_dump();
  byte_span whole = finish_dump(&dump);
  for (size_t size = 0; size < whole.size; size++)
    if (!open_dump((byte_span){whole.bytes, size}, &opened)) cr_assert_fail("%zu bytes", size);
  expect_match(read_dump("/nonexistent", &fault.dump), "wrote no core dump");
  expect_match(read_dump("/dev/null", &fault.dump), "cut short");
}

Test(dumps, that_are_damaged_anywhere_stay_within_their_bounds) {
  static unsigned char damaged[sizeof dump.bytes];
  uint64_t seed = 2;
  use_architecture(90);
  fault_in_warp("caller", function_named("second_callee").st_value);
  build_dump();
  byte_span whole = finish_dump(&dump);
  for (int round = 0; round < 1500; round++) {
    elf_file opened;
    running_threads running;
    memcpy(damaged, whole.bytes, whole.size);
    // The tables are at the end, after the code.
    size_t start = round % 2 ? 0 : cubin.contents.size;
    for (int i = 0; i < (start ? 4 : 200); i++)
      damaged[start + next_random(&seed) % (whole.size - start)] = (unsigned char)next_random(&seed);
    if (open_dump((byte_span){damaged, whole.size}, &opened)) continue;
    find_fault(&opened, &fault.dump);
    count_running_threads(&opened, &running);
    if (fault.dump.thread_count > WARP_SIZE || running.count > MOST_THREAD_PLACES) cr_assert_fail("round %d", round);
  }
}
