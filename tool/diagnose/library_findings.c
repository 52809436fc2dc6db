#include "tool/diagnose/library_findings.h"
#include "src/diagnose/pointer.h"
#include "tool/diagnose/findings.h"
#include "tool/diagnose/memory_ids.h"

// A report only points to its headline. The command explains one incident at a time.
static wording headline;

wording name_function(const incident_view *view) {
  const char *symbol = view->incident->library.function;
  const char *suffix = strstr(symbol, "_v2");
  wording words = {""};
  if (suffix)
    CUCHECK__APPEND(words.text, "%.*s%s", (int)(suffix - symbol), symbol, suffix + strlen("_v2"));
  else
    CUCHECK__APPEND(words.text, "%s", symbol);
  return words;
}

void set_headline(cucheck_report *report, incident_view *view, const char *format, ...) {
  if (report->code || *headline.text) return;
  CUCHECK__APPEND(headline.text, "%s ", name_function(view).text);
  va_list values;
  va_start(values, format);
  cucheck__vappend(headline.text, sizeof headline.text, format, values);
  va_end(values);
  report->name = headline.text;
  report->message = "";
}

static void explain_overrun(cucheck_report *report, incident_view *view,
                            const library_operand *operand, const memory_facts *memory,
                            const char *given) {
  size_t offset = memory->pointer.address - memory->pointer.base;
  wording span = {""};
  wording holder = {""};
  set_headline(report, view, "%s past the end of %s", operand->written ? "writes" : "reads",
               operand->name);
  if (operand_bytes(operand) == UINT64_MAX)
    CUCHECK__APPEND(span.text, "more than any address space");
  else
    CUCHECK__APPEND(span.text, "%s", cucheck__bytes(operand_bytes(operand)).text);
  if (operand->element_size > 1 && operand_bytes(operand) != UINT64_MAX)
    CUCHECK__APPEND(span.text, ", or %llu elements", (unsigned long long)operand->span);
  CUCHECK__SAY(report, CAUSE, operand_span, "%s%s%s%s spans %s", *given ? "with " : "", given,
               *given ? ", " : "", operand->name, span.text);

  if (offset) CUCHECK__APPEND(holder.text, "it starts %s in, and ", cucheck__bytes(offset).text);
  CUCHECK__APPEND(holder.text, "its allocation holds %s",
                  cucheck__bytes(memory->pointer.size).text);
  if (memory->allocated_at)
    CUCHECK__APPEND(holder.text, ", made at %s", describe_calls(view, memory->allocated_at).text);
  CUCHECK__SAY(report, CAUSE, operand_allocation, "%s", holder.text);
}

void suggest_element_size(cucheck_report *report, const library_operand *operand, uint64_t room) {
  if (room == operand->span && room > 1)
    CUCHECK__SAY(report, NEXT, wrong_element,
                 "%s has one byte for each element; multiply by their size, %zu bytes",
                 operand->name, operand->element_size);
}

static const char *name_unreachable(const memory_facts *memory) {
  if (memory->freed) return "freed memory";
  if (memory->former.existed) return "host memory or freed memory";
  switch (memory->pointer.place) {
  case CUCHECK__NULL:
    return "NULL";
  case CUCHECK__HOST:
    return "host memory";
  default:
    return "memory that it cannot reach";
  }
}

void explain_operand_problem(cucheck_report *report, incident_view *view,
                             const library_operand *operand, int index, const char *given) {
  const memory_facts *memory = &view->incident->library.memory[index];
  const char *name = operand->name;
  switch (view->incident->library.problems[index]) {
  case PAST_THE_END:
    explain_overrun(report, view, operand, memory, given);
    break;
  case OUT_OF_REACH:
    set_headline(report, view, "is given %s for %s", name_unreachable(memory), name);
    CUCHECK__SAY(report, CAUSE, unreachable_pointer, "%s is %s", name,
                 describe_pointer(view, memory, view->incident->device).text);
    explain_former_allocation(report, view, name, memory);
    if (memory->pointer.place == CUCHECK__NULL) explain_earlier_shortage(report, view);
    break;
  case NOT_ON_HOST:
    set_headline(report, view, "is given device memory for %s", name);
    CUCHECK__SAY(report, CAUSE, operand_on_device,
                 "%s must be host memory, but is on the device%s%s", name,
                 memory->recorded ? ", in " : "",
                 memory->recorded ? describe_allocation(view, memory).text : "");
    break;
  case NOT_ALIGNED:
    set_headline(report, view, "is given a misaligned %s", name);
    CUCHECK__SAY(report, CAUSE, misaligned_operand,
                 "%s must be aligned to %zu bytes, but is %s past such an address (%#zx)", name,
                 operand->alignment, cucheck__bytes(operand->address % operand->alignment).text,
                 (size_t)operand->address);
    break;
  default:
    break;
  }
}

void explain_overlap(cucheck_report *report, incident_view *view, overlap found) {
  const library_operand *output = found.output;
  const library_operand *other = found.other;
  if (output == other) {
    set_headline(report, view, "writes its results over one another");
    CUCHECK__SAY(report, CAUSE, operands_overlap,
                 "the members of the batch in %s start %llu elements apart, and so overlap",
                 output->name, (unsigned long long)(output->batch_step / output->element_size));
    return;
  }
  bool starts_later = output->address > other->address;
  size_t apart = starts_later ? output->address - other->address : other->address - output->address;
  set_headline(report, view, "writes %s over %s", output->name, other->name);
  if (apart)
    CUCHECK__SAY(report, CAUSE, operands_overlap,
                 "%s starts %s %s %s and shares elements with it, so the result is undefined",
                 output->name, cucheck__bytes(apart).text, starts_later ? "after" : "before",
                 other->name);
  else
    CUCHECK__SAY(report, CAUSE, operands_overlap,
                 "%s and %s are the same address, and this call cannot work in place", output->name,
                 other->name);
  CUCHECK__SAY(report, NEXT, separate_output, "give %s memory of its own", output->name);
}

void explain_library_finding(cucheck_report *report, incident_view *view) {
  const incident *posted = view->incident;
  bool is_blas = cucheck__starts_with(posted->library.function, "cublas");
  headline = (wording){""};
  begin_at(report, view, posted->stack, 0);
  cucheck__set_status(report, is_blas ? CUCHECK_CUBLAS : CUCHECK_CUFFT, posted->status);
  if (!*report->expression)
    cucheck__copy(report->expression, sizeof report->expression, name_function(view).text);
  report->device = posted->device;
  if (posted->status) report->state = CUCHECK_USABLE;
  if (is_blas)
    explain_blas_call(report, view);
  else
    explain_fft_call(report, view);
  set_headline(report, view, "is misused");
  if (posted->delivery.when != SHOW_AT_ONCE)
    CUCHECK__SAY(report, NOTE, perhaps_handled,
                 "the program may have handled this; it is shown because the program then failed");
}
