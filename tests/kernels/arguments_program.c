// Gives the kernels bad arguments. Each call prints a line: its name, what it reported, and its status.
// The first argument, "plain" or "tuned", chooses the update. With a second, only calls that need no GPU are made.
#include "cucheck.h"
#include "kernels/conjugate_multiply.h"
#include "kernels/update_points.h"

#include <stdio.h>
#include <string.h>

static __typeof__(&update_points) update;

static void print_report(const cucheck_report *report, const char *text, void *user) {
  (void)text;
  (void)user;
  printf(" %s", report->expression);
  for (int i = 0; i < report->finding_count; i++) printf(" %s", report->findings[i].id);
}

#define TRY(name, call) (printf(name ":"), printf(" -> %d\n", call))

static void try_sizes(void) {
  TRY("no elements", conjugate_multiply(NULL, NULL, NULL, 0, NULL));
  TRY("no x", update(NULL, NULL, 0, SIZE_MAX, SIZE_MAX, 1, NULL));
  TRY("no y", update(NULL, NULL, 3, 0, 3, 1, NULL));
  TRY("no z", update(NULL, NULL, 3, 3, 0, 1, NULL));
  // Each of these sizes wraps to 0 bytes, which any pointer holds.
  TRY("count wraps", conjugate_multiply(NULL, NULL, NULL, (size_t)1 << 61, NULL));
  TRY("plane wraps", update(NULL, NULL, (size_t)1 << 32, (size_t)1 << 32, 1, 1, NULL));
  TRY("bytes wrap", update(NULL, NULL, 1 << 20, 1 << 20, 1 << 20, 1, NULL));
}

static void try_pointers(void) {
  enum { N = 64, BYTES = 3 * N * sizeof(float4) };
  static float4 host[N];
  char *memory;
  int reaches_host;
  CHECK(cudaMalloc((void **)&memory, BYTES));
  CHECK(cudaDeviceGetAttribute(&reaches_host, cudaDevAttrPageableMemoryAccess, 0));
  printf("reaches host: %d\n", reaches_host);

  cuFloatComplex *out = (void *)memory;
  cuFloatComplex *a = out + N;
  cuFloatComplex *b = a + N;
  void *odd = memory + BYTES / 2 + 4;
  void *last = memory + BYTES - sizeof(float4);
  TRY("null out", conjugate_multiply(NULL, a, b, N, NULL));
  TRY("null a", conjugate_multiply(out, NULL, b, N, NULL));
  TRY("host b", conjugate_multiply(out, a, (void *)host, N, NULL));
  TRY("short b", conjugate_multiply(out, a, last, 3, NULL));
  TRY("odd out", conjugate_multiply(odd, a, b, N, NULL));
  TRY("odd a", conjugate_multiply(out, odd, b, N, NULL));
  TRY("odd b", conjugate_multiply(out, a, odd, N, NULL));
  TRY("out ends in a", conjugate_multiply(out + 1, a, b, N, NULL));
  TRY("out starts in b", conjugate_multiply(b + N - 1, a, b, N, NULL));
  TRY("adjacent volumes", conjugate_multiply(out, a, b, N, NULL));
  TRY("inputs overlap", conjugate_multiply(out, a, a + 1, N, NULL));

  float4 *next = (void *)memory;
  float4 *current = next + N;
  TRY("null next", update(NULL, current, 4, 4, 4, 1, NULL));
  TRY("host current", update(next, host, 4, 4, 4, 1, NULL));
  TRY("short current", update(next, last, 2, 1, 1, 1, NULL));
  TRY("odd next", update(odd, next, 4, 4, 4, 1, NULL));
  TRY("odd current", update(next, odd, 4, 4, 4, 1, NULL));
  TRY("same field", update(next, next, 4, 4, 4, 1, NULL));
  TRY("fields overlap", update(next + 1, current, 4, 4, 4, 1, NULL));
  TRY("adjacent fields", update(next, current, 4, 4, 4, 1, NULL));
  SYNC_CHECK();

  // Each has more blocks of 8 along one axis than a grid may have.
  enum { LONG_SIDE = 65536 * 8 };
  float4 *long_fields;
  CHECK(cudaMalloc((void **)&long_fields, sizeof(float4) * 2 * LONG_SIDE));
  TRY("long y", update(long_fields, long_fields + LONG_SIDE, 1, LONG_SIDE, 1, 1, NULL));
  TRY("long z", update(long_fields, long_fields + LONG_SIDE, 1, 1, LONG_SIDE, 1, NULL));
  SYNC_CHECK();

  cudaStream_t stream;
  cudaGraph_t graph;
  size_t nodes;
  CHECK(cudaStreamCreate(&stream));
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  TRY("captured null", conjugate_multiply(out, a, NULL, N, stream));
  TRY("captured overlap", update(next, next, 4, 4, 4, 1, stream));
  CHECK(cudaMallocAsync((void **)&current, sizeof host, stream));
  TRY("memory of the graph", update(next, current, 4, 4, 4, 1, stream));
  CHECK(cudaFreeAsync(current, stream));
  CHECK(cudaStreamEndCapture(stream, &graph));
  CHECK(cudaGraphGetNodes(graph, NULL, &nodes));
  printf("nodes: %zu\n", nodes);
}

int main(int argc, char **argv) {
  if (argc < 2) return 2;
  update = strcmp(argv[1], "plain") == 0 ? update_points_plain : update_points;
  cucheck_set_handler(print_report, NULL);
  if (argc > 2)
    try_sizes();
  else
    try_pointers();
}
