// Makes a guarded allocation answer pointer queries as one of the driver's own would.
#include "tool/preload/records/allocations.h"

// Points the call at an address that is nobody's if it asks about slack or a guard page.
static bool is_guarded(driver_call *made, int address_index, allocation *found) {
  CUdeviceptr address = made->argument[address_index];
  if (!box->guard || !find_allocation(address, found) || !found->mapping) return false;
  if (!is_inside(found, address)) made->argument[address_index] = 1;
  return is_inside(found, address);
}

static void correct(const allocation *guarded, CUpointer_attribute attribute, void *value) {
  if (attribute == CU_POINTER_ATTRIBUTE_RANGE_START_ADDR) *(CUdeviceptr *)value = guarded->base;
  if (attribute == CU_POINTER_ATTRIBUTE_RANGE_SIZE) *(size_t *)value = guarded->size;
  if (attribute == CU_POINTER_ATTRIBUTE_CONTEXT) *(CUcontext *)value = guarded->context;
  if (attribute == CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE) *(bool *)value = guarded->twin;
}

CUresult on_attribute(driver_call *made) {
  allocation guarded;
  bool ours = is_guarded(made, 2, &guarded);
  CUresult status = forward(made);
  if (ours && !status)
    correct(&guarded, ARGUMENT(made, 1, CUpointer_attribute), ARGUMENT(made, 0, void *));
  return status;
}

CUresult on_attributes(driver_call *made) {
  allocation guarded;
  bool ours = is_guarded(made, 3, &guarded);
  CUresult status = forward(made);
  for (unsigned i = 0; ours && !status && i < ARGUMENT(made, 0, unsigned); i++)
    correct(&guarded, ARGUMENT(made, 1, CUpointer_attribute *)[i], ARGUMENT(made, 2, void **)[i]);
  return status;
}

CUresult on_set_attribute(driver_call *made) {
  allocation guarded;
  if (is_guarded(made, 2, &guarded) && guarded.twin)
    made->argument[2] = guarded.twin; // a mapping refuses them
  return forward(made);
}

CUresult on_address_range(driver_call *made) {
  allocation guarded;
  bool ours = is_guarded(made, 2, &guarded);
  CUresult status = forward(made);
  if (ours && !status && made->argument[0]) *ARGUMENT(made, 0, CUdeviceptr *) = guarded.base;
  if (ours && !status && made->argument[1]) *ARGUMENT(made, 1, size_t *) = guarded.size;
  return status;
}
