// Asks the driver where a pointer leads. This works after a fault, and leaves the last error alone.
#pragma once
#include "src/base/environment.h"
#include "src/model/pointer.h"

// The type of cuPointerGetAttributes.
typedef int(CUDARTAPI *cucheck__pointer_query)(unsigned count, int *attributes, void **results,
                                               unsigned long long address);

// cuda.h is not included. These are its CU_POINTER_ATTRIBUTE_ and CU_MEMORYTYPE_ numbers.
enum {
  CUCHECK__POINTER_MEMORY_TYPE = 2,
  CUCHECK__POINTER_DEVICE_POINTER = 3,
  CUCHECK__POINTER_IS_MANAGED = 8,
  CUCHECK__POINTER_DEVICE_ORDINAL = 9,
  CUCHECK__POINTER_IS_LEGACY_CUDA_IPC_CAPABLE = 10,
  CUCHECK__POINTER_RANGE_START_ADDR = 11,
  CUCHECK__POINTER_RANGE_SIZE = 12,
  CUCHECK__POINTER_MEMPOOL_HANDLE = 17,
  CUCHECK__MEMORYTYPE_HOST = 1
};

// For an address that CUDA does not know.
CUCHECK__COLD cucheck__place cucheck__place_outside_cuda(uintptr_t address) {
  int readable = cucheck__host_can_read(address);
  if (readable < 0) return CUCHECK__HOST_OR_FREED;
  return readable ? CUCHECK__HOST : CUCHECK__NOWHERE;
}

// The answer is for the current context. Ordinary host memory is CUCHECK__HOST even if the device
// can reach it. If the driver will not say, the pointer counts as reachable and has no size.
CUCHECK__COLD cucheck__pointer cucheck__locate(cucheck__pointer_query query, uintptr_t address) {
  cucheck__pointer pointer = {address, 0, 0, address ? CUCHECK__REACHABLE : CUCHECK__NULL, -1, 0};
  unsigned type = 0;
  unsigned long long device_address = 0;
  unsigned is_managed = 0;
  unsigned is_from_malloc = 0;
  unsigned long long base = 0;
  size_t size = 0;
  void *pool = NULL;
  int attributes[] = {CUCHECK__POINTER_MEMORY_TYPE,
                      CUCHECK__POINTER_DEVICE_POINTER,
                      CUCHECK__POINTER_IS_MANAGED,
                      CUCHECK__POINTER_DEVICE_ORDINAL,
                      CUCHECK__POINTER_IS_LEGACY_CUDA_IPC_CAPABLE,
                      CUCHECK__POINTER_RANGE_START_ADDR,
                      CUCHECK__POINTER_RANGE_SIZE,
                      CUCHECK__POINTER_MEMPOOL_HANDLE};
  void *results[] = {&type,           &device_address, &is_managed, &pointer.owner,
                     &is_from_malloc, &base,           &size,       &pool};
  if (!address || !query) return pointer;
  if (query((unsigned)CUCHECK__COUNT(attributes), attributes, results, address)) return pointer;
  if (!type) {
    pointer.place = cucheck__place_outside_cuda(address);
    return pointer;
  }
  pointer.base = (uintptr_t)base;
  pointer.size = size;
  pointer.in_pieces = !is_from_malloc && !is_managed && !pool;
  if (device_address != address)
    pointer.place = type == CUCHECK__MEMORYTYPE_HOST ? CUCHECK__HOST : CUCHECK__NO_ACCESS;
  return pointer;
}

// The same for one of a kernel's pointer arguments, which may rightly be an end pointer.
CUCHECK__COLD cucheck__pointer cucheck__locate_argument(cucheck__pointer_query query,
                                                        const uintptr_t *arguments, int count,
                                                        int index, int device_reaches_host) {
  cucheck__pointer pointer = cucheck__locate(query, arguments[index]);
  if (pointer.size || pointer.place == CUCHECK__REACHABLE || pointer.place == CUCHECK__NULL)
    return pointer;
  cucheck__pointer before = cucheck__locate(query, pointer.address - 1);
  if (device_reaches_host && pointer.place != CUCHECK__NOWHERE)
    pointer.place = CUCHECK__REACHABLE;
  else if (before.size)
    pointer.place = cucheck__rank_end_pointer(pointer.address, before.base, arguments, count);
  return pointer;
}
