// Asks the driver where a pointer leads. This still works after a fault, and leaves the last error
// alone.
#pragma once
#include "facts.h"
#include "system.h"

// cuPointerGetAttributes. cuda.h is not included, so its attributes go by number.
typedef int(CUDARTAPI *cucheck_pointer_query)(unsigned count, int *attributes, void **results,
                                              unsigned long long at);

// Host memory is CUCHECK_HOST even for a device that can reach it; the caller knows the device.
CUCHECK_COLD cucheck_pointer cucheck_locate(cucheck_pointer_query query, uintptr_t address) {
  cucheck_pointer pointer = {address, 0, 0, address ? CUCHECK_REACHABLE : CUCHECK_NULL, -1, 0};
  unsigned long long alias = 0, base = 0;
  unsigned type = 0, managed = 0, exportable = 0;
  void *pool = NULL;
  // MEMORY_TYPE, DEVICE_POINTER, IS_MANAGED, DEVICE_ORDINAL, IS_LEGACY_CUDA_IPC_CAPABLE,
  // RANGE_START_ADDR, RANGE_SIZE, MEMPOOL_HANDLE
  int attributes[] = {2, 3, 8, 9, 10, 11, 12, 17};
  void *results[] = {&type,       &alias, &managed,      &pointer.owner,
                     &exportable, &base,  &pointer.size, &pool};
  if (!address || !query || query(8, attributes, results, address)) {
    pointer.size = 0;
  } else if (type) {
    pointer.base = (uintptr_t)base;
    pointer.mapped = !exportable && !managed && !pool;
    if (alias != address) pointer.place = type == 1 /* host */ ? CUCHECK_HOST : CUCHECK_NO_ACCESS;
  } else {
    int readable = cucheck_host_can_read(address);
    pointer.size = 0;
    pointer.place = readable < 0 ? CUCHECK_HOST_OR_FREED
                    : readable   ? CUCHECK_HOST
                                 : CUCHECK_NOWHERE;
  }
  return pointer;
}

// As above, for a kernel's argument, which may rightly point one past the end of an allocation.
CUCHECK_COLD cucheck_pointer cucheck_locate_argument(cucheck_pointer_query query, uintptr_t address,
                                                     int pageable) {
  cucheck_pointer pointer = cucheck_locate(query, address);
  if (pointer.place == CUCHECK_NULL || pointer.size) return pointer;
  if ((pageable && pointer.place != CUCHECK_NOWHERE) ||
      cucheck_locate(query, address - 1).place == CUCHECK_REACHABLE)
    pointer.place = CUCHECK_REACHABLE;
  return pointer;
}
