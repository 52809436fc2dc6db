// Copies and sets, each reduced to the ranges that it touches.
#include "tool/preload/records/allocations.h"
#include "tool/preload/incident/incidents.h"

typedef struct {
  CUdeviceptr address;
  size_t bytes;
  memory_side side;
} range;

// The driver would refuse this, but of a guarded allocation it knows only the pages.
static bool overruns_guarded(range used) {
  allocation holder;
  return used.bytes && box->guard && find_allocation(used.address, &holder) && holder.mapping &&
         (!is_inside(&holder, used.address) ||
          used.bytes > holder.base + holder.size - used.address);
}

static operand_facts describe_range(incident *into, range used) {
  return (operand_facts){describe_memory(into, used.bytes ? used.address : 0, UINT64_MAX),
                         used.side, used.bytes};
}

static CUresult transfer(driver_call *made, range destination, range source) {
  CUresult status = overruns_guarded(destination) || overruns_guarded(source)
                        ? CUDA_ERROR_INVALID_VALUE
                        : forward(made);
  incident *failure = judge(made, status, FAILED_COPY, 0);
  if (!failure) return status;
  failure->destination = describe_range(failure, destination);
  failure->source = describe_range(failure, source);
  post(failure);
  return status;
}

CUresult on_copy(driver_call *made) {
  int kind = made->hook->variant;
  size_t bytes = ARGUMENT(made, kind == PEER ? 4 : 2, size_t);
  memory_side to = kind == FLAT ? EITHER_SIDE : kind == TO_HOST ? HOST_SIDE : DEVICE_SIDE;
  memory_side from = kind == FLAT ? EITHER_SIDE : kind == FROM_HOST ? HOST_SIDE : DEVICE_SIDE;
  return transfer(made, (range){made->argument[0], bytes, to},
                  (range){made->argument[kind == PEER ? 2 : 1], bytes, from});
}

// `rows` rows of `width` bytes, `pitch` apart, from `skipped` bytes into the buffer. An array has
// no address.
static range rows_of(CUmemorytype type, const void *host, CUdeviceptr device, size_t skipped,
                     size_t width, size_t rows, size_t pitch) {
  if (type == CU_MEMORYTYPE_ARRAY || !width || !rows) return (range){0};
  return (range){(type == CU_MEMORYTYPE_HOST ? (uintptr_t)host : device) + skipped,
                 (rows - 1) * pitch + width,
                 type == CU_MEMORYTYPE_HOST     ? HOST_SIDE
                 : type == CU_MEMORYTYPE_DEVICE ? DEVICE_SIDE
                                                : EITHER_SIDE};
}

#define ROWS(copy, end, first_row, rows) \
  rows_of((copy)->end##MemoryType, (copy)->end##Host, (copy)->end##Device, \
          ((first_row) + (copy)->end##Y) * (copy)->end##Pitch + (copy)->end##XInBytes, \
          (copy)->WidthInBytes, rows, (copy)->end##Pitch)
#define SLICES(copy, end) \
  ROWS(copy, end, (copy)->end##Z *(copy)->end##Height, \
       (copy)->Depth && (copy)->Height \
           ? ((copy)->Depth - 1) * (copy)->end##Height + (copy)->Height \
           : 0)

CUresult on_copy_2d(driver_call *made) {
  const CUDA_MEMCPY2D *copy = ARGUMENT(made, 0, const CUDA_MEMCPY2D *);
  return copy ? transfer(made, ROWS(copy, dst, 0, copy->Height), ROWS(copy, src, 0, copy->Height))
              : watch(made);
}

CUresult on_copy_3d(driver_call *made) {
  const CUDA_MEMCPY3D *copy = ARGUMENT(made, 0, const CUDA_MEMCPY3D *);
  return copy ? transfer(made, SLICES(copy, dst), SLICES(copy, src)) : watch(made);
}

CUresult on_set(driver_call *made) {
  return transfer(
      made,
      (range){made->argument[0], made->argument[2] * (size_t)made->hook->variant, DEVICE_SIDE},
      (range){0});
}

CUresult on_set_2d(driver_call *made) {
  const uintptr_t *argument = made->argument; // address, pitch, value, width, height
  return transfer(
      made,
      rows_of(CU_MEMORYTYPE_DEVICE, NULL, argument[0], 0, argument[3], argument[4], argument[1]),
      (range){0});
}
