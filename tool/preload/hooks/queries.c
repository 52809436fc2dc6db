// Makes a guarded allocation answer pointer queries as one of the driver's own would.
#include "tool/preload/hooks/hook.h"
#include "tool/preload/records/allocations.h"

// Points the call at an address that is nobody's if it asks about slack or a guard page.
static bool asks_about_guarded(driver_call *call, int address_index, allocation *found) {
  CUdeviceptr address = call->argument[address_index];
  if (!run_mailbox->memory.guard || !find_allocation(address, found) || !is_guarded(found))
    return false;
  if (!is_inside(found, address)) call->argument[address_index] = 1;
  return is_inside(found, address);
}

static void correct(const allocation *guarded, CUpointer_attribute attribute, void *value) {
  if (attribute == CU_POINTER_ATTRIBUTE_RANGE_START_ADDR) *(CUdeviceptr *)value = guarded->base;
  if (attribute == CU_POINTER_ATTRIBUTE_RANGE_SIZE) *(size_t *)value = guarded->size;
  if (attribute == CU_POINTER_ATTRIBUTE_CONTEXT) *(CUcontext *)value = guarded->context;
  if (attribute == CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE)
    *(bool *)value = is_own_guarded(guarded);
}

static CUresult on_attribute(driver_call *call) {
  allocation guarded;
  bool ours = asks_about_guarded(call, 2, &guarded);
  CUresult status = forward(call);
  if (ours && !status)
    correct(&guarded, ARGUMENT(call, 1, CUpointer_attribute), ARGUMENT(call, 0, void *));
  return status;
}

static CUresult on_attributes(driver_call *call) {
  allocation guarded;
  bool ours = asks_about_guarded(call, 3, &guarded);
  CUresult status = forward(call);
  for (unsigned i = 0; ours && !status && i < ARGUMENT(call, 0, unsigned); i++)
    correct(&guarded, ARGUMENT(call, 1, CUpointer_attribute *)[i], ARGUMENT(call, 2, void **)[i]);
  return status;
}

static CUresult on_set_attribute(driver_call *call) {
  allocation guarded;
  if (asks_about_guarded(call, 2, &guarded) && is_own_guarded(&guarded))
    call->argument[2] = guarded.guard.token; // A mapping refuses them.
  return forward(call);
}

static CUresult on_address_range(driver_call *call) {
  allocation guarded;
  bool ours = asks_about_guarded(call, 2, &guarded);
  CUresult status = forward(call);
  if (ours && !status && call->argument[0]) *ARGUMENT(call, 0, CUdeviceptr *) = guarded.base;
  if (ours && !status && call->argument[1]) *ARGUMENT(call, 1, size_t *) = guarded.size;
  return status;
}

HOOK(cuPointerGetAttribute, on_attribute, 0)
HOOK(cuPointerGetAttributes, on_attributes, 0)
HOOK(cuPointerSetAttribute, on_set_attribute, 0)
HOOK(cuMemGetAddressRange_v2, on_address_range, 0)
