// The address space, and what the driver says about a pointer.
#include "driver.h"

#include <sys/mman.h>

enum { PARTS = SIM_MOST_DEVICES + 1 };
static const size_t PART_SIZE = (size_t)128 << 30;
static const size_t SMALL_AREA = (size_t)16 << 30; // Small allocations come first in each part.

region *regions;
static CUdeviceptr space;

region *find_in(region *list, CUdeviceptr address) {
  for (region *each = list; each && each->base <= address; each = each->next)
    if (address - each->base < each->size) return each;
  return NULL;
}

region *find_known(CUdeviceptr address) {
  region *found = find_in(regions, address);
  return found && !found->forgotten ? found : NULL;
}

region *insert_region(region **list, region contents) {
  static unsigned long long last_id;
  while (*list && (*list)->base < contents.base)
    list = &(*list)->next;
  contents.next = *list;
  contents.id = ++last_id;
  *list = memcpy(zeroed(sizeof contents), &contents, sizeof contents);
  return *list;
}

void remove_region(region **list, region *removed) {
  while (*list != removed)
    list = &(*list)->next;
  *list = removed->next;
  free(removed);
}

static bool reserve_space(void) {
  int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
  void *start = mmap(NULL, PARTS * PART_SIZE + PAGE, PROT_NONE, flags, -1, 0);
  if (start != MAP_FAILED) space = round_up((uintptr_t)start, PAGE);
  return space;
}

// The lowest address that fits is taken, so freed addresses come back, as they really do.
CUdeviceptr find_room(const region *list, int part, size_t size, size_t alignment) {
  if (size > PART_SIZE || (!space && !reserve_space())) return 0;
  CUdeviceptr start = space + (size_t)part * PART_SIZE;
  CUdeviceptr room = round_up(start + (alignment < PAGE ? PAGE : SMALL_AREA), alignment);
  for (const region *each = list; each && each->base < room + size; each = each->next)
    if (each->base + each->size > room) room = round_up(each->base + each->size, alignment);
  return room + size <= start + PART_SIZE ? room : 0;
}

bool is_device_address(CUdeviceptr address) { return space && address - space < PARTS * PART_SIZE; }

bool is_host_region(const region *found) {
  return found->kind == PINNED || found->kind == REGISTERED;
}

bool can_reach(CUcontext context, CUdeviceptr address) {
  const region *found = find_in(regions, address);
  if (!found || !context) return false;
  if (is_host_region(found) || found->kind == MANAGED) return true;
  if (found->kind == MAPPING) return found->readers & (1U << context->device);
  if (found->device == context->device) return true;
  return found->kind == DEVICE && (context->peers & (1U << found->device));
}

char *bytes_at(CUdeviceptr address) {
  const region *found = find_in(regions, address);
  if (found) return found->bytes + (address - found->base);
  return is_device_address(address) ? NULL : (char *)(uintptr_t)address;
}

void *sim_device_bytes(const void *address) {
  lock_driver();
  char *bytes = bytes_at((uintptr_t)address);
  unlock_driver();
  return bytes;
}

static CUmemorytype memory_type(const region *found) {
  return is_host_region(found) ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE;
}

#define ANSWER(type, answer) (*(type *)value = (answer), CUDA_SUCCESS)

// Memory that the driver does not know has zero for every attribute but its device.
static CUresult get_attribute(void *value, CUpointer_attribute attribute, CUdeviceptr address) {
  static const region unknown = {.kind = GLOBAL, .device = CU_DEVICE_INVALID};
  const region *known = find_known(address);
  const region *found = known ? known : &unknown;
  const region *range = found->reservation ? found->reservation : found;
  switch (attribute) {
  case CU_POINTER_ATTRIBUTE_CONTEXT:
    return ANSWER(CUcontext, found->kind == POOL ? NULL : found->context);
  case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
    return ANSWER(unsigned, known ? memory_type(found) : 0);
  case CU_POINTER_ATTRIBUTE_DEVICE_POINTER:
    return ANSWER(CUdeviceptr, known && can_reach(current_context(), address) ? address : 0);
  case CU_POINTER_ATTRIBUTE_HOST_POINTER:
    return ANSWER(uintptr_t, is_device_address(address) ? 0 : address);
  case CU_POINTER_ATTRIBUTE_BUFFER_ID:
    return ANSWER(unsigned long long, found->id);
  case CU_POINTER_ATTRIBUTE_IS_MANAGED:
    return ANSWER(unsigned, found->kind == MANAGED);
  case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
    return ANSWER(int, found->device);
  case CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE:
    return ANSWER(bool, found->kind == DEVICE);
  case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR:
    return ANSWER(CUdeviceptr, range->base);
  case CU_POINTER_ATTRIBUTE_RANGE_SIZE:
    return ANSWER(size_t, range->size);
  case CU_POINTER_ATTRIBUTE_MAPPED:
    return ANSWER(bool, known != NULL);
  case CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE:
    return ANSWER(const void *, found->kind == POOL ? found->context : NULL);
  default:
    return CUDA_ERROR_INVALID_VALUE;
  }
}

CUresult cuPointerGetAttribute(void *value, CUpointer_attribute attribute, CUdeviceptr address) {
  ENTER(NEEDS_INIT);
  if (!find_known(address)) return CUDA_ERROR_INVALID_VALUE;
  return get_attribute(value, attribute, address);
}

CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute *attributes, void **values,
                                CUdeviceptr address) {
  ENTER(NEEDS_INIT);
  for (unsigned i = 0; i < count; i++)
    TRY(get_attribute(values[i], attributes[i], address));
  return CUDA_SUCCESS;
}

CUresult cuPointerSetAttribute(const void *value, CUpointer_attribute attribute,
                               CUdeviceptr address) {
  ENTER(NEEDS_INIT);
  const region *found = find_known(address);
  if (!found || attribute != CU_POINTER_ATTRIBUTE_SYNC_MEMOPS) return CUDA_ERROR_INVALID_VALUE;
  return found->kind == MAPPING ? CUDA_ERROR_NOT_SUPPORTED : CUDA_SUCCESS;
}

CUresult cuMemGetAddressRange(CUdeviceptr *base, size_t *size, CUdeviceptr address) {
  ENTER(NEEDS_HEALTH);
  const region *found = find_known(address);
  if (!found) return CUDA_ERROR_NOT_FOUND;
  if (base) *base = found->base;
  if (size) *size = found->size;
  return CUDA_SUCCESS;
}
