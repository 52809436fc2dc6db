#include "tool/preload/records/launches.h"
#include "tool/preload/records/allocations.h"
#include "src/model/status.h"
#include "src/base/text.h"

#include <sys/mman.h>

launch launches[LAUNCHES_KEPT], captures[CAPTURES_KEPT];
atomic_bool progress_unknown;
static atomic_ullong launched;
size_t next_launch;
size_t next_capture;

uint64_t launch_count(void) { return launched; }

// In a virtual machine, page faults would otherwise add a tenth to each of the first thousands of
// launches.
void touch_launch_records(void) {
  lock_records();
  for (volatile launch *each = launches; each < launches + LAUNCHES_KEPT; each++)
    each->number |= 0;
  unlock_records();
}

// Under `trace`, each launch is followed in its stream by a write of its number to host memory,
// which stays readable after a fault. Each context has its own marks, since they are unmapped with
// it.
CUdeviceptr map_marks(volatile uint32_t **marks) {
  const size_t bytes = LAUNCHES_KEPT * sizeof **marks;
  void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) return 0;
  CUdeviceptr alias = 0;
  CUstreamCaptureMode mode = relax_capture();
  if (!REAL(cuMemHostRegister)(memory, bytes, CU_MEMHOSTREGISTER_DEVICEMAP))
    REAL(cuMemHostGetDevicePointer)(&alias, memory, 0);
  restore_capture(mode);
  *marks = memory;
  return alias;
}

void unmap_marks(volatile uint32_t *marks) {
  if (marks) munmap((void *)marks, LAUNCHES_KEPT * sizeof *marks);
}

static void mark_progress(const launch *made, size_t slot) {
  CUdeviceptr marks = made->context ? made->context->device_marks : 0;
  CUresult status =
      marks ? REAL(cuStreamWriteValue32)(made->stream, marks + slot * sizeof(uint32_t),
                                         (uint32_t)made->number, CU_STREAM_WRITE_VALUE_DEFAULT)
            : CUDA_ERROR_NOT_SUPPORTED;
  if (status && !cucheck__is_sticky((int)status)) progress_unknown = true;
}

bool is_unfinished(const launch *made) {
  const context *owner = made->context;
  return made->number && owner && owner->handle && made->number > owner->born &&
         (!owner->marks || owner->marks[made - launches] != (uint32_t)made->number);
}

// Steps over unfinished launches, so that a long kernel is not forgotten while other streams run
// ahead.
static launch *free_slot(void) {
  for (int tries = 0; tries < 64; tries++) {
    launch *slot = &launches[next_launch++ % LAUNCHES_KEPT];
    if (run_mailbox->process.dumps || progress_unknown || !is_unfinished(slot)) return slot;
  }
  progress_unknown = true;
  return &launches[next_launch++ % LAUNCHES_KEPT];
}

size_t parameter_bytes(const kernel *known) {
  int count = known ? known->layout.count : 0;
  return count ? (size_t)known->layout.offset[count - 1] + known->layout.size[count - 1] : 0;
}

// The record is made first: another thread may notice this launch's fault before the call returns.
CUresult launch_and_record(driver_call *call, launch *record) {
  record->thread = pthread_self();
  record->stack = current_stack((uintptr_t)record->kernel);
  // A dump names its kernel, so `line` needs no marks.
  bool captured = is_capturing(record->stream, &record->graph),
       marked = !run_mailbox->process.dumps && !captured;
  if (record->context && !record->context->launched) record->context->launched = true;
  lock_records();
  record->number = ++launched;
  launch *slot = captured ? &captures[next_capture++ % CAPTURES_KEPT] : free_slot();
  memcpy(slot, record, offsetof(launch, words) + (parameter_bytes(record->kernel) + 7) / 8 * 8);
  const char *next = (const char *)&launches[next_launch % LAUNCHES_KEPT];
  unlock_records();
  for (int line = 0; line < 3; line++)
    __builtin_prefetch(next + 64 * line, 1); // the ring is larger than the cache

  CUresult status = forward(call);
  if (!status && marked && !progress_unknown) mark_progress(record, (size_t)(slot - launches));
  if (!status) return status;
  // Only a launch that blocks can return its own fault.
  const char *blocking = getenv("CUDA_LAUNCH_BLOCKING");
  if (cucheck__is_sticky((int)status) && blocking && strtol(blocking, NULL, 10)) return status;
  lock_records();
  if (slot->number == record->number) slot->number = 0;
  unlock_records();
  return status;
}

void copy_parameters(launch *into, void **parameters, void **extra) {
  size_t bytes = parameter_bytes(into->kernel), packed_bytes = 0;
  const void *packed = NULL;
  memset(into->words, 0, (bytes + 7) / 8 * 8);
  for (; extra && extra[0] != CU_LAUNCH_PARAM_END; extra += 2) {
    if (extra[0] == CU_LAUNCH_PARAM_BUFFER_POINTER) packed = extra[1];
    if (extra[0] == CU_LAUNCH_PARAM_BUFFER_SIZE && extra[1]) packed_bytes = *(size_t *)extra[1];
  }
  if (packed) memcpy(into->words, packed, packed_bytes < bytes ? packed_bytes : bytes);
  for (int i = 0; bytes && parameters && i < into->kernel->layout.count; i++)
    if (parameters[i])
      memcpy((char *)into->words + into->kernel->layout.offset[i], parameters[i],
             into->kernel->layout.size[i]);
}

static void find_end_pointers(memory_facts *words, size_t count) {
  for (memory_facts *end = words; end < words + count; end++)
    for (const memory_facts *start = words; end->freed && start < words + count; start++)
      end->ends_argument |= start->recorded && !start->freed &&
                            start->pointer.base + start->pointer.size == end->pointer.address;
}

void export_launch(incident *into, const launch *made, uint64_t as_of) {
  if (into->launch_count == MOST_LAUNCHES) return;
  launch_facts *facts = &into->launches[into->launch_count++];
  facts->kind = !made->exec ? KERNEL_LAUNCH : made->kernel ? GRAPH_KERNEL : GRAPH_LAUNCH;
  facts->stack = export_stack(into, made->stack);
  facts->device = made->context ? made->context->device : into->device;
  facts->shape.shared = made->shared;
  for (int i = 0; i < 3; i++)
    facts->shape.grid.side[i] = made->grid[i], facts->shape.block.side[i] = made->block[i];
  if (!made->kernel) return;
  cucheck__copy(facts->kernel, sizeof facts->kernel, made->kernel->name);
  facts->layout = made->kernel->layout;
  memcpy(facts->words, made->words, parameter_bytes(made->kernel));
  // The driver says what is reachable from the current context.
  bool pushed = made->context && !REAL(cuCtxPushCurrent)(made->context->handle);
  for (size_t i = 0; i < parameter_bytes(made->kernel) / 8; i++)
    facts->memory[i] = describe_memory(into, facts->words[i], as_of);
  find_end_pointers(facts->memory, parameter_bytes(made->kernel) / 8);
  if (pushed) REAL(cuCtxPopCurrent)(&(CUcontext){NULL});
}
