#include "tool/preload/libraries/misuse.h"
#include "src/probe/pointer.h"
#include "tool/preload/incident/failures.h"
#include "tool/preload/real/driver.h"
#include "tool/preload/records/accused.h"
#include "tool/preload/records/addresses.h"
#include "tool/preload/records/allocations.h"
#include "tool/preload/records/captures.h"

static cucheck__pointer locate(uintptr_t address) {
  return cucheck__locate((cucheck__pointer_query)(void *)REAL(cuPointerGetAttributes), address);
}

static bool runs_past(const library_operand *operand, uintptr_t base, size_t size) {
  return operand_bytes(operand) > base + size - operand->address;
}

// Managed memory counts as the device's, but the host can use it too.
static bool is_only_on_device(uintptr_t address) {
  CUpointer_attribute wanted[] = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
                                  CU_POINTER_ATTRIBUTE_IS_MANAGED};
  unsigned type = 0;
  unsigned is_managed = 0;
  REAL(cuPointerGetAttributes)(2, wanted, (void *[]){&type, &is_managed}, address);
  return type == CU_MEMORYTYPE_DEVICE && !is_managed;
}

static operand_problem check_host_operand(const library_operand *operand) {
  allocation holder;
  if (!operand->address) return OUT_OF_REACH;
  if (!find_allocation(operand->address, &holder))
    return is_only_on_device(operand->address) ? NOT_ON_HOST : OPERAND_FINE;
  if (holder.kind == DEVICE_MEMORY || holder.kind == POOL_MEMORY) return NOT_ON_HOST;
  return runs_past(operand, holder.base, holder.size) ? PAST_THE_END : OPERAND_FINE;
}

static bool is_reachable(cucheck__place place, int device) {
  int pageable = 0;
  if (place == CUCHECK__HOST)
    REAL(cuDeviceGetAttribute)(&pageable, CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS, device);
  return place == CUCHECK__REACHABLE || pageable;
}

// This is for what no hook has recorded, such as a __device__ array or memory that was mapped.
static operand_problem ask_driver_about(const library_operand *operand, int device) {
  cucheck__pointer first = locate(operand->address);
  // A graph may be given an address that is not mapped until it runs.
  if (first.place == CUCHECK__NOWHERE && is_any_capture_under_way()) return OPERAND_FINE;
  if (!is_reachable(first.place, device)) return OUT_OF_REACH;
  if (!first.size || !runs_past(operand, first.base, first.size)) return OPERAND_FINE;
  uintptr_t last = capped_sum(operand->address, operand_bytes(operand) - 1);
  return first.in_pieces && is_reachable(locate(last).place, device) ? OPERAND_FINE : PAST_THE_END;
}

static operand_problem check_device_operand(const library_operand *operand, int device) {
  allocation holder;
  if (!operand->address) return operand->may_be_null ? OPERAND_FINE : OUT_OF_REACH;
  if (!find_allocation(operand->address, &holder))
    return device < 0 ? OPERAND_FINE : ask_driver_about(operand, device);
  if (!is_inside(&holder, operand->address)) return OUT_OF_REACH;
  if (device >= 0 && holder.device != device &&
      locate(operand->address).place == CUCHECK__NO_ACCESS)
    return OUT_OF_REACH;
  return runs_past(operand, holder.base, holder.size) ? PAST_THE_END : OPERAND_FINE;
}

bool check_operands(const operand_list *operands, operand_problem problems[MOST_CALL_OPERANDS]) {
  int device = current_device();
  bool found = false;
  for (int i = 0; i < operands->count; i++) {
    const library_operand *operand = &operands->all[i];
    problems[i] =
        operand->on_host ? check_host_operand(operand) : check_device_operand(operand, device);
    if (!problems[i] && operand->address % operand->alignment) problems[i] = NOT_ALIGNED;
    found |= problems[i] != OPERAND_FINE;
  }
  return found || find_overlap(operands).output;
}

static void export_operands(incident *posted, const operand_list *operands,
                            const operand_problem *problems) {
  library_finding *facts = &posted->library;
  memcpy(facts->problems, problems, sizeof facts->problems);
  for (int i = 0; i < operands->count; i++) {
    const library_operand *operand = &operands->all[i];
    if (facts->problems[i])
      facts->memory[i] = describe_memory(posted, operand->address, UINT64_MAX);
    if (facts->problems[i] == PAST_THE_END) note_overrun(facts->memory[i].pointer.base);
  }
}

void report_misuse(const misuse *found) {
  stack_id stack = current_stack(0);
  if (made_by_library(stack)) return;
  inside_accused_call = true;
  operand_problem problems[MOST_CALL_OPERANDS] = {0};
  const operand_list *operands = found->operands ? found->operands : &(operand_list){0};
  check_operands(operands, problems);
  failure_record happened = {
      .kind = LIBRARY_FINDING, .status = found->status, .stack = stack, .in_library = true};
  // The NULL of an allocation that failed makes that failure the one to report.
  for (int i = 0; i < operands->count && !happened.has_bad_range; i++) {
    happened.has_bad_range = problems[i] == OUT_OF_REACH;
    happened.address = operands->all[i].address;
  }
  incident *posted =
      begin_failure(&happened, found->may_be_handled ? SHOW_IF_PROGRAM_FAILS : SHOW_AT_ONCE, NULL);
  if (!posted) return;
  name_device(posted);
  posted->stack = export_stack(posted, stack);
  library_finding *facts = &posted->library;
  cucheck__copy(facts->function, sizeof facts->function, found->function);
  memcpy(facts->arguments, found->arguments, sizeof facts->arguments);
  facts->scalars = found->scalars;
  facts->handle = found->record->handle;
  facts->plan = found->record->plan;
  facts->created_at = export_stack(posted, found->record->created_at);
  facts->destroyed_at = export_stack(posted, found->record->destroyed_at);
  export_operands(posted, operands, problems);
  post(posted);
}
