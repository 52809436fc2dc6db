#include "tests/memory/fake_driver.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

fake_device fake = {.total = (size_t)1 << 40, .failure = CUDA_ERROR_UNKNOWN};

static bool fails(void) { return ++fake.calls == fake.failing_call; }

static CUresult acquire(atomic_int *outstanding) {
  if (fails()) return fake.failure;
  ++*outstanding;
  return CUDA_SUCCESS;
}

static CUresult measure(CUdevice device, device_memory *memory) {
  (void)device;
  size_t free_bytes = fake.total - fake.taken_by_others - fake.mapped_bytes;
  *memory = (device_memory){FAKE_PAGE, free_bytes, fake.total};
  return fails() ? fake.failure : CUDA_SUCCESS;
}

static CUresult allocate_token(CUdeviceptr *token) {
  *token = 1;
  return acquire(&fake.tokens);
}

static CUresult free_token(CUdeviceptr token) {
  if (fails()) return fake.failure;
  fake.tokens -= token == 1;
  return CUDA_SUCCESS;
}

static CUresult create(CUmemGenericAllocationHandle *memory, size_t size, CUdevice device) {
  (void)device;
  *memory = size;
  return acquire(&fake.handles);
}

static CUresult release(CUmemGenericAllocationHandle memory) {
  fake.handles -= memory != 0;
  return CUDA_SUCCESS;
}

// The driver aligns a reservation to its own page, which is larger than the host's.
static CUresult reserve(CUdeviceptr *start, size_t size) {
  if (acquire(&fake.reservations)) return fake.failure;
  void *found = mmap(NULL, size + FAKE_PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  *start = ((CUdeviceptr)found + FAKE_PAGE - 1) / FAKE_PAGE * FAKE_PAGE;
  return CUDA_SUCCESS;
}

static CUresult unreserve(CUdeviceptr start, size_t size) {
  fake.reservations--;
  munmap((void *)start, size);
  return CUDA_SUCCESS;
}

static CUresult map(CUdeviceptr start, size_t size, CUmemGenericAllocationHandle memory) {
  if (memory != size) return CUDA_ERROR_INVALID_VALUE;
  if (acquire(&fake.mappings)) return fake.failure;
  fake.mapped_bytes += size;
  mprotect((void *)start, size, PROT_READ | PROT_WRITE);
  return CUDA_SUCCESS;
}

static CUresult unmap(CUdeviceptr start, size_t size) {
  fake.mappings--;
  fake.mapped_bytes -= size;
  (void)mmap((void *)start, size, PROT_NONE, MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return CUDA_SUCCESS;
}

static CUresult set_access(CUdeviceptr start, size_t size, CUdevice reader, bool allowed) {
  (void)start;
  (void)size;
  if (fails()) return fake.failure;
  if (allowed)
    fake.readers |= 1U << reader;
  else
    fake.readers &= ~(1U << reader);
  return CUDA_SUCCESS;
}

static CUresult write_memory(CUdeviceptr to, const void *from, size_t size) {
  if (fails()) return fake.failure;
  memcpy((void *)to, from, size);
  return CUDA_SUCCESS;
}

static CUresult read_memory(void *to, CUdeviceptr from, size_t size) {
  if (fails()) return fake.failure;
  memcpy(to, (const void *)from, size);
  return CUDA_SUCCESS;
}

const guard_driver fake_driver = {
    .measure = measure,
    .allocate_token = allocate_token,
    .free_token = free_token,
    .create = create,
    .release = release,
    .reserve = reserve,
    .unreserve = unreserve,
    .map = map,
    .unmap = unmap,
    .set_access = set_access,
    .write = write_memory,
    .read = read_memory,
};

// The kernel refuses to write out a byte that cannot be read.
bool is_mapped(CUdeviceptr address) {
  int ends[2];
  if (pipe(ends)) return false;
  bool readable = write(ends[1], (const void *)address, 1) == 1;
  close(ends[0]);
  close(ends[1]);
  return readable;
}
