#include "tool/preload/records/addresses.h"
#include "src/probe/pointer.h"

memory_facts export_allocation(incident *into, const allocation *recorded, CUdeviceptr address) {
  return (memory_facts){
      .pointer = {.address = address,
                  .base = recorded->base,
                  .size = recorded->size,
                  .place = recorded->freed ? CUCHECK__FREED : CUCHECK__REACHABLE,
                  .owner = recorded->device},
      .recorded = true,
      .freed = recorded->freed,
      .kind = recorded->kind,
      .allocated_at = export_stack(into, recorded->allocated_at),
      .freed_at = recorded->freed ? export_stack(into, recorded->free.at) : 0,
  };
}

static memory_facts nowhere(CUdeviceptr address) {
  cucheck__place place = address ? CUCHECK__NOWHERE : CUCHECK__NULL;
  return (memory_facts){.pointer = {.address = address, .place = place, .owner = -1}};
}

memory_facts recall_memory(incident *into, CUdeviceptr address) {
  allocation recorded;
  if (!find_record(address, &recorded)) return nowhere(address);
  return export_allocation(into, &recorded, address);
}

static cucheck__pointer ask_driver(CUdevice device, CUdeviceptr address, bool is_argument) {
  cucheck__pointer_query query = (cucheck__pointer_query)(void *)REAL(cuPointerGetAttributes);
  uintptr_t argument = address;
  int reaches_host = 0;
  if (!is_argument) return cucheck__locate(query, argument);
  REAL(cuDeviceGetAttribute)(&reaches_host, CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS, device);
  return cucheck__locate_argument(query, &argument, 1, 0, reaches_host);
}

bool is_host_memory(CUdeviceptr address) { return cucheck__host_can_read(address) == 1; }

static former_allocation export_former(incident *into, const allocation *freed) {
  return (former_allocation){.existed = true,
                             .allocated_at = export_stack(into, freed->allocated_at),
                             .freed_at = export_stack(into, freed->free.at)};
}

memory_facts describe_memory(incident *into, CUdeviceptr address, uint64_t as_of) {
  bool is_argument = as_of != UINT64_MAX;
  cucheck__pointer now = ask_driver(into->device, address, is_argument);
  allocation recorded;
  if (!find_record(address, &recorded)) return (memory_facts){.pointer = now};
  if (recorded.free.after_launches >= as_of) recorded.freed = false;

  // Freed addresses may go to CUDA, for a use that is not recorded, or to the host.
  if (recorded.freed && now.size) return (memory_facts){.pointer = now};
  if (recorded.freed && is_host_memory(address))
    return (memory_facts){.pointer = now, .former = export_former(into, &recorded)};

  bool is_end = is_argument && address == recorded.base + recorded.size;
  if (!is_inside(&recorded, address) && !is_end) return nowhere(address);
  memory_facts facts = export_allocation(into, &recorded, address);
  if (!recorded.freed && now.place == CUCHECK__NO_ACCESS) facts.pointer.place = now.place;
  return facts;
}

bool is_freed_pool_memory(CUdeviceptr address, allocation *freed) {
  if (!is_near_freed_pool_memory(address)) return false;
  if (!find_record(address, freed) || !freed->freed || freed->kind != POOL_MEMORY) return false;
  return !ask_driver(freed->device, address, false).size && !is_host_memory(address);
}
