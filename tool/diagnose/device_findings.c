#include "tool/diagnose/device_findings.h"
#include "tool/diagnose/device_ids.h"
#include "tool/diagnose/exceptions.h"
#include "tool/symbols/source.h"

#include <inttypes.h>

// Nothing that a program can give to a kernel is mapped below this.
enum { NULL_REGION_BYTES = 2 << 20 };

int status_of_fault(const device_fault *fault, int reported) {
  const gpu_exception *known = fault->problem ? NULL : find_exception(fault->dump.exception);
  if (known && (!reported || known->number == FAILED_ASSERT)) return known->status;
  return reported ? reported : cudaErrorLaunchFailure;
}

bool has_device_line(const device_fault *fault) {
  return fault->stack.frames[0].line && is_users_frame(&fault->stack.frames[0]);
}

static bool is_kind(const device_fault *fault, const char *id) {
  const gpu_exception *known = find_exception(fault->dump.exception);
  return known && !strcmp(known->id, id);
}

// From compute capability 9.0, CUDA's own part of shared memory comes first, and a cluster's blocks
// each have a range of addresses.
static bool find_shared_offset(const device_fault *fault, uint64_t address, int64_t *offset) {
  const dump_facts *dump = &fault->dump;
  *offset = (int64_t)(int32_t)address - (dump->major >= 9 ? RESERVED_SHARED_BYTES : 0);
  return fault->access.space == SHARED_SPACE && dump->has_shared_bytes && !dump->has_clusters;
}

static bool is_bad_address(const device_fault *fault, uint64_t address) {
  const memory_access *access = &fault->access;
  int64_t offset = 0;
  if (is_kind(fault, CUCHECK__ID(misaligned))) return address % access->bytes != 0;
  if (is_kind(fault, CUCHECK__ID(illegal_address)))
    return (access->space == GLOBAL_SPACE || access->space == UNKNOWN_SPACE) &&
           address < NULL_REGION_BYTES;
  return is_kind(fault, CUCHECK__ID(out_of_range)) && find_shared_offset(fault, address, &offset) &&
         (offset < 0 || offset + access->bytes > (int64_t)fault->dump.shared_bytes);
}

const thread_address *find_bad_address(const device_fault *fault) {
  for (int i = 0; i < fault->access.count; i++)
    if (is_bad_address(fault, fault->access.threads[i].address)) return &fault->access.threads[i];
  return NULL;
}

static wording describe_access(const memory_access *access) {
  static const char *const kinds[] = {
      [READ_ACCESS] = "a read of", [WRITE_ACCESS] = "a write to", [ATOMIC_ACCESS] = "an atomic on"};
  static const char *const spaces[] = {[UNKNOWN_SPACE] = "",
                                       [GLOBAL_SPACE] = "global ",
                                       [SHARED_SPACE] = "shared ",
                                       [LOCAL_SPACE] = "local ",
                                       [CONSTANT_SPACE] = "constant "};
  wording words = {""};
  if (access->kind)
    CUCHECK__APPEND(words.text, ", in %s %smemory", kinds[access->kind], spaces[access->space]);
  return words;
}

// The kernel, and the function within it if no line shows that.
static wording describe_code(const device_fault *fault, const char *library) {
  const char *function = fault->stack.frames[0].function.text;
  cucheck__signature kernel;
  wording words = {""};
  if (library) {
    CUCHECK__APPEND(words.text, "a kernel of %s", library);
    return words;
  }
  // In a kernel of Thrust, the user's own function says more.
  bool hides_user =
      has_device_line(fault) && is_system_function(plain_name(fault->dump.kernel).text);
  if (!*fault->dump.kernel || hides_user) {
    cucheck__copy(words.text, sizeof words.text, *function ? function : "a kernel");
    return words;
  }
  demangle(fault->dump.kernel, &kernel);
  cucheck__copy(words.text, sizeof words.text, kernel.name);
  if (*function && !has_device_line(fault) &&
      strcmp(function, plain_name(fault->dump.kernel).text) != 0)
    CUCHECK__APPEND(words.text, ", in %s,", function);
  return words;
}

static bool is_stack_overflow(const device_fault *fault) {
  return is_kind(fault, CUCHECK__ID(stack_overflow)) ||
         (fault->dump.exception == OUT_OF_RANGE && fault->access.in_stack);
}

static void explain_exception(cucheck_report *report, const device_fault *fault,
                              const char *library) {
  const gpu_exception *known = find_exception(fault->dump.exception);
  wording code = describe_code(fault, library);
  if (is_stack_overflow(fault)) {
    CUCHECK__SAY(report, CAUSE, stack_overflow, "%s met a stack overflow", code.text);
    CUCHECK__SAY(report, NEXT, raise_stack,
                 "bound the recursion, or raise cudaLimitStackSize with cudaDeviceSetLimit");
  } else if (known) {
    cucheck__say(report, CUCHECK_CAUSE, known->id, "%s %s%s", code.text, known->words,
                 describe_access(&fault->access).text);
  } else {
    CUCHECK__SAY(report, CAUSE, exception, "%s raised the GPU's exception %u", code.text,
                 fault->dump.exception);
  }
}

static void explain_address(cucheck_report *report, const device_fault *fault,
                            const thread_address *bad) {
  int64_t offset = 0;
  if (find_shared_offset(fault, bad->address, &offset) &&
      is_kind(fault, CUCHECK__ID(out_of_range))) {
    CUCHECK__SAY(report, CAUSE, shared_offset,
                 "the access was at byte %" PRId64 " of shared memory", offset);
  } else if (is_kind(fault, CUCHECK__ID(misaligned))) {
    CUCHECK__SAY(report, CAUSE, misaligned_address,
                 "the address was %#" PRIx64 ", which is not a multiple of %u", bad->address,
                 fault->access.bytes);
  } else if (bad->address) {
    CUCHECK__SAY(report, CAUSE, null_address, "the address was NULL plus %s",
                 cucheck__bytes(bad->address).text);
  } else {
    CUCHECK__SAY(report, CAUSE, null_address, "the address was NULL");
  }
}

// An address that is proved, and is not NULL, clears the heap.
static void explain_heap(cucheck_report *report, const device_fault *fault,
                         const thread_address *bad) {
  if (!fault->dump.uses_heap || !is_kind(fault, CUCHECK__ID(illegal_address))) return;
  if (bad || !fault->access.count)
    CUCHECK__SAY(report, NEXT, device_heap,
                 "in a kernel, new and malloc give NULL once the device heap is full (8 MiB unless "
                 "raised): check their result, or raise cudaLimitMallocHeapSize");
}

static void explain_lines(cucheck_report *report, const device_stack *stack) {
  enum { MOST_CALLERS = 3 };
  const device_frame *frames = stack->frames;
  char source[sizeof report->expression];
  read_source_line(frames[0].file, frames[0].line, source, sizeof source);
  cucheck__set_place(report, frames[0].file, frames[0].line, source);
  for (int i = 1; i < stack->count && i <= MOST_CALLERS && frames[i].line; i++) {
    const char *callee = without_namespaces(frames[i - 1].function.text);
    if (frames[i - 1].inlined)
      CUCHECK__SAY(report, CAUSE, inlined, "in %s, inlined at %s:%d", callee, frames[i].file,
                   frames[i].line);
    else
      CUCHECK__SAY(report, CAUSE, called_from, "in %s, called from %s:%d", callee, frames[i].file,
                   frames[i].line);
  }
}

static void explain_thread(cucheck_report *report, const device_fault *fault,
                           const thread_address *culprit) {
  const dump_facts *dump = &fault->dump;
  const unsigned *thread = culprit ? culprit->thread : dump->threads[0].index;
  // Only the threads that ran a trap or an assert stop there.
  bool exact = culprit || fault->has_sole_thread || dump->exception == TRAP ||
               dump->exception == FAILED_ASSERT;
  CUCHECK__SAY(report, CAUSE, thread, "in block (%u, %u, %u), %sthread (%u, %u, %u)",
               dump->block[0], dump->block[1], dump->block[2], exact ? "" : "in the warp of ",
               thread[0], thread[1], thread[2]);
}

static void explain_device_launch(cucheck_report *report, const dump_facts *dump) {
  const unsigned *grid = dump->grid_size, *block = dump->block_size;
  CUCHECK__SAY(report, CAUSE, device_launch,
               "another kernel launched it, with a grid of (%u, %u, %u) and blocks of (%u, %u, %u)",
               grid[0], grid[1], grid[2], block[0], block[1], block[2]);
}

static void explain_what_is_missing(cucheck_report *report, const device_fault *fault) {
  if (fault->stack.count && !fault->stack.frames[0].line)
    CUCHECK__SAY(report, NEXT, no_line_information,
                 "if the kernel is yours, compile it with -lineinfo for its source line");
  bool is_access = fault->dump.exception != TRAP && fault->dump.exception != FAILED_ASSERT;
  if (fault->stack.count && !fault->has_instruction && is_access)
    CUCHECK__SAY(
        report, NEXT, no_disassembly,
        "for the kind of access and its address, put an nvdisasm that knows sm_%u%u on the PATH",
        fault->dump.major, fault->dump.minor);
}

void explain_device_code(cucheck_report *report, incident_view *view, const thread_address *culprit,
                         const char *library) {
  const device_fault *fault = view->device_fault;
  const thread_address *bad = find_bad_address(fault);
  cucheck__set_status(report, CUCHECK_CUDA, status_of_fault(fault, view->incident->status));
  explain_exception(report, fault, library);
  if (bad) explain_address(report, fault, bad);
  if (has_device_line(fault)) explain_lines(report, &fault->stack);
  if (library) return;
  const device_frame *innermost = &fault->stack.frames[0];
  if (innermost->line && !has_device_line(fault))
    CUCHECK__SAY(report, CAUSE, library_line, "in a library's code, at %s:%d", innermost->file,
                 innermost->line);
  explain_heap(report, fault, bad);
  if (fault->dump.has_thread) explain_thread(report, fault, bad ? bad : culprit);
  if (fault->dump.launched_by_device) explain_device_launch(report, &fault->dump);
  explain_what_is_missing(report, fault);
}
