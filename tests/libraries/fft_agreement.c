// Holds the rules against the real cuFFT, over seeded random plans: they must refuse what it
// refuses, and give each operand the span that it really touches. Disagreements go to stderr.
//
// usage: fft_agreement SEED PLANS
#include "tests/libraries/reach.h"
#include "tool/diagnose/fft_rules.h"

#include <cufftXt.h>
#include <stdio.h>
#include <stdlib.h>

static int disagreements, refused, measured;

typedef struct {
  fft_plan plan;
  cufftHandle handle;
  fft_exec exec;
} random_transform;

static void print_side(const fft_side *side) {
  if (side->embedded) fprintf(stderr, " {%lld, %lld, %lld}", side->embed[0], side->embed[1], side->embed[2]);
  fprintf(stderr, " stride %lld distance %lld;", side->stride, side->distance);
}

static void disagree(const fft_plan *plan, const char *what, int detail) {
  fprintf(stderr, "%s %d: type %#x, rank %d, n {%lld, %lld, %lld}, batch %lld;", what, detail, (unsigned)plan->type,
          plan->rank, plan->size[0], plan->size[1], plan->size[2], plan->batch);
  print_side(&plan->input);
  print_side(&plan->output);
  fprintf(stderr, "\n");
  disagreements++;
}

static int usually(int plausible, int wild) { return pick(0, 29) ? plausible : wild; }

static void pick_side(const fft_plan *plan, fft_side *side, bool embedded) {
  side->embedded = usually(embedded, !embedded);
  side->stride = usually(pick(1, 2), pick(-1, 0));
  long long elements = side->stride > 0 ? side->stride : 1;
  for (int i = 0; i < MOST_FFT_RANK && i < plan->rank; i++) {
    side->embed[i] = length_of_dimension(plan, side, i) + pick(0, 1);
    elements *= llabs(side->embed[i]) + 1;
  }
  side->distance = usually((int)elements, pick(-1, 0));
}

static fft_plan pick_plan(void) {
  static const int types[] = {CUFFT_C2C, CUFFT_R2C, CUFFT_C2R, CUFFT_Z2Z, CUFFT_D2Z, CUFFT_Z2D};
  const fft_type *type = find_fft_type(types[pick(0, 5)]);
  fft_plan plan = {.type = type->type,
                   .rank = usually(pick(1, 3), 4 * pick(0, 1)),
                   .batch = usually(pick(1, 3), pick(-1, 0)),
                   .input.type = type->input,
                   .output.type = type->output};
  for (int i = 0; i < MOST_FFT_RANK && i < plan.rank; i++) plan.size[i] = usually(pick(2, 6), i ? 2 : pick(-1, 0));
  bool embedded = pick(0, 2);
  pick_side(&plan, &plan.input, embedded);
  pick_side(&plan, &plan.output, embedded);
  return plan;
}

static int make_plan(random_transform *transform) {
  fft_plan *plan = &transform->plan;
  fft_side *input = &plan->input;
  fft_side *output = &plan->output;
  cufftCreate(&transform->handle);
  return (int)cufftMakePlanMany64(transform->handle, plan->rank, plan->size, input->embedded ? input->embed : NULL,
                                  input->stride, input->distance, output->embedded ? output->embed : NULL,
                                  output->stride, output->distance, (cufftType)plan->type, plan->batch,
                                  &plan->work_size);
}

static int execute(const random_transform *transform) {
  const fft_exec *exec = &transform->exec;
  return (int)cufftXtExec(transform->handle, (void *)exec->input, (void *)exec->output, exec->direction);
}

static void run_transform(const void *transform) { execute(transform); }

static void measure(random_transform *transform) {
  operand_list operands;
  bool in_place = !transform->plan.input.embedded && pick(0, 1);
  int direction = required_direction(&transform->plan);
  transform->exec = (fft_exec){find_fft_function("cufftXtExec"), &transform->plan, (uintptr_t)buffers[0],
                               (uintptr_t)buffers[!in_place], direction ? direction : CUFFT_FORWARD};
  list_fft_operands(&transform->exec, &operands);
  for (int i = 0; i < operands.count; i++) {
    experiment subject = {run_transform, transform, operands.all[i].alignment / 2};
    if (!touches_last_element(&subject, &operands.all[i]))
      disagree(&transform->plan, "stops short of the end of operand", i);
    if (touches_beyond(&subject, &operands.all[i])) disagree(&transform->plan, "goes past the end of operand", i);
    measured++;
  }
  transform->exec.direction = pick(-2, 2);
  if (!execute(transform) != !find_broken_exec_rule(&transform->exec, (handle_facts){LIVE_HANDLE, 0}, 0))
    disagree(&transform->plan, "differs on the direction", transform->exec.direction);
  cudaDeviceSynchronize();
}

int main(int count, char **words) {
  if (count != 3) return 2;
  seed = strtoull(words[1], NULL, 10);
  allocate_buffers();
  for (long plans = strtol(words[2], NULL, 10); plans > 0; plans--) {
    random_transform transform = {.plan = pick_plan()};
    plan_refusal refusal = find_plan_refusal(&transform.plan);
    int status = make_plan(&transform);
    refused += status != 0;
    if (status && !refusal.rule) disagree(&transform.plan, "fails with", status);
    if (!status && refusal.rule) disagree(&transform.plan, "accepts despite rule", refusal.rule);
    if (!status && !refusal.rule) measure(&transform);
    cufftDestroy(transform.handle);
  }
  printf("%d plans refused, %d operands measured\n", refused, measured);
  return disagreements != 0;
}
