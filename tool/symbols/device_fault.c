#include "tool/symbols/device_fault.h"
#include "tool/symbols/cubin.h"

#include <stdlib.h>
#include <string.h>

// More code than this would keep nvdisasm, and so the report, for longer than half a second.
enum { MOST_CODE_BYTES = 256 << 10, CODE_ALIGNMENT = 32 };

// The code around a fault.
typedef struct {
  device_function function;
  listing code;
  bool whole; // whether the listing has the whole section
} fault_site;

static bool is_in_section(const fault_site *site, uint64_t address) {
  return address - site->function.section.sh_addr < site->function.section.sh_size;
}

static const instruction *instruction_of(const fault_site *site, uint64_t address) {
  if (!is_in_section(site, address)) return NULL;
  return instruction_at(&site->code, address - site->function.section.sh_addr);
}

static void disassemble_site(fault_site *site, const dump_facts *dump, const char *folder) {
  byte_span code = section_contents(&site->function.cubin, site->function.section);
  uint64_t start = 0;
  site->whole = code.size <= MOST_CODE_BYTES;
  if (!site->whole) {
    start = dump->stack.addresses[0] - site->function.section.sh_addr;
    start -= start % CODE_ALIGNMENT;
    size_t rest = code.size - start;
    code = (byte_span){code.bytes + start, rest < CODE_ALIGNMENT ? rest : CODE_ALIGNMENT};
  }
  site->code = disassemble(code, start, dump->major, dump->minor, folder);
}

// The callers in the dump are those of where the thread is now. It does not wait for a write to
// global memory, so it may since have returned, and have come back from another caller.
static bool may_have_returned(const elf_file *dump, const fault_site *site,
                              const device_fault *found) {
  const memory_access *access = &found->access;
  device_function now;
  if (!find_device_function(dump, found->dump.threads[0].pc - 1, &now) ||
      now.start != site->function.start)
    return true;
  bool may_be_global = access->space == GLOBAL_SPACE || access->space == UNKNOWN_SPACE;
  return may_be_global && access->kind == WRITE_ACCESS;
}

// Within one section a return address is kept as a small offset, so a wrong one looks right.
static void drop_false_callers(const fault_site *site, code_addresses *stack) {
  for (size_t i = 1; i < stack->depth; i++) {
    const instruction *call = site->whole ? instruction_of(site, stack->addresses[i]) : NULL;
    if (is_in_section(site, stack->addresses[i]) && !(call && has_opcode(call, "CALL")))
      stack->depth = i;
  }
}

static const instruction *find_only_call(const fault_site *site, uint64_t callee) {
  const instruction *found = NULL;
  for (size_t i = 0; i < site->code.count; i++) {
    const instruction *it = &site->code.instructions[i];
    if (!has_opcode(it, "CALL") || !has_modifier(it, "REL")) continue;
    bool indirect = it->operand_count != 1;
    if (!indirect && strtoull(it->operands[0], NULL, 16) != callee - site->function.section.sh_addr)
      continue;
    if (found || indirect) return NULL;
    found = it;
  }
  return found;
}

// Where the dump has lost a caller, as when the warp has exited, only one may be possible.
static void add_only_callers(const elf_file *dump, const fault_site *site, code_addresses *stack) {
  uint64_t base = site->function.section.sh_addr;
  device_function callee;
  while (site->whole && stack->depth < DEEPEST_DEVICE_STACK) {
    uint64_t outermost = stack->addresses[stack->depth - 1];
    if (!is_in_section(site, outermost) || !find_device_function(dump, outermost, &callee)) return;
    const instruction *call = callee.start == base ? NULL : find_only_call(site, callee.start);
    if (!call) return;
    stack->addresses[stack->depth++] = base + call->offset;
  }
}

// Other threads may have faulted too and then left, or this one may have come another way.
static bool is_sole_thread(const fault_site *site, const dump_facts *dump) {
  const instruction *fault = instruction_of(site, dump->stack.addresses[0]);
  const instruction *next = instruction_of(site, dump->threads[0].pc);
  if (dump->thread_count != 1) return false;
  if (dump->block_size[0] * dump->block_size[1] * dump->block_size[2] == 1) return true;
  if (!site->whole || !fault || !next || next <= fault) return false;
  for (const instruction *it = fault; it < next; it++)
    if (has_opcode(it, "EXIT BRA BSYNC RET CALL")) return false;
  return true;
}

static void read_access(const fault_site *site, byte_span parameters, device_fault *found) {
  enum { FIRST_MAJOR_WITH_THESE_INSTRUCTIONS = 7 };
  const dump_facts *dump = &found->dump;
  const instruction *fault = instruction_of(site, dump->stack.addresses[0]);
  const instruction *entry = instruction_of(site, site->function.start);
  found->has_instruction = fault;
  if (fault) describe_instruction(fault, &found->access);
  if (site->whole && fault && entry && dump->major >= FIRST_MAJOR_WITH_THESE_INSTRUCTIONS)
    find_addresses(&site->code, site->function.section.sh_addr, entry, fault, dump, parameters,
                   &found->access);
  // The driver makes room for a kernel's own frame, so what is out of range there is an index.
  bool in_kernel =
      site->function.owner_is_kernel && site->function.start == site->function.section.sh_addr;
  found->access.in_stack &= !in_kernel;
}

static void read_code(const elf_file *dump, const char *folder, byte_span parameters,
                      device_fault *found) {
  fault_site site = {0};
  code_addresses *addresses = &found->dump.stack;
  if (find_device_function(dump, addresses->addresses[0], &site.function)) {
    disassemble_site(&site, &found->dump, folder);
    read_access(&site, parameters, found);
    if (may_have_returned(dump, &site, found)) addresses->depth = 1;
    drop_false_callers(&site, addresses);
    add_only_callers(dump, &site, addresses);
  }
  found->has_sole_thread = is_sole_thread(&site, &found->dump);
  free(site.code.instructions);

  line_reader *lines = open_line_reader(dump);
  find_device_stack(lines, addresses, &found->stack);
  close_line_reader(lines);
}

// The result is empty unless only one launch can be the one that faulted.
static byte_span find_parameters(const incident *posted, const dump_facts *dump) {
  const byte_span unknown = {0};
  const launch_facts *only = NULL;
  if (dump->launched_by_device || posted->launches_left_out || posted->progress_incomplete)
    return unknown;
  for (int i = 0; i < posted->launch_count; i++) {
    const launch_facts *launch = &posted->launches[i];
    bool same_kernel = !strcmp(launch->kernel, dump->kernel);
    if (launch->kernels_left_out || (same_kernel && (only || launch->alike))) return unknown;
    if (same_kernel) only = launch;
  }
  if (!only || !only->layout.count) return unknown;
  int last = only->layout.count - 1;
  size_t size = (size_t)only->layout.offset[last] + only->layout.size[last];
  return size <= sizeof only->words ? (byte_span){(const unsigned char *)only->words, size}
                                    : unknown;
}

void read_device_fault(const char *dump_path, const char *folder, const incident *posted,
                       device_fault *found) {
  elf_file dump;
  memset(found, 0, sizeof *found);
  found->problem = map_dump(dump_path, &dump);
  if (!found->problem) found->problem = find_fault(&dump, &found->dump);
  if (!found->problem) read_code(&dump, folder, find_parameters(posted, &found->dump), found);
  unmap_file(dump.contents);
}
