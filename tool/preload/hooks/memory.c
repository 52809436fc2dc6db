// Allocations and frees.
#include "tool/preload/hooks/memory.h"
#include "tool/preload/guard/guards.h"
#include "tool/preload/hooks/hook.h"
#include "tool/preload/hooks/peers.h"
#include "tool/preload/incident/incidents.h"
#include "tool/preload/incident/queued_frees.h"
#include "tool/preload/incident/slack.h"
#include "tool/preload/incident/start.h"
#include "tool/preload/incident/usage.h"
#include "tool/preload/records/addresses.h"
#include "tool/preload/records/holdings.h"
#include "tool/preload/records/launches.h"

#include <stdlib.h>

// Every function that allocates takes the place for the address first.
static CUdeviceptr *result_of(const driver_call *call) { return ARGUMENT(call, 0, CUdeviceptr *); }

static allocation plan_allocation(memory_kind kind, size_t size) {
  const context *owner = watch_current_context();
  finish_queued_frees();
  if (owner) note_first_use(owner->device);
  return (allocation){.size = size,
                      .kind = kind,
                      .context = owner ? owner->handle : NULL,
                      .device = owner ? owner->device : 0,
                      .allocated_at = current_stack(0)};
}

static CUresult judge_plan(const driver_call *call, CUresult status, const allocation *plan) {
  return conclude_allocation(call, status, plan->allocated_at, plan->size, plan->kind);
}

static CUresult allocate_plainly(const driver_call *call, allocation *plan) {
  CUresult status = forward(call);
  if (!status && plan->size) {
    plan->base = *result_of(call);
    record_allocation(plan);
  }
  return judge_plan(call, status, plan);
}

// A library's kernels may read a little past its own buffers on purpose.
static bool is_guardable(const driver_call *call, const allocation *plan) {
  return run_mailbox->memory.guard && plan->size && plan->context && result_of(call) &&
         !made_by_library(plan->allocated_at);
}

static guard_outcome guard_and_record(allocation *plan, size_t alignment) {
  guard_request request = {plan->size, alignment, plan->device, plan->allocated_at};
  hold_peer_access();
  guard_outcome outcome = allocate_guarded(process_guards(), request, &plan->guard);
  plan->base = plan->guard.base;
  if (outcome == GUARDED && !record_allocation(plan)) {
    free_guarded(process_guards(), &plan->guard, &(slack_state){0});
    plan->guard = (guarded_range){0};
    outcome = NO_ROOM;
  }
  release_peer_access();
  return outcome;
}

static void count_outcome(guard_outcome outcome) {
  memory_mailbox *counts = &run_mailbox->memory;
  atomic_ullong *counters[] = {[GUARDED] = &counts->guarded,
                               [SAMPLED_OUT] = &counts->sampled_out,
                               [NO_ROOM] = &counts->without_room,
                               [DRIVER_REFUSED] = &counts->refused};
  ++*counters[outcome];
}

static CUresult allocate_on_device(const driver_call *call, allocation *plan, size_t alignment) {
  if (!is_guardable(call, plan)) return allocate_plainly(call, plan);
  guard_outcome outcome = guard_and_record(plan, alignment);
  if (outcome == GUARDED) *result_of(call) = plan->base;
  CUresult status =
      outcome == GUARDED ? judge_plan(call, CUDA_SUCCESS, plan) : allocate_plainly(call, plan);
  if (!status) count_outcome(outcome);
  return status;
}

static CUresult on_allocate(driver_call *call) {
  allocation plan = plan_allocation((memory_kind)call->hook->variant, ARGUMENT(call, 1, size_t));
  if (plan.kind != DEVICE_MEMORY) return allocate_plainly(call, &plan);
  return allocate_on_device(call, &plan, run_mailbox->memory.alignment);
}

// Rows are padded as the driver pads them, to the alignment of textures.
static CUresult on_allocate_pitched(driver_call *call) {
  size_t *pitch = ARGUMENT(call, 1, size_t *);
  size_t width = ARGUMENT(call, 2, size_t);
  size_t height = ARGUMENT(call, 3, size_t);
  unsigned element = ARGUMENT(call, 4, unsigned);
  bool is_ordinary = pitch && width <= INT32_MAX && height <= INT32_MAX &&
                     (element == 4 || element == 8 || element == 16);
  size_t row = width;
  if (is_ordinary) row = (width + TEXTURE_ALIGNMENT - 1) / TEXTURE_ALIGNMENT * TEXTURE_ALIGNMENT;
  allocation plan = plan_allocation(DEVICE_MEMORY, row * height);
  CUresult status = is_ordinary ? allocate_on_device(call, &plan, TEXTURE_ALIGNMENT)
                                : allocate_plainly(call, &plan);
  if (status || !plan.size || !pitch) return status;
  if (is_guarded(&plan)) *pitch = row;
  if (*pitch != row) {
    plan.size = *pitch * height;
    record_allocation(&plan);
  }
  return status;
}

// The variant is the stream's place among the arguments.
static CUresult on_allocate_from_pool(driver_call *call) {
  allocation plan = plan_allocation(POOL_MEMORY, ARGUMENT(call, 1, size_t));
  CUstream stream = stream_argument(call, ARGUMENT(call, call->hook->variant, CUstream));
  // A graph's memory comes and goes with its launches, and is not recorded.
  if (is_capturing(stream)) return judge_plan(call, forward(call), &plan);
  return allocate_plainly(call, &plan);
}

static CUresult free_own_guarded(const allocation *freed, free_facts how) {
  slack_state slack;
  if (how.stream) return queue_guarded_free(freed, how);
  // The slack is read in the allocation's own context, whose device can reach it.
  bool pushed = !REAL(cuCtxPushCurrent)(freed->context);
  CUresult status = free_guarded(process_guards(), &freed->guard, &slack);
  if (!status) report_slack(freed, slack, how.at);
  if (pushed) pop_context();
  return status;
}

// The variant is the kind of memory that the function is for.
static CUresult on_free(driver_call *call) {
  memory_kind kind = (memory_kind)call->hook->variant;
  CUdeviceptr address = ARGUMENT(call, 0, CUdeviceptr);
  if (!address) return watch_for_fault(call);
  CUstream stream = kind == POOL_MEMORY ? stream_argument(call, ARGUMENT(call, 1, CUstream)) : NULL;
  if (stream && is_capturing(stream)) return watch(call);

  free_facts how = {current_stack(0), launch_count(), stream, pthread_self()};
  allocation freed;
  bool recorded = record_free(address, how, &freed);
  bool guarded = recorded && is_own_guarded(&freed) && kind != PINNED_MEMORY;
  CUresult status = guarded ? free_own_guarded(&freed, how) : forward(call);
  if (recorded && status) record_allocation(&freed);

  incident *failed = judge_range(call, status, FAILED_FREE, how.at, address, 0);
  if (!failed) return status;
  failed->call.destination.memory = describe_memory(failed, address, UINT64_MAX);
  failed->call.destination.expected = kind == PINNED_MEMORY ? HOST_SIDE : DEVICE_SIDE;
  post(failed);
  return status;
}

// Its addresses may be put to any use afterwards.
static CUresult on_destroy_pool(driver_call *call) {
  forget_freed_pool_memory();
  return watch(call);
}

static void drop_holdings_of(CUcontext destroyed) {
  size_t count = 0;
  holding *list = list_holdings(&count);
  for (size_t i = 0; i < count; i++)
    if (list[i].context == destroyed) note_leak(list[i].made_at, drop_holding(list[i].handle));
  free(list);
}

void free_allocations_of(CUcontext destroyed, stack_id at) {
  free_facts how = {.at = at, .after_launches = launch_count()};
  size_t count = 0;
  allocation *list = list_allocations(&count);
  for (size_t i = 0; i < count; i++) {
    allocation freed;
    // A pool's memory outlives the context, as would a guarded allocation if it were left mapped.
    if (list[i].context != destroyed || list[i].kind == POOL_MEMORY) continue;
    if (!record_free(list[i].base, how, &freed)) continue;
    if (is_guarded(&freed)) discard_guarded(process_guards(), &freed.guard);
    if (!is_imported(&freed)) note_leak(freed.allocated_at, freed.size);
  }
  free(list);
  drop_holdings_of(destroyed);
}

HOOK(cuMemAlloc_v2, on_allocate, DEVICE_MEMORY)
HOOK(cuMemAllocManaged, on_allocate, MANAGED_MEMORY)
HOOK(cuMemAllocHost_v2, on_allocate, PINNED_MEMORY)
HOOK(cuMemHostAlloc, on_allocate, PINNED_MEMORY)
HOOK(cuMemAllocPitch_v2, on_allocate_pitched, 0)
HOOK_ASYNC(cuMemAllocAsync, on_allocate_from_pool, 2)
HOOK_ASYNC(cuMemAllocFromPoolAsync, on_allocate_from_pool, 3)
HOOK(cuMemFree_v2, on_free, DEVICE_MEMORY)
HOOK(cuMemFreeHost, on_free, PINNED_MEMORY)
HOOK_ASYNC(cuMemFreeAsync, on_free, POOL_MEMORY)
HOOK(cuMemPoolDestroy, on_destroy_pool, 0)

HOOK(cuMemHostRegister_v2, watch, 0)
HOOK(cuMemHostUnregister, watch, 0)
HOOK_ASYNC(cuMemPrefetchAsync, watch, 0)
HOOK_ASYNC(cuMemPrefetchAsync_v2, watch, 0)
HOOK(cuMemAdvise, watch, 0)
HOOK(cuMemAdvise_v2, watch, 0)
HOOK_ASYNC(cuStreamAttachMemAsync, watch, 0)
HOOK(cuMemGetInfo_v2, watch_for_fault, 0)
