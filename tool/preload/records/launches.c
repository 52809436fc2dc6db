#include "tool/preload/records/launches.h"
#include "tool/preload/records/accused.h"

#include <stdlib.h>
#include <string.h>

enum { LAUNCHES_KEPT = 4096 };

static atomic_ullong launched;
static launch *latest[LAUNCHES_KEPT];
static size_t latest_count;

// A caller may pass the parameters packed in one buffer.
static void copy_packed_parameters(launch *into, void **extra) {
  const void *packed = NULL;
  size_t size = 0;
  for (; extra[0] != CU_LAUNCH_PARAM_END; extra += 2) {
    if (extra[0] == CU_LAUNCH_PARAM_BUFFER_POINTER) packed = extra[1];
    if (extra[0] == CU_LAUNCH_PARAM_BUFFER_SIZE && extra[1]) size = *(size_t *)extra[1];
  }
  size_t room = parameter_bytes(into->kernel);
  if (packed) memcpy(into->words, packed, size < room ? size : room);
}

static void copy_separate_parameters(launch *into, void **parameters) {
  const parameter_layout *layout = &into->kernel->layout;
  for (int i = 0; i < layout->count; i++)
    if (parameters[i])
      memcpy((char *)into->words + layout->offset[i], parameters[i], layout->size[i]);
}

static launch *new_launch(size_t bytes_of_parameters) {
  launch *fresh = calloc(1, sizeof *fresh + bytes_of_parameters);
  if (fresh) atomic_init(&fresh->holders, 1);
  return fresh;
}

launch *new_kernel_launch(const launch_request *request) {
  const kernel *described = describe_kernel(request->function);
  launch *fresh = new_launch(parameter_bytes(described));
  if (!fresh) return NULL;
  fresh->kernel = described;
  fresh->accused = inside_accused_call;
  memcpy(fresh->grid, request->grid, sizeof fresh->grid);
  memcpy(fresh->block, request->block, sizeof fresh->block);
  fresh->shared = request->shared;
  if (described && request->parameters)
    copy_separate_parameters(fresh, request->parameters);
  else if (request->extra)
    copy_packed_parameters(fresh, request->extra);
  return fresh;
}

launch *new_graph_launch(graph_contents *contents) {
  launch *fresh = new_launch(0);
  if (!fresh) {
    release_graph(contents);
    return NULL;
  }
  fresh->is_graph = true;
  fresh->graph = contents;
  return fresh;
}

launch *hold_launch(launch *held) {
  held->holders++;
  return held;
}

void release_launch(launch *held) {
  if (!held || --held->holders) return;
  release_graph(held->graph);
  free(held);
}

void release_graph(graph_contents *held) {
  if (!held || --held->holders) return;
  for (size_t i = 0; i < held->count; i++)
    release_launch(held->kernels[i].launch);
  free(held);
}

bool have_same_arguments(const launch *a, const launch *b) {
  return a->kernel == b->kernel && a->shared == b->shared &&
         !memcmp(a->grid, b->grid, sizeof a->grid) &&
         !memcmp(a->block, b->block, sizeof a->block) &&
         !memcmp(a->words, b->words, parameter_bytes(a->kernel));
}

void record_launch(launch *queued) {
  queued->number = ++launched;
  // Thousands of versions of a large graph would take too much memory.
  if (queued->is_graph) return;
  lock_records();
  launch **slot = &latest[latest_count++ % LAUNCHES_KEPT];
  launch *oldest = *slot;
  *slot = hold_launch(queued);
  unlock_records();
  release_launch(oldest);
}

uint64_t launch_count(void) { return launched; }

void visit_latest_launches(launch_visitor *visit, void *data) {
  lock_records();
  for (size_t age = 1; age <= latest_count && age <= LAUNCHES_KEPT; age++)
    visit(latest[(latest_count - age) % LAUNCHES_KEPT], data);
  unlock_records();
}
