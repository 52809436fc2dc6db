#include "tool/preload/guard/guards.h"

#include <unistd.h>

enum { PATTERN = 0xa5, PATTERN_BYTES = 4096, QUARANTINE_LENGTH = 1 << 14 };
static const size_t QUARANTINE_BYTES = (size_t)1 << 42;

static atomic_size_t padding[MOST_DEVICES];
static atomic_ullong peers[MOST_DEVICES]; // a bit for each device that may reach this one

size_t guard_padding(CUdevice device) { return padding[device % MOST_DEVICES]; }

static size_t round_up(size_t size, size_t step) { return (size + step - 1) / step * step; }
static size_t at_most(size_t size, size_t limit) { return size < limit ? size : limit; }

// The driver, too, gives whole pages to an allocation of more than half of one.
static size_t padding_of(const allocation *guarded) {
  return guarded->size <= guarded->page / 2 ? guarded->page : 0;
}

static CUresult set_access(const allocation *guarded, CUdevice device, bool allowed) {
  CUmemAccessDesc access = {{.type = CU_MEM_LOCATION_TYPE_DEVICE, .id = device},
                            allowed ? CU_MEM_ACCESS_FLAGS_PROT_READWRITE
                                    : CU_MEM_ACCESS_FLAGS_PROT_NONE};
  return REAL(cuMemSetAccess)(guarded->mapping, guarded->mapped, &access, 1);
}

CUresult map_guarded(allocation *into, CUmemGenericAllocationHandle memory) {
  CUdeviceptr reserved = 0;
  CUresult status = REAL(cuMemAddressReserve)(&reserved, into->mapped + 2 * into->page, 0, 0, 0);
  into->mapping = reserved + into->page;
  if (!status) status = REAL(cuMemMap)(into->mapping, into->mapped, 0, memory, 0);
  bool mapped = !status;
  REAL(cuMemRelease)(memory); // the mapping keeps it alive
  unsigned long long readers =
      peers[into->device % MOST_DEVICES] | 1ULL << into->device % MOST_DEVICES;
  for (int device = 0; !status && device < MOST_DEVICES; device++)
    if (readers >> device & 1) status = set_access(into, device, true);
  if (status && mapped) REAL(cuMemUnmap)(into->mapping, into->mapped);
  if (status && reserved) REAL(cuMemAddressFree)(reserved, into->mapped + 2 * into->page);
  return status;
}

// A freed range stays reserved for a long while, so that a stale pointer faults instead of reaching
// a new buffer.
void unmap_guarded(const allocation *freed) {
  static struct {
    CUdeviceptr start;
    size_t size;
  } ranges[QUARANTINE_LENGTH];
  static size_t oldest, next, bytes;
  REAL(cuMemUnmap)(freed->mapping, freed->mapped);
  if (freed->twin) padding[freed->device % MOST_DEVICES] -= padding_of(freed);
  lock_records();
  while (next - oldest == QUARANTINE_LENGTH || bytes > QUARANTINE_BYTES) {
    __auto_type released = ranges[oldest++ % QUARANTINE_LENGTH];
    bytes -= released.size;
    unlock_records();
    REAL(cuMemAddressFree)(released.start, released.size);
    lock_records();
  }
  __auto_type kept = &ranges[next++ % QUARANTINE_LENGTH];
  kept->start = freed->mapping - freed->page;
  bytes += kept->size = freed->mapped + 2 * freed->page;
  unlock_records();
}

// The mapped bytes just before and just after an allocation, which hold the pattern.
typedef struct {
  CUdeviceptr start;
  size_t size;
} slack;

static slack slack_of(const allocation *guarded, bool after) {
  CUdeviceptr end = guarded->base + guarded->size;
  size_t size =
      at_most(after ? guarded->mapping + guarded->mapped - end : guarded->base - guarded->mapping,
              PATTERN_BYTES);
  return (slack){after ? end : guarded->base - size, size};
}

// Streams share the hardware's queues, so a fill may be stuck behind a kernel that waits for this
// very thread.
static void wait_briefly(CUstream stream) {
  enum { SPINS = 2000, NAPS = 200 };
  for (int tries = 0; tries < SPINS + NAPS && REAL(cuStreamQuery)(stream) == CUDA_ERROR_NOT_READY;
       tries++)
    if (tries >= SPINS) usleep(1000);
}

// On a stream of its own, so that neither the program's work nor its captures are touched.
static CUresult copy_slack(const allocation *guarded, const context *owner,
                           unsigned char bytes[2][PATTERN_BYTES], bool to_device) {
  CUstreamCaptureMode mode = relax_capture();
  CUresult status = CUDA_SUCCESS;
  for (int after = 0; after < 2 && !status; after++) {
    slack part = slack_of(guarded, after);
    if (part.size)
      status =
          to_device
              ? REAL(cuMemcpyHtoDAsync)(part.start, bytes[after], part.size, owner->own_stream)
              : REAL(cuMemcpyDtoHAsync)(bytes[after], part.start, part.size, owner->own_stream);
  }
  if (!status && to_device) wait_briefly(owner->own_stream);
  if (!status && !to_device) status = REAL(cuStreamSynchronize)(owner->own_stream);
  restore_capture(mode);
  return status;
}

int find_slack_writes(const allocation *guarded, slack_write found[2]) {
  int count = 0;
  unsigned char bytes[2][PATTERN_BYTES];
  if (REAL(cuCtxPushCurrent)(guarded->context)) return 0;
  const context *owner = current_context();
  bool copied = owner && !copy_slack(guarded, owner, bytes, false);
  for (int after = 0; copied && after < 2; after++) {
    slack part = slack_of(guarded, after);
    size_t first = 0, end = part.size;
    while (first < end && bytes[after][first] == PATTERN)
      first++;
    while (first < end && bytes[after][end - 1] == PATTERN)
      end--;
    if (first == end) continue;
    found[count++] = (slack_write){(long long)(part.start + first - guarded->base),
                                   (long long)(part.start + end - 1 - guarded->base)};
  }
  REAL(cuCtxPopCurrent)(&(CUcontext){NULL});
  return count;
}

static CUmemAllocationProp properties_for(CUdevice device) {
  CUmemAllocationProp properties = {
      .type = CU_MEM_ALLOCATION_TYPE_PINNED,
      .location = {.type = CU_MEM_LOCATION_TYPE_DEVICE, .id = device}};
  int exportable = 0, for_network_cards = 0;
  REAL(cuDeviceGetAttribute)
  (&exportable, CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED, device);
  REAL(cuDeviceGetAttribute)
  (&for_network_cards, CU_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_WITH_CUDA_VMM_SUPPORTED, device);
  if (exportable) properties.requestedHandleTypes = CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR;
  properties.allocFlags.gpuDirectRDMACapable = (unsigned char)for_network_cards;
  return properties;
}

bool guard(allocation *wanted, const context *owner, size_t alignment) {
  CUmemAllocationProp properties = properties_for(wanted->device);
  CUmemGenericAllocationHandle memory = 0;
  allocation made = *wanted;
  size_t total = 0;
  if (!owner->own_stream || REAL(cuDeviceTotalMem)(&total, made.device) || made.size > total ||
      REAL(cuMemGetAllocationGranularity)(&made.page, &properties,
                                          CU_MEM_ALLOC_GRANULARITY_MINIMUM) ||
      guard_padding(made.device) + padding_of(&made) > total / 16)
    return false;
  made.mapped = round_up(made.size, made.page);
  if (REAL(cuMemCreate)(&memory, made.mapped, &properties, 0) || map_guarded(&made, memory))
    return false;
  // The driver's allocations and frees obey the rules of graph capture, and its frees wait for the
  // GPU. A one-byte twin of the driver's own brings all that along.
  if (REAL(cuMemAlloc)(&made.twin, 1)) {
    made.twin = 0;
    unmap_guarded(&made);
    return false;
  }
  unsigned char pattern[2][PATTERN_BYTES];
  made.base = made.mapping + (run_mailbox->memory.guard == GUARD_END
                                  ? (made.mapped - made.size) / alignment * alignment
                                  : 0);
  copy_slack(&made, owner, memset(pattern, PATTERN, sizeof pattern), true);
  padding[made.device % MOST_DEVICES] += padding_of(&made);
  *wanted = made;
  return true;
}

// Peer access covers only the driver's own allocations; a mapping has to be opened to each device.
void set_peer_access(CUdevice reader, CUdevice holder, bool allowed) {
  if (allowed)
    peers[holder % MOST_DEVICES] |= 1ULL << reader % MOST_DEVICES;
  else
    peers[holder % MOST_DEVICES] &= ~(1ULL << reader % MOST_DEVICES);
  size_t count = 0;
  allocation *list = list_allocations(&count);
  for (size_t i = 0; i < count; i++)
    if (list[i].mapping && list[i].device == holder && holder != reader)
      set_access(&list[i], reader, allowed);
  free(list);
}
