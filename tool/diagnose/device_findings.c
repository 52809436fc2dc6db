// What a core dump says of the faulting device code.
#include "tool/diagnose/findings.h"
#include "tool/symbols/source.h"

// CUDBGException_t
enum { TRAP = 0, OUT_OF_RANGE = 5, MISALIGNED = 6, ASSERT = 12 };

static const struct {
  unsigned exception;
  int status;
  const char *id, *words;
} kinds[] = {
    {TRAP, 719, "trap", "a trap, from __trap() or a guard"},
    {4, 715, "illegal_instruction", "an illegal instruction"},
    {OUT_OF_RANGE, 700, "out_of_range", "an address out of range"},
    {MISALIGNED, 716, "misaligned", "a misaligned address"},
    {7, 717, "address_space", "an address in the wrong memory space"},
    {8, 718, "invalid_jump", "a jump to an invalid address"},
    {9, 714, "stack_overflow", "a stack overflow"},
    {10, 700, "illegal_address", "an illegal address"},
    {ASSERT, 710, "assert", "a failed assert"},
    {14, 700, "illegal_address", "an illegal address"},
    {17, 700, "out_of_range", "an address out of range in a cluster's shared memory"},
    {18, 719, "absent_block", "an access to the shared memory of a block that is not running"},
    {19, 714, "stack_canary", "an overwritten stack canary"},
    {30, 700, "illegal_address", "an illegal address"},
    {35, 714, "stack_overflow", "a stack overflow"},
};

// As in LDG, STS, ATOMG and REDG.
static wording describe_access(const char *instruction) {
  static const char *const operations[][2] = {
      {"LD", "a read of"}, {"ST", "a write to"}, {"ATOM", "an atomic on"}, {"RED", "an atomic on"}};
  wording words = {""};
  for (int i = 0; i < CUCHECK__COUNT(operations); i++) {
    if (!cucheck__starts_with(instruction, operations[i][0])) continue;
    char space = instruction[strlen(operations[i][0])];
    if (cucheck__starts_with(instruction, "LDGSTS")) break; // it touches two spaces
    CUCHECK__APPEND(words.text, ", in %s %smemory", operations[i][1],
                    space == 'G'   ? "global "
                    : space == 'S' ? "shared "
                    : space == 'L' ? "local "
                    : space == 'C' ? "constant "
                                   : "");
  }
  return words;
}

// R1 is the stack pointer. At a fixed distance from it, local memory is out of range only if the
// stack has run out.
static bool overflows_stack(const device_fault *fault) {
  const char *instruction = fault->code.instruction;
  return fault->dump.exception == OUT_OF_RANGE &&
         (strstr(instruction, "[R1+") || strstr(instruction, "[R1]"));
}

static void explain_kind(cucheck_report *report, const device_fault *fault, const char *kernel,
                         bool status_known) {
  int i = 0;
  while (i < CUCHECK__COUNT(kinds) && kinds[i].exception != fault->dump.exception)
    i++;
  if (overflows_stack(fault)) {
    cucheck__say(report, CUCHECK_CAUSE, "stack_overflow",
                 "%s ran out of local memory: a likely stack overflow", kernel);
    cucheck__say(report, CUCHECK_NEXT, "raise_stack",
                 "bound the recursion, or raise cudaLimitStackSize with cudaDeviceSetLimit");
  } else if (i < CUCHECK__COUNT(kinds)) {
    cucheck__say(report, CUCHECK_CAUSE, kinds[i].id, "%s met %s%s", kernel, kinds[i].words,
                 describe_access(fault->code.instruction).text);
  } else {
    cucheck__say(report, CUCHECK_CAUSE, "exception", "%s raised the GPU's exception %u", kernel,
                 fault->dump.exception);
  }
  if (status_known || i == CUCHECK__COUNT(kinds)) return;
  report->code = kinds[i].status;
  report->name = cucheck__status_name(CUCHECK_CUDA, report->code);
  report->message = cucheck__status_text(CUCHECK_CUDA, report->code);
}

// The report moves from the launch's line to the innermost line of device code that is the user's
// own.
static void explain_lines(cucheck_report *report, const device_code *code) {
  int own = 0;
  while (own + 1 < code->depth && is_system_file(code->lines[own].file))
    own++;
  cucheck__copy_path(report->file, sizeof report->file, code->lines[own].file);
  report->line = code->lines[own].line;
  read_source_line(code->lines[own].file, report->line, report->expression,
                   sizeof report->expression);
  for (int i = own + 1; i < code->depth; i++)
    cucheck__say(report, CUCHECK_CAUSE, "inlined", "inlined at %s:%d", code->lines[i].file,
                 code->lines[i].line);
}

void explain_device_code(cucheck_report *report, incident_view *view) {
  const device_fault *fault = view->device_fault;
  const dump_facts *dump = &fault->dump;
  signature named;
  demangle(dump->kernel, &named);
  explain_kind(report, fault, named.name, view->incident->status);
  if (fault->code.depth)
    explain_lines(report, &fault->code);
  else if (*fault->code.instruction)
    cucheck__say(report, CUCHECK_NEXT, "no_line_information",
                 "if the kernel is yours, compile it with -lineinfo for its source line");
  else
    cucheck__say(report, CUCHECK_NOTE, "no_disassembly",
                 "nvdisasm could not read the faulting code, so there is no line");
  if (dump->has_thread)
    cucheck__say(report, CUCHECK_CAUSE, "thread", "in block (%u, %u, %u), %sthread (%u, %u, %u)",
                 dump->block[0], dump->block[1], dump->block[2],
                 dump->whole_warp ? "in the warp of " : "", dump->thread[0], dump->thread[1],
                 dump->thread[2]);
}
