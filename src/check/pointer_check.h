// CUCHECK_POINTER: whether the current device can reach a range.
#pragma once
#include "src/check/fail.h"

// Memory that a graph allocates has an address from its capture on, but pointer queries know it
// only while the graph runs. The driver does know it when a node is added, so ask that way.
CUCHECK__COLD int cucheck__belongs_to_graph(uintptr_t address) {
  int(CUDARTAPI * create)(void **, unsigned);
  int(CUDARTAPI * add_fill)(void **, void *, void *, size_t, struct cudaMemsetParams *, void *);
  int(CUDARTAPI * destroy)(void *);
  cucheck__find_in_driver("cuGraphCreate", &create);
  cucheck__find_in_driver("cuGraphAddMemsetNode", &add_fill);
  cucheck__find_in_driver("cuGraphDestroy", &destroy);

  void *graph = NULL;
  void *node = NULL;
  struct cudaMemsetParams one_byte = {(void *)address, 0, 0, 1, 1, 1};
  if (!create || !add_fill || !destroy || create(&graph, 0)) return 0;
  int is_known = !add_fill(&node, graph, NULL, 0, &one_byte, cucheck__current_context());
  destroy(graph);
  return is_known;
}

CUCHECK__COLD int cucheck__holds_range(const cucheck__pointer *pointer, size_t bytes) {
  enum { SMALLEST_PAGE = 4096 };
  if (pointer->place != CUCHECK__REACHABLE) return 0;
  if (!pointer->size) return 1; // the driver would not say
  uintptr_t end = pointer->base + pointer->size;
  int fits = bytes <= end - pointer->address;
  if (!pointer->in_pieces) return fits;

  // Another piece may follow a page's end, and a piece may be missing. The last byte decides.
  uintptr_t last = pointer->address + bytes - 1;
  if (!fits && (end % SMALLEST_PAGE || last < pointer->address)) return 0;
  return cucheck__locate(cucheck__get_pointer_query(), last).place == CUCHECK__REACHABLE;
}

// For memory that is in no allocation.
CUCHECK__COLD int cucheck__is_reachable_anyway(const cucheck__pointer *pointer, int device) {
  cucheck__place place = pointer->place;
  int may_be_host = place == CUCHECK__HOST || place == CUCHECK__HOST_OR_FREED;
  int may_be_unmapped = place == CUCHECK__NOWHERE || place == CUCHECK__HOST_OR_FREED;
  return (may_be_host && cucheck__reaches_host_memory(device)) ||
         (may_be_unmapped && cucheck__belongs_to_graph(pointer->address));
}

// A thread without a context reaches nothing, so this gives it one and looks again.
CUCHECK__COLD int cucheck__judge_pointer(const cucheck__check *check, uintptr_t address,
                                         size_t bytes) {
  int last_error = (int)cudaPeekAtLastError();
  int health = cucheck__probe_health();
  if (health) return cucheck__fail(check, CUCHECK_CUDA, health, CUCHECK__WAIT_BEFORE);

  int device = cucheck__current_device();
  cucheck__pointer pointer = cucheck__locate(cucheck__get_pointer_query(), address);
  if (cucheck__holds_range(&pointer, bytes) || cucheck__is_reachable_anyway(&pointer, device))
    return cudaSuccess;

  cucheck_report report;
  cucheck__begin_failure(&report, check, CUCHECK_CUDA, cudaErrorInvalidValue);
  report.message = "the device cannot reach this memory";
  cucheck__words name = cucheck__argument_text(check->site.text, 0, 2);
  cucheck__explain_range(&report, *name.text ? name.text : "the pointer", &pointer, bytes, device);
  return cucheck__finish_failure(&report, check, CUCHECK__OWN_CHECK, last_error);
}

CUCHECK__EXPORT cudaError_t cucheck__check_pointer(cucheck__site site, cucheck__mode mode,
                                                   const volatile void *address, size_t bytes) {
  if (!bytes) return cudaSuccess;
  cucheck__pointer pointer = cucheck__locate(cucheck__get_pointer_query(), (uintptr_t)address);
  if (pointer.size && cucheck__holds_range(&pointer, bytes)) return cudaSuccess;
  cucheck__check check = cucheck__plain(site);
  check.mode = mode;
  return (cudaError_t)cucheck__judge_pointer(&check, (uintptr_t)address, bytes);
}
