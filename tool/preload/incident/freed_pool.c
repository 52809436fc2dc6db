#include "tool/preload/incident/freed_pool.h"
#include "tool/preload/incident/incidents.h"
#include "tool/preload/incident/launch_facts.h"
#include "tool/preload/records/addresses.h"

static atomic_bool streams_are_gated;

void note_stream_gate(void) { streams_are_gated = true; }

// An event can order a free only after work that was queued before it. So a later launch in another
// stream is wrong too, unless the free may be held back by something that has yet to be queued.
static bool may_precede_free(const launch *later, const free_facts *how) {
  bool same_stream = later->stream == how->stream && (how->stream != CU_STREAM_PER_THREAD ||
                                                      pthread_equal(how->thread, pthread_self()));
  return how->stream && !same_stream && streams_are_gated;
}

// A pool packs its allocations, so the end of one is often the start of a freed one.
static bool may_be_end_pointer(CUdeviceptr address) {
  allocation before;
  return find_allocation(address - 1, &before);
}

static bool is_freed_pool_pointer(const launch *given, CUdeviceptr address, allocation *freed) {
  return is_freed_pool_memory(address, freed) && !may_be_end_pointer(address) &&
         !may_precede_free(given, &freed->free);
}

static void report_argument(const launch *queued, const launch *receiver, int parameter,
                            const allocation *freed, CUdeviceptr address) {
  incident *found = begin_memory_finding(FREED_POOL_ARGUMENT, queued->stack);
  if (!found) return;
  found->memory.parameter = parameter;
  found->memory.allocation = export_allocation(found, freed, address);
  launch_facts *facts = export_launch(found, receiver, launch_count() + 1);
  if (facts && receiver != queued) facts->kind = GRAPH_KERNEL;
  post(found);
}

// `receiver` is the launch that is queued, or a kernel in its graph. A struct may hold a stale
// pointer that is never used, and so may a library's own arguments.
static bool check_kernel(const launch *queued, const launch *receiver) {
  if (!receiver || !receiver->kernel) return false;
  const parameter_layout *layout = &receiver->kernel->layout;
  for (int i = 0; i < layout->count; i++) {
    allocation freed;
    if (!may_be_pointer(layout, i)) continue;
    CUdeviceptr address = receiver->words[layout->offset[i] / sizeof(CUdeviceptr)];
    if (!is_freed_pool_pointer(queued, address, &freed)) continue;
    if (made_by_library(receiver->stack)) return false;
    report_argument(queued, receiver, i, &freed, address);
    return true;
  }
  return false;
}

bool check_pool_arguments(const launch *about_to_run) {
  const graph_contents *graph = about_to_run->graph;
  if (!any_pool_memory_is_freed()) return false;
  for (size_t i = 0; graph && i < graph->count; i++)
    if (!graph->kernels[i].disabled && check_kernel(about_to_run, graph->kernels[i].launch))
      return true;
  return check_kernel(about_to_run, about_to_run);
}
