// Holds the kernels against a double-precision reference, and prints each case that differs.
// The argument chooses the cases: "sizes", "huge", or "tight", which has no borders to hide a stray read from a
// checker.
#include "buffer.h"
#include "cucheck.h"
#include "kernels/conjugate_multiply.h"
#include "kernels/update_points.h"
#include <complex.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double TOLERANCE = 2e-6; // for values within [-1, 1]
static size_t borders = 1024;
static int failures;
static cudaStream_t stream;
static enum { DIRECT, CAPTURED } launches;

// With borders, the address is aligned for one element and no more.
static test_buffer elements(size_t count, size_t floats_each) {
  if (count > 1 << 30) return make_huge_buffer(count * floats_each);
  return make_buffer(count * floats_each, borders ? borders + floats_each : 0);
}

static void begin(void) {
  if (launches == CAPTURED) CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
}

static void end(void) {
  if (launches != CAPTURED) return;
  cudaGraph_t graph;
  cudaGraphExec_t ready;
  size_t nodes;
  CHECK(cudaStreamEndCapture(stream, &graph));
  CHECK(cudaGraphGetNodes(graph, NULL, &nodes));
  CUCHECK_ASSERT(nodes == 1);
  CHECK(cudaGraphInstantiateWithFlags(&ready, graph, 0));
  CHECK(cudaGraphLaunch(ready, stream));
  CHECK(cudaGraphExecDestroy(ready));
  CHECK(cudaGraphDestroy(graph));
}

static size_t changes_in(test_buffer *input) {
  int written = fetch(input);
  return written || memcmp(input->before, input->after, (input->count - input->first) * sizeof(float)) != 0;
}

static double complex element(const float *floats, size_t i) { return floats[2 * i] + I * floats[2 * i + 1]; }

// `sharing` names the buffer of out, a and b in turn: "001" is out == a.
static void multiply(size_t count, const char *sharing) {
  test_buffer all[3];
  int used = (sharing[1] > sharing[2] ? sharing[1] : sharing[2]) - '0' + 1;
  for (int i = 0; i < used; i++) all[i] = elements(count, 2);
  test_buffer *out = all;
  test_buffer *a = &all[sharing[1] - '0'];
  test_buffer *b = &all[sharing[2] - '0'];
  begin();
  CHECK(conjugate_multiply((void *)out->device, (void *)a->device, (void *)b->device, count, stream));
  end();
  size_t wrong = (size_t)fetch(out);
  for (size_t i = 0; i < count - out->first / 2; i++)
    wrong += !(cabs(element(out->after, i) - conj(element(a->before, i)) * element(b->before, i)) <= TOLERANCE);
  for (int i = 1; i < used; i++) wrong += changes_in(&all[i]);
  for (int i = 0; i < used; i++) free_buffer(&all[i]);
  if (!wrong) return;
  printf("conjugate_multiply of %zu, sharing %s: %zu wrong\n", count, sharing, wrong);
  failures++;
}

static bool is_inner(size_t at, size_t side) { return at > 0 && at < side - 1; }

static size_t wrong_points(const test_buffer *next, const test_buffer *current, size_t nx, size_t ny, size_t nz,
                           float rate) {
  ptrdiff_t row = (ptrdiff_t)(4 * nx);
  ptrdiff_t plane = row * (ptrdiff_t)ny;
  size_t wrong = 0;
  // The first real plane of a huge field has no real plane below it.
  for (size_t i = next->first ? next->first + (size_t)plane : 0; i < next->count; i++) {
    size_t point = i / 4;
    const float *old = &current->before[i - next->first];
    double got = next->after[i - next->first];
    if (is_inner(point % nx, nx) && is_inner(point / nx % ny, ny) && is_inner(point / nx / ny, nz)) {
      double around = (double)old[-4] + old[4] + old[-row] + old[row] + old[-plane] + old[plane];
      wrong += !(fabs(got - (*old + rate * (around - 6.0 * *old))) <= TOLERANCE);
    } else {
      wrong += got != *old;
    }
  }
  return wrong;
}

static void update(size_t nx, size_t ny, size_t nz) {
  static const struct {
    const char *name;
    __typeof__(&update_points) call;
  } updates[] = {{"update_points_plain", update_points_plain}, {"update_points", update_points}};
  float rate = 0.01F + 0.15F * (float)rand() / (float)RAND_MAX;
  test_buffer next = elements(nx * ny * nz, 4);
  test_buffer current = elements(nx * ny * nz, 4);
  for (size_t i = 0; i < sizeof updates / sizeof *updates; i++) {
    restore(&next);
    begin();
    CHECK(updates[i].call((void *)next.device, (void *)current.device, nx, ny, nz, rate, stream));
    end();
    size_t wrong = (size_t)fetch(&next) + changes_in(&current);
    wrong += wrong_points(&next, &current, nx, ny, nz, rate);
    if (!wrong) continue;
    printf("%s of %zux%zux%zu: %zu wrong\n", updates[i].name, nx, ny, nz, wrong);
    failures++;
  }
  free_buffer(&next);
  free_buffer(&current);
}

static void small_sizes(void) {
  static const size_t counts[] = {1, 2, 255, 256, 257, 10007};
  static const size_t shapes[][3] = {{1, 1, 1},  {2, 2, 2},   {3, 3, 3},   {1, 7, 9},   {7, 1, 9},    {7, 9, 1},
                                     {2, 5, 6},  {5, 2, 7},   {5, 7, 2},   {16, 16, 8}, {37, 13, 11}, {257, 3, 5},
                                     {63, 5, 9}, {64, 8, 16}, {65, 9, 17}, {67, 1, 1}};
  for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) multiply(counts[i], "012");
  for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) update(shapes[i][0], shapes[i][1], shapes[i][2]);
}

static void all_sizes(void) {
  small_sizes();
  for (const char *sharing = "012001010011000"; *sharing; sharing += 3)
    multiply(100003, (char[]){sharing[0], sharing[1], sharing[2], 0});
  for (int i = 0; i < 30; i++) update((size_t)rand() % 130 + 1, (size_t)rand() % 40 + 1, (size_t)rand() % 20 + 1);
  update(503, 499, 35); // planes large enough for long columns
  update(70001, 3, 3);
  // These need more blocks of 8 than grid.y or grid.z can count.
  update(3, 65535 * 8 + 11, 3);
  update(3, 3, 65535 * 8 + 11);
  launches = CAPTURED;
  multiply(10007, "001");
  update(37, 13, 11);
}

int main(int argc, char **argv) {
  if (argc != 2) return 2;
  CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  if (strcmp(argv[1], "huge") == 0) {
    // The real tail has element 2^32 in it.
    multiply(((size_t)1 << 32) + 100003, "012");
    update(67, 61, ((size_t)1 << 32) / 67 / 61 + 50);
    update(67, 61, INT32_MAX / 67 / 61); // the most that 32-bit indices serve
  } else if (strcmp(argv[1], "tight") == 0) {
    borders = 0;
    small_sizes();
  } else {
    all_sizes();
  }
  return failures != 0;
}
