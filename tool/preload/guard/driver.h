// What the guarding allocator needs from the driver. Tests give it another.
#pragma once
#include <cuda.h>
#include <stdbool.h>

typedef struct {
  size_t page, free, total;
} device_memory;

// These act in the calling thread's context.
typedef struct {
  CUresult (*measure)(CUdevice device, device_memory *memory);
  CUresult (*allocate_token)(CUdeviceptr *token);
  CUresult (*free_token)(CUdeviceptr token);
  CUresult (*create)(CUmemGenericAllocationHandle *memory, size_t size, CUdevice device);
  CUresult (*release)(CUmemGenericAllocationHandle memory);
  CUresult (*reserve)(CUdeviceptr *start, size_t size);
  CUresult (*unreserve)(CUdeviceptr start, size_t size);
  CUresult (*map)(CUdeviceptr start, size_t size, CUmemGenericAllocationHandle memory);
  CUresult (*unmap)(CUdeviceptr start, size_t size);
  CUresult (*set_access)(CUdeviceptr start, size_t size, CUdevice reader, bool allowed);
  // These two touch neither the program's streams nor its captures.
  CUresult (*write)(CUdeviceptr to, const void *from, size_t size);
  CUresult (*read)(void *to, CUdeviceptr from, size_t size);
} guard_driver;

extern const guard_driver real_guard_driver;
