// A misuse of cuFFT, in the terms of its manual.
#include "tool/diagnose/fft_rules.h"
#include "tool/diagnose/library_findings.h"

#include <cufft.h>

static int known_rank(const fft_plan *plan) {
  return plan->rank < MOST_FFT_RANK ? plan->rank : MOST_FFT_RANK;
}

// As in "30 x 50".
static cucheck__phrase join_dimensions(const fft_plan *plan, const long long *dimensions) {
  cucheck__phrase phrase = {""};
  for (int i = 0; i < known_rank(plan); i++)
    CUCHECK__APPEND(phrase.text, "%s%lld", i ? " x " : "", dimensions[i]);
  return phrase;
}

// The letter that starts the names of a side's parameters, as in istride and ostride.
static char letter_of(const fft_plan *plan, const fft_side *side) {
  return side == &plan->input ? 'i' : 'o';
}

static void note_plan(cucheck_report *report, incident_view *view) {
  const library_finding *facts = &view->incident->library;
  const fft_plan *plan = &facts->plan;
  const fft_type *type = type_of_plan(plan);
  wording kind = {""};
  if (type)
    CUCHECK__APPEND(kind.text, "%s", type->name);
  else
    CUCHECK__APPEND(kind.text, "%s to %s", data_type_name(plan->input.type),
                    data_type_name(plan->output.type));
  CUCHECK__SAY(report, NOTE, plan, "the plan was made at %s: %s, size %s, batch %lld",
               describe_calls(view, facts->created_at).text, kind.text,
               join_dimensions(plan, plan->size).text, plan->batch);
}

static cucheck__words name_size(const fft_function *function, int dimension) {
  cucheck__words words = {""};
  if (function->parameters[1] == SIZE)
    CUCHECK__APPEND(words.text, "n%c", "xyz"[dimension]);
  else
    CUCHECK__APPEND(words.text, "n[%d]", dimension);
  return words;
}

static void explain_refused_plan(cucheck_report *report, const fft_function *function,
                                 const fft_plan *plan, plan_refusal refusal) {
  char side = letter_of(plan, refusal.side);
  cucheck__words name = {""};
  switch (refusal.rule) {
  case FFT_ACCEPTED:
    return;
  case BAD_RANK:
    CUCHECK__SAY(report, CAUSE, refused_parameter, "rank = %lld, but it must be 1, 2 or 3",
                 refusal.value);
    return;
  case BAD_TYPE:
    CUCHECK__SAY(report, CAUSE, refused_parameter,
                 "type = %lld, but it must be a cufftType, such as CUFFT_C2C", refusal.value);
    return;
  case ONE_EMBED:
    CUCHECK__SAY(report, CAUSE, refused_parameter,
                 "%cnembed is NULL, but inembed and onembed must be given together or not at all",
                 side);
    return;
  case BAD_SIZE:
    name = name_size(function, refusal.dimension);
    break;
  case BAD_BATCH:
    CUCHECK__APPEND(name.text, "batch");
    break;
  case BAD_STRIDE:
    CUCHECK__APPEND(name.text, "%cstride", side);
    break;
  case BAD_DISTANCE:
    CUCHECK__APPEND(name.text, "%cdist", side);
    break;
  case BAD_EMBED:
    CUCHECK__APPEND(name.text, "%cnembed[%d]", side, refusal.dimension);
    break;
  }
  CUCHECK__SAY(report, CAUSE, refused_parameter, "%s = %lld, but it must be at least %lld",
               name.text, refusal.value, refusal.minimum);
}

static void explain_bad_handle(cucheck_report *report, incident_view *view) {
  const library_finding *facts = &view->incident->library;
  wording created = describe_calls(view, facts->created_at);
  if (facts->handle.state == DESTROYED_HANDLE)
    CUCHECK__SAY(report, CAUSE, no_plan, "the plan was destroyed at %s; it was made at %s",
                 describe_calls(view, facts->destroyed_at).text, created.text);
  else if (facts->handle.state == EMPTY_HANDLE)
    CUCHECK__SAY(report, CAUSE, no_plan,
                 "the handle comes from cufftCreate at %s, and no cufftMakePlan call has succeeded "
                 "on it",
                 created.text);
  else if (facts->handle.state == LIVE_HANDLE)
    CUCHECK__SAY(report, CAUSE, no_plan, "a handle takes one plan, and this one's was made at %s",
                 created.text);
  else
    CUCHECK__SAY(report, CAUSE, no_plan,
                 "plan = %d, and no call of cufftCreate or cufftPlan has given out that handle",
                 (int)facts->arguments[0]);
}

static void explain_wrong_type(cucheck_report *report, incident_view *view, const fft_exec *exec) {
  const fft_type *planned = type_of_plan(exec->plan);
  const char *called = find_fft_type(exec->function->type)->name;
  set_headline(report, view, "is given a %s plan", planned->name);
  CUCHECK__SAY(report, CAUSE, wrong_exec,
               "the plan is for %s and the call for %s, so the data is not what the plan expects",
               planned->name, called);
  CUCHECK__SAY(report, NEXT, matching_exec, "call %s, or make the plan with %s", planned->exec,
               called);
}

static const char *name_directions(const fft_plan *plan) {
  if (!required_direction(plan)) return "CUFFT_FORWARD (-1) or CUFFT_INVERSE (1)";
  return required_direction(plan) < 0 ? "CUFFT_FORWARD (-1) for real input"
                                      : "CUFFT_INVERSE (1) for real output";
}

static void explain_exec_rule(cucheck_report *report, incident_view *view, const fft_exec *exec,
                              exec_rule broken) {
  const fft_plan *plan = exec->plan;
  switch (broken) {
  case WRONG_TYPE:
    explain_wrong_type(report, view, exec);
    break;
  case OTHER_DEVICE:
    set_headline(report, view, "is given another device's plan");
    CUCHECK__SAY(report, CAUSE, handle_device,
                 "the plan was made on device %d, but device %d is current",
                 view->incident->library.handle.device, view->incident->device);
    break;
  case BAD_DIRECTION:
    CUCHECK__SAY(report, CAUSE, refused_parameter, "direction = %d, but it must be %s",
                 exec->direction, name_directions(plan));
    break;
  case CROWDED_OUTPUT:
    set_headline(report, view, "writes its results over one another");
    explain_refused_plan(report, exec->function, plan, find_crowded_output(plan));
    break;
  default:
    CUCHECK__SAY(report, CAUSE, no_work_area, "the plan needs a work area of %s, and has none",
                 cucheck__bytes(plan->work_size).text);
    CUCHECK__SAY(report, NEXT, set_work_area,
                 "with automatic allocation off, allocate that and pass it to cufftSetWorkArea");
  }
}

// As in "2 signals of 30 x 26 complex values".
static wording list_side_arguments(const fft_plan *plan, const fft_side *side) {
  long long lengths[MOST_FFT_RANK] = {0};
  char letter = letter_of(plan, side);
  wording words = {""};
  for (int i = 0; i < known_rank(plan); i++)
    lengths[i] = length_of_dimension(plan, side, i);
  CUCHECK__APPEND(words.text, "%lld signal%s of %s %s values", plan->batch,
                  cucheck__plural((unsigned long long)plan->batch),
                  join_dimensions(plan, lengths).text, is_real_data(side) ? "real" : "complex");
  if (!side->embedded) return words;
  if (plan->rank > 1)
    CUCHECK__APPEND(words.text, ", %cnembed = %s", letter, join_dimensions(plan, side->embed).text);
  CUCHECK__APPEND(words.text, ", %cstride = %lld and %cdist = %lld", letter, side->stride, letter,
                  side->distance);
  return words;
}

// The bytes that one side would need out of place, under another plan.
static uint64_t bytes_under(fft_plan plan, bool of_output) {
  operand_list operands;
  list_fft_operands(&(fft_exec){.plan = &plan, .input = 1, .output = 2}, &operands);
  return operand_bytes(&operands.all[of_output]);
}

static bool fits_without_padding(const fft_exec *exec, uint64_t room) {
  const fft_plan *plan = exec->plan;
  return is_real_transform(plan) && exec->input == exec->output && !plan->input.embedded &&
         bytes_under(*plan, is_real_data(&plan->output)) <= room;
}

// Whether the room would be exact if the size were that of the whole batch.
static bool fits_divided_size(fft_plan plan, bool of_output, uint64_t room) {
  if (plan.rank != 1 || plan.input.embedded || plan.size[0] % plan.batch) return false;
  plan.size[0] /= plan.batch;
  return bytes_under(plan, of_output) == room;
}

static void advise_on_overrun(cucheck_report *report, const fft_exec *exec,
                              const library_operand *operand, uint64_t room) {
  const fft_plan *plan = exec->plan;
  long long last_size = plan->size[plan->rank - 1];
  if (fits_without_padding(exec, room))
    CUCHECK__SAY(report, NEXT, pad_real_data,
                 "in place, pad each row of %lld real values to %lld, which is 2 * (%lld / 2 + 1)",
                 last_size, 2 * (last_size / 2 + 1), last_size);
  else if (fits_divided_size(*plan, operand->written, room))
    CUCHECK__SAY(report, NEXT, length_of_one_signal,
                 "the size is that of one signal, not of the batch; %lld would fit",
                 last_size / plan->batch);
  else
    suggest_element_size(report, operand, room);
}

static void explain_data(cucheck_report *report, incident_view *view, const fft_exec *exec) {
  const library_finding *facts = &view->incident->library;
  operand_list operands;
  bool explained = false;
  list_fft_operands(exec, &operands);
  for (int i = 0; i < operands.count; i++) {
    const fft_side *side = side_of_operand(exec->plan, &operands.all[i]);
    if (!facts->problems[i]) continue;
    explained = true;
    explain_operand_problem(report, view, &operands.all[i], i,
                            side ? list_side_arguments(exec->plan, side).text : "");
    if (side && facts->problems[i] == PAST_THE_END)
      advise_on_overrun(report, exec, &operands.all[i], room_for(&facts->memory[i]));
  }
  overlap found = find_overlap(&operands);
  if (!explained && found.output) explain_overlap(report, view, found);
}

void explain_fft_call(cucheck_report *report, incident_view *view) {
  const library_finding *facts = &view->incident->library;
  const fft_function *function = find_fft_function(facts->function);
  if (!function) return;
  if (view->incident->status == CUFFT_INVALID_PLAN) {
    explain_bad_handle(report, view);
    return;
  }
  if (makes_plan(function)) {
    explain_refused_plan(report, function, &facts->plan, find_plan_refusal(&facts->plan));
    return;
  }
  fft_exec exec = read_fft_exec(function, facts->arguments, &facts->plan);
  exec_rule broken = find_broken_exec_rule(&exec, facts->handle, view->incident->device);
  if (broken)
    explain_exec_rule(report, view, &exec, broken);
  else
    explain_data(report, view, &exec);
  note_plan(report, view);
}
