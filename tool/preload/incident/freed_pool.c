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

static void report_argument(const launch *given, int parameter, const allocation *freed,
                            CUdeviceptr address) {
  incident *found = begin_mistake(MEMORY_FINDING, CUDA_SUCCESS, given->stack);
  if (!found) return;
  found->memory.kind = FREED_POOL_ARGUMENT;
  found->memory.parameter = parameter;
  found->memory.allocation = export_allocation(found, freed, address);
  export_launch(found, given, launch_count() + 1);
  post(found);
}

// A struct may hold a stale pointer that is never used, and so may a library's own arguments.
bool check_pool_arguments(const launch *about_to_run) {
  if (!any_pool_memory_is_freed() || !about_to_run->kernel) return false;
  const parameter_layout *layout = &about_to_run->kernel->layout;
  for (int i = 0; i < layout->count; i++) {
    allocation freed;
    if (!may_be_pointer(layout, i)) continue;
    CUdeviceptr address = about_to_run->words[layout->offset[i] / sizeof(CUdeviceptr)];
    if (!is_freed_pool_pointer(about_to_run, address, &freed)) continue;
    if (made_by_library(about_to_run->stack)) return false;
    report_argument(about_to_run, i, &freed, address);
    return true;
  }
  return false;
}
