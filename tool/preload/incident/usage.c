#include "tool/preload/incident/usage.h"
#include "tool/preload/guard/guards.h"
#include "tool/preload/records/allocations.h"
#include "tool/preload/records/holdings.h"

#include <stdlib.h>
#include <unistd.h>

// More than there can be call stacks.
enum { SITES = 1 << 16 };

typedef struct {
  size_t bytes, count;
} site_total;

typedef struct {
  bool on_host;    // Pinned memory counts.
  bool on_devices; // Device memory counts,
  CUdevice device; // but only this device's, unless it is -1.
} selection;

static atomic_size_t used_before[GUARDED_DEVICES];
static site_total leaked[SITES];
static atomic_int allocating_process; // A forked child has its parent's records, but no memory.

void note_first_use(CUdevice device) {
  size_t free_bytes = 0;
  size_t total = 0;
  atomic_size_t *used = &used_before[(unsigned)device % GUARDED_DEVICES];
  if (*used) return;
  allocating_process = getpid();
  REAL(cuMemGetInfo)(&free_bytes, &total);
  *used = total > free_bytes ? total - free_bytes : 1;
}

static void add(site_total *sites, stack_id made_at, size_t bytes) {
  sites[made_at % SITES].bytes += bytes;
  sites[made_at % SITES].count++;
}

static bool is_selected(selection wanted, bool on_host, CUdevice device) {
  if (on_host) return wanted.on_host;
  return wanted.on_devices && (wanted.device < 0 || wanted.device == device);
}

static void add_live_memory(site_total *sites, selection wanted) {
  size_t count = 0;
  allocation *allocations = list_allocations(&count);
  for (size_t i = 0; i < count; i++) {
    const allocation *each = &allocations[i];
    if (!is_imported(each) && is_selected(wanted, each->kind == PINNED_MEMORY, each->device))
      add(sites, each->allocated_at, each->size);
  }
  free(allocations);
  holding *holdings = list_holdings(&count);
  for (size_t i = 0; i < count; i++)
    if (is_selected(wanted, false, holdings[i].device))
      add(sites, holdings[i].made_at, holdings[i].size);
  free(holdings);
}

// It clears the sites that it exports.
static void export_totals(incident *into, site_total *sites, memory_totals *totals) {
  for (stack_id site = 0; site < SITES; site++) {
    totals->all.bytes += sites[site].bytes;
    totals->all.count += sites[site].count;
  }
  for (int rank = 0; rank < MOST_TOTALS; rank++) {
    stack_id largest = 0;
    for (stack_id site = 0; site < SITES; site++)
      if (sites[site].bytes > sites[largest].bytes) largest = site;
    if (!sites[largest].bytes) return;
    totals->largest[rank] =
        (memory_total){export_stack(into, largest), sites[largest].bytes, sites[largest].count};
    sites[largest] = (site_total){0};
  }
}

static void export_shortage(incident *failed, bool on_host) {
  CUdevice device = failed->device;
  shortage_facts *facts = &failed->call.shortage;
  REAL(cuMemGetInfo)(&facts->free, &facts->total);
  facts->used_before = used_before[(unsigned)device % GUARDED_DEVICES];
  facts->guard_padding = guard_padding(process_guards(), device);
  // No free would have helped.
  if (!on_host && failed->call.destination.bytes > facts->total) return;
  site_total *sites = calloc(SITES, sizeof *sites);
  if (!sites) return;
  add_live_memory(sites, (selection){on_host, !on_host, device});
  export_totals(failed, sites, &facts->live);
  free(sites);
}

// Every function that allocates takes the place for its result first.
CUresult conclude_allocation(const driver_call *call, CUresult status, stack_id stack, size_t size,
                             memory_kind kind) {
  memory_request request = {size, kind, ARGUMENT(call, 0, void *)};
  incident *failed = judge_allocation(call, status, stack, request);
  if (!failed) return status;
  bool on_host = kind == PINNED_MEMORY;
  failed->call.destination.bytes = size;
  failed->call.destination.expected = on_host ? HOST_SIDE : DEVICE_SIDE;
  if (failed->status == CUDA_ERROR_OUT_OF_MEMORY) export_shortage(failed, on_host);
  post(failed);
  return status;
}

void note_leak(stack_id made_at, size_t bytes) {
  lock_records();
  add(leaked, made_at, bytes);
  unlock_records();
}

// A preloaded library's destructor runs after the program's own, which may free memory.
__attribute__((destructor)) static void report_leaks(void) {
  if (allocating_process != getpid() || !run_mailbox->memory.leaks) return;
  incident *found = begin_incident(MEMORY_FINDING, CUDA_SUCCESS);
  if (!found) return;
  found->memory.kind = LEAKED_MEMORY;
  add_live_memory(leaked, (selection){.on_host = true, .on_devices = true, .device = -1});
  export_totals(found, leaked, &found->memory.leaks);
  post(found);
}
