// Virtual memory management: reserved addresses, physical memory, and mappings of one to the other.
#include "driver.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

static region *reservations;

static physical_memory *physical_of(CUmemGenericAllocationHandle handle) {
  return (physical_memory *)(uintptr_t)handle;
}

static void drop_reference(physical_memory *memory) {
  if (--memory->references) return;
  if (!memory->imported) return_memory(memory->properties.location.id, memory->size);
  if (memory->bytes) munmap(memory->bytes, memory->size);
  if (memory->file >= 0) close(memory->file);
  free(memory);
}

static CUresult add_physical(CUmemGenericAllocationHandle *handle, physical_memory contents) {
  physical_memory *memory = zeroed(sizeof *memory);
  *memory = contents;
  memory->references = 1;
  if (memory->file < 0 || ftruncate(memory->file, (off_t)memory->size) == 0)
    memory->bytes = map_bytes(memory->size, memory->file);
  if (!memory->bytes) {
    drop_reference(memory);
    return CUDA_ERROR_OUT_OF_MEMORY;
  }
  *handle = (uintptr_t)memory;
  return CUDA_SUCCESS;
}

static region *mapping_at(CUdeviceptr address) {
  region *found = find_in(regions, address);
  return found && found->kind == MAPPING ? found : NULL;
}

// Whether whole mappings, one after another, make up this range.
static bool is_mapped(CUdeviceptr start, size_t size) {
  CUdeviceptr at = start;
  while (at < start + size) {
    const region *mapping = mapping_at(at);
    if (!mapping || mapping->base != at) return false;
    at += mapping->size;
  }
  return size && at == start + size;
}

static bool overlaps_region(CUdeviceptr start, size_t size) {
  for (const region *each = regions; each && each->base < start + size; each = each->next)
    if (each->base + each->size > start) return true;
  return false;
}

CUresult cuMemGetAllocationGranularity(size_t *granularity, const CUmemAllocationProp *properties,
                                       CUmemAllocationGranularity_flags option) {
  ENTER(NEEDS_INIT);
  *granularity = PAGE;
  return CUDA_SUCCESS;
}

CUresult cuMemAddressReserve(CUdeviceptr *address, size_t size, size_t alignment, CUdeviceptr hint,
                             unsigned long long flags) {
  ENTER(NEEDS_INIT);
  if (!size || size % PAGE) return CUDA_ERROR_INVALID_VALUE;
  if (alignment < PAGE) alignment = PAGE;
  CUdeviceptr base = find_room(reservations, SIM_MOST_DEVICES, size, alignment);
  if (!base) return CUDA_ERROR_OUT_OF_MEMORY;
  *address = insert_region(&reservations, (region){.base = base, .size = size})->base;
  return CUDA_SUCCESS;
}

CUresult cuMemAddressFree(CUdeviceptr address, size_t size) {
  ENTER(NEEDS_INIT);
  region *reserved = find_in(reservations, address);
  if (!reserved || reserved->base != address || reserved->size != size)
    return CUDA_ERROR_INVALID_VALUE;
  if (overlaps_region(address, size)) return CUDA_ERROR_INVALID_VALUE;
  remove_region(&reservations, reserved);
  return CUDA_SUCCESS;
}

CUresult cuMemCreate(CUmemGenericAllocationHandle *handle, size_t size,
                     const CUmemAllocationProp *properties, unsigned long long flags) {
  ENTER(current_context() ? NEEDS_HEALTH : NEEDS_INIT);
  if (!size || size % PAGE) return CUDA_ERROR_INVALID_VALUE;
  TRY(check_device(properties->location.id));
  TRY(take_memory(properties->location.id, size));
  int file = properties->requestedHandleTypes ? memfd_create("device", MFD_CLOEXEC) : -1;
  return add_physical(handle,
                      (physical_memory){.size = size, .properties = *properties, .file = file});
}

CUresult cuMemRelease(CUmemGenericAllocationHandle handle) {
  ENTER(NEEDS_INIT);
  if (!handle) return CUDA_ERROR_INVALID_VALUE;
  drop_reference(physical_of(handle));
  return CUDA_SUCCESS;
}

CUresult cuMemRetainAllocationHandle(CUmemGenericAllocationHandle *handle, void *address) {
  ENTER(NEEDS_INIT);
  const region *mapping = mapping_at((uintptr_t)address);
  if (!mapping) return CUDA_ERROR_INVALID_VALUE;
  mapping->physical->references++;
  *handle = (uintptr_t)mapping->physical;
  return CUDA_SUCCESS;
}

CUresult cuMemExportToShareableHandle(void *file, CUmemGenericAllocationHandle handle,
                                      CUmemAllocationHandleType type, unsigned long long flags) {
  ENTER(NEEDS_INIT);
  *(int *)file = fcntl(physical_of(handle)->file, F_DUPFD_CLOEXEC, 0);
  return *(int *)file < 0 ? CUDA_ERROR_INVALID_VALUE : CUDA_SUCCESS;
}

// Imported memory is taken to be on device 0.
CUresult cuMemImportFromShareableHandle(CUmemGenericAllocationHandle *handle, void *shared,
                                        CUmemAllocationHandleType type) {
  ENTER(NEEDS_INIT);
  int file = fcntl((int)(intptr_t)shared, F_DUPFD_CLOEXEC, 0);
  if (file < 0) return CUDA_ERROR_INVALID_VALUE;
  size_t size = (size_t)lseek(file, 0, SEEK_END);
  return add_physical(handle, (physical_memory){.size = size, .file = file, .imported = true});
}

CUresult cuMemMap(CUdeviceptr address, size_t size, size_t offset,
                  CUmemGenericAllocationHandle handle, unsigned long long flags) {
  ENTER(NEEDS_INIT);
  physical_memory *memory = physical_of(handle);
  const region *reserved = find_in(reservations, address);
  if (!memory || offset || size != memory->size || address % PAGE) return CUDA_ERROR_INVALID_VALUE;
  if (!reserved || address + size > reserved->base + reserved->size)
    return CUDA_ERROR_INVALID_VALUE;
  if (overlaps_region(address, size)) return CUDA_ERROR_INVALID_VALUE;
  memory->references++;
  insert_region(&regions, (region){.base = address,
                                   .size = size,
                                   .kind = MAPPING,
                                   .bytes = memory->bytes,
                                   .device = memory->properties.location.id,
                                   .physical = memory,
                                   .reservation = reserved});
  return CUDA_SUCCESS;
}

CUresult cuMemUnmap(CUdeviceptr address, size_t size) {
  ENTER(NEEDS_INIT);
  if (!is_mapped(address, size)) return CUDA_ERROR_INVALID_VALUE;
  for (CUdeviceptr at = address; at < address + size;) {
    region *mapping = mapping_at(at);
    at += mapping->size;
    drop_reference(mapping->physical);
    remove_region(&regions, mapping);
  }
  return CUDA_SUCCESS;
}

CUresult cuMemSetAccess(CUdeviceptr address, size_t size, const CUmemAccessDesc *accesses,
                        size_t count) {
  ENTER(NEEDS_INIT);
  if (!is_mapped(address, size)) return CUDA_ERROR_INVALID_VALUE;
  for (const CUmemAccessDesc *access = accesses; access < accesses + count; access++) {
    TRY(check_device(access->location.id));
    unsigned reader = 1U << access->location.id;
    for (region *each = mapping_at(address); each && each->base < address + size; each = each->next)
      each->readers = access->flags ? each->readers | reader : each->readers & ~reader;
  }
  return CUDA_SUCCESS;
}
