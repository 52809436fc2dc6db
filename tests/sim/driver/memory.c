// Allocating and freeing device, managed and pinned memory.
#include "driver.h"

#include <sys/mman.h>

enum { SMALL_ALIGNMENT = 512 };

static size_t used[SIM_MOST_DEVICES];

CUresult take_memory(CUdevice device, size_t size) {
  if (size > device_memory() - used[device]) return CUDA_ERROR_OUT_OF_MEMORY;
  used[device] += size;
  return CUDA_SUCCESS;
}

void return_memory(CUdevice device, size_t size) { used[device] -= size; }

// Pages cost nothing until they are written, so a test may fill a device.
char *map_bytes(size_t size, int file) {
  int flags = file < 0 ? MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE : MAP_SHARED;
  char *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, flags, file, 0);
  return bytes == MAP_FAILED ? NULL : bytes;
}

// Small allocations are packed together, and large ones get whole pages.
static size_t alignment_for(size_t size) { return size > PAGE / 2 ? PAGE : SMALL_ALIGNMENT; }
static size_t footprint(size_t size) { return round_up(size, alignment_for(size)); }

CUresult allocate(CUdeviceptr *address, size_t size, region_kind kind) {
  if (!address || !size) return CUDA_ERROR_INVALID_VALUE;
  *address = 0;
  CUcontext context = current_context();
  region added = {.size = size, .kind = kind, .context = context, .device = context->device};
  added.bytes = map_bytes(size, -1);
  if (!added.bytes) return CUDA_ERROR_OUT_OF_MEMORY;
  if (kind == MANAGED || kind == PINNED) {
    added.base = (uintptr_t)added.bytes;
  } else {
    added.base = find_room(regions, added.device, footprint(size), alignment_for(size));
    if (!added.base || take_memory(added.device, footprint(size))) {
      munmap(added.bytes, size);
      return CUDA_ERROR_OUT_OF_MEMORY;
    }
  }
  *address = insert_region(&regions, added)->base;
  return CUDA_SUCCESS;
}

void release(region *freed) {
  if (is_device_address(freed->base)) return_memory(freed->device, footprint(freed->size));
  if (freed->kind != REGISTERED) munmap(freed->bytes, freed->size);
  remove_region(&regions, freed);
}

void release_memory_of(CUcontext context) {
  region *next;
  for (region *each = regions; each; each = next) {
    next = each->next;
    if (each->context == context && each->kind != GLOBAL) release(each);
  }
}

static region *region_starting_at(CUdeviceptr address) {
  region *found = find_known(address);
  return found && found->base == address ? found : NULL;
}

region *allocation_at(CUdeviceptr address) {
  region *found = region_starting_at(address);
  if (!found) return NULL;
  return found->kind == DEVICE || found->kind == POOL || found->kind == MANAGED ? found : NULL;
}

CUresult cuMemGetInfo(size_t *available, size_t *total) {
  ENTER(NEEDS_HEALTH);
  if (available) *available = device_memory() - used[current_context()->device];
  if (total) *total = device_memory();
  return CUDA_SUCCESS;
}

CUresult cuMemAlloc(CUdeviceptr *address, size_t size) {
  ENTER(NEEDS_HEALTH);
  TRY(check_unsafe_call());
  return allocate(address, size, DEVICE);
}

CUresult cuMemAllocPitch(CUdeviceptr *address, size_t *pitch, size_t width, size_t height,
                         unsigned element_size) {
  ENTER(NEEDS_HEALTH);
  TRY(check_unsafe_call());
  *pitch = round_up(width, SMALL_ALIGNMENT);
  return allocate(address, *pitch * height, DEVICE);
}

CUresult cuMemAllocManaged(CUdeviceptr *address, size_t size, unsigned flags) {
  ENTER(NEEDS_HEALTH);
  TRY(check_unsafe_call());
  return allocate(address, size, MANAGED);
}

CUresult cuMemHostAlloc(void **address, size_t size, unsigned flags) {
  ENTER(NEEDS_HEALTH);
  CUdeviceptr base;
  TRY(check_unsafe_call());
  TRY(allocate(&base, size, PINNED));
  *address = (void *)(uintptr_t)base;
  return CUDA_SUCCESS;
}

CUresult cuMemAllocHost(void **address, size_t size) { return cuMemHostAlloc(address, size, 0); }

CUresult cuMemFree(CUdeviceptr address) {
  ENTER(NEEDS_HEALTH);
  TRY(check_unsafe_call());
  if (!address) return CUDA_SUCCESS;
  region *freed = allocation_at(address);
  if (freed && freed->kind != POOL) TRY(wait_for_context(freed->context));
  freed = allocation_at(address); // Another thread may have freed it during the wait.
  if (!freed) return CUDA_ERROR_INVALID_VALUE;
  release(freed);
  return CUDA_SUCCESS;
}

CUresult cuMemFreeHost(void *address) {
  ENTER(NEEDS_HEALTH);
  TRY(check_unsafe_call());
  if (!address) return CUDA_SUCCESS;
  TRY(wait_for_context(current_context()));
  region *freed = region_starting_at((uintptr_t)address);
  if (!freed || freed->kind != PINNED) return CUDA_ERROR_INVALID_VALUE;
  release(freed);
  return CUDA_SUCCESS;
}

CUresult cuMemHostRegister(void *address, size_t size, unsigned flags) {
  ENTER(NEEDS_HEALTH);
  CUdeviceptr base = (uintptr_t)address;
  TRY(check_unsafe_call());
  if (!base || !size || is_device_address(base)) return CUDA_ERROR_INVALID_VALUE;
  if (find_in(regions, base)) return CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED;
  CUcontext context = current_context();
  insert_region(&regions, (region){.base = base,
                                   .size = size,
                                   .kind = REGISTERED,
                                   .bytes = address,
                                   .context = context,
                                   .device = context->device});
  return CUDA_SUCCESS;
}

CUresult cuMemHostUnregister(void *address) {
  ENTER(NEEDS_HEALTH);
  region *found = region_starting_at((uintptr_t)address);
  if (!found || found->kind != REGISTERED) return CUDA_ERROR_HOST_MEMORY_NOT_REGISTERED;
  release(found);
  return CUDA_SUCCESS;
}

CUresult cuMemHostGetDevicePointer(CUdeviceptr *alias, void *address, unsigned flags) {
  ENTER(NEEDS_HEALTH);
  const region *found = find_in(regions, (uintptr_t)address);
  if (!found || !is_host_region(found)) return CUDA_ERROR_INVALID_VALUE;
  *alias = (uintptr_t)address;
  return CUDA_SUCCESS;
}
