#include "tool/preload/records/launches.h"
#include "tool/preload/records/allocations.h"
#include "tool/preload/incident/incidents.h"
#include "src/text.h"

#include <sys/mman.h>

launch launches[LAUNCHES_KEPT], captures[CAPTURES_KEPT];
atomic_bool progress_unknown;
static atomic_ullong launched;
size_t next_launch;
static size_t next_capture;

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
  if (status && !cucheck_is_fatal((int)status)) progress_unknown = true;
}

bool is_unfinished(const launch *made) {
  const context *owner = made->context;
  return made->number && owner && owner->handle && made->number > owner->born &&
         (!owner->marks || owner->marks[made - launches] != (uint32_t)made->number);
}

bool is_capturing(CUstream stream, CUgraph *into) {
  CUstreamCaptureStatus capture = CU_STREAM_CAPTURE_STATUS_NONE;
  typedef CUresult (*query)(CUstream, CUstreamCaptureStatus *, cuuint64_t *, CUgraph *, void *,
                            void *);
  return stream != CU_STREAM_LEGACY &&
         !REAL_AS(query, cuStreamGetCaptureInfo_v2)(stream, &capture, NULL, into, NULL, NULL) &&
         capture;
}

// Steps over unfinished launches, so that a long kernel is not forgotten while other streams run
// ahead.
static launch *free_slot(void) {
  for (int tries = 0; tries < 64; tries++) {
    launch *slot = &launches[next_launch++ % LAUNCHES_KEPT];
    if (box->dumps || progress_unknown || !is_unfinished(slot)) return slot;
  }
  progress_unknown = true;
  return &launches[next_launch++ % LAUNCHES_KEPT];
}

size_t parameter_bytes(const kernel *known) {
  int count = known ? known->layout.count : 0;
  return count ? (size_t)known->layout.offset[count - 1] + known->layout.size[count - 1] : 0;
}

// The record is made first: another thread may notice this launch's fault before the call returns.
static CUresult launch_and_record(driver_call *made, launch *record) {
  record->context = current_context();
  record->thread = pthread_self();
  record->stack = current_stack((uintptr_t)record->kernel);
  // A dump names its kernel, so `line` needs no marks.
  bool captured = is_capturing(record->stream, &record->graph), marked = !box->dumps && !captured;
  if (record->context && !record->context->launched) record->context->launched = true;
  lock_records();
  record->number = ++launched;
  launch *slot = captured ? &captures[next_capture++ % CAPTURES_KEPT] : free_slot();
  memcpy(slot, record, offsetof(launch, words) + (parameter_bytes(record->kernel) + 7) / 8 * 8);
  const char *next = (const char *)&launches[next_launch % LAUNCHES_KEPT];
  unlock_records();
  for (int line = 0; line < 3; line++)
    __builtin_prefetch(next + 64 * line, 1); // the ring is larger than the cache

  CUresult status = forward(made);
  if (!status && marked && !progress_unknown) mark_progress(record, (size_t)(slot - launches));
  if (!status) return status;
  // Only a launch that blocks can return its own fault.
  const char *blocking = getenv("CUDA_LAUNCH_BLOCKING");
  if (cucheck_is_fatal((int)status) && blocking && strtol(blocking, NULL, 10)) return status;
  lock_records();
  if (slot->number == record->number) slot->number = 0;
  unlock_records();
  return status;
}

static void copy_parameters(launch *into, void **parameters, void **extra) {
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
  cucheck_copy(facts->kernel, sizeof facts->kernel, made->kernel->name, false);
  facts->layout = made->kernel->layout;
  memcpy(facts->words, made->words, parameter_bytes(made->kernel));
  // The driver says what is reachable from the current context.
  bool pushed = made->context && !REAL(cuCtxPushCurrent)(made->context->handle);
  for (size_t i = 0; i < parameter_bytes(made->kernel) / 8; i++)
    facts->memory[i] = describe_memory(into, facts->words[i], as_of);
  find_end_pointers(facts->memory, parameter_bytes(made->kernel) / 8);
  if (pushed) REAL(cuCtxPopCurrent)(&(CUcontext){NULL});
}

static void probe_limits(incident *into, CUfunction function, const launch *refused) {
  cucheck_limits *limits = &into->limits;
  int processors = 0;
  if (!refused->kernel ||
      (!refused->kernel->is_function && REAL(cuKernelGetFunction)(&function, (CUkernel)function)))
    return;
  __auto_type of_device = REAL(cuDeviceGetAttribute);
  __auto_type of_kernel = REAL(cuFuncGetAttribute);
  if (of_kernel(&limits->kernel_threads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function)) return;
  of_kernel(&limits->kernel_registers, CU_FUNC_ATTRIBUTE_NUM_REGS, function);
  of_kernel(&limits->static_shared, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, function);
  of_kernel(&limits->dynamic_shared, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, function);
  for (int i = 0; i < 3; i++) {
    of_device(&limits->grid[i], CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X + i, into->device);
    of_device(&limits->block[i], CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X + i, into->device);
    of_kernel(&limits->cluster[i], CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH + i, function);
  }
  of_device(&limits->registers, CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK, into->device);
  of_device(&limits->shared_opt_in, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN,
            into->device);
  of_device(&limits->threads, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK, into->device);
  if (into->status != CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE) return;
  of_device(&processors, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, into->device);
  REAL(cuOccupancyMaxActiveBlocksPerMultiprocessor)
  (&into->resident_blocks, function,
   (int)(refused->block[0] * refused->block[1] * refused->block[2]), refused->shared);
  into->resident_blocks *= processors;
}

CUresult on_launch(driver_call *made) {
  launch record;
  memset(&record, 0, offsetof(launch, words));
  bool configured = made->hook->variant == CONFIGURED_LAUNCH;
  CUfunction function = ARGUMENT(made, configured ? 1 : 0, CUfunction);
  if (configured) {
    const CUlaunchConfig *config = ARGUMENT(made, 0, const CUlaunchConfig *);
    if (!config) return watch(made);
    memcpy(record.grid, (unsigned[]){config->gridDimX, config->gridDimY, config->gridDimZ},
           sizeof record.grid);
    memcpy(record.block, (unsigned[]){config->blockDimX, config->blockDimY, config->blockDimZ},
           sizeof record.block);
    record.shared = config->sharedMemBytes;
    record.stream = stream_argument(made, config->hStream);
  } else {
    for (int i = 0; i < 3; i++)
      record.grid[i] = ARGUMENT(made, 1 + i, unsigned),
      record.block[i] = ARGUMENT(made, 4 + i, unsigned);
    record.shared = ARGUMENT(made, 7, unsigned);
    record.stream = stream_argument(made, ARGUMENT(made, 8, CUstream));
  }
  record.kernel = describe_kernel(function);
  copy_parameters(&record, ARGUMENT(made, configured ? 2 : 9, void **),
                  made->hook->variant == COOPERATIVE_LAUNCH
                      ? NULL
                      : ARGUMENT(made, configured ? 3 : 10, void **));
  CUresult status = launch_and_record(made, &record);
  incident *failure = judge(made, status, FAILED_LAUNCH, record.stack);
  if (!failure) return status;
  export_launch(failure, &record, record.number);
  probe_limits(failure, function, &record);
  post(failure);
  return status;
}

CUresult on_graph_launch(driver_call *made) {
  launch record = {.exec = ARGUMENT(made, 0, CUgraphExec),
                   .stream = stream_argument(made, ARGUMENT(made, 1, CUstream))};
  CUresult status = launch_and_record(made, &record);
  post(judge(made, status, FAILED_CALL, record.stack));
  return status;
}

// Hands the kernels captured into a graph over to its executable. Handles are reused, so old claims
// are dropped.
CUresult on_graph_change(driver_call *made) {
  int change = made->hook->variant;
  CUresult status =
      change == UPDATE ? watch_for_fault(made) : watch(made); // an update is meant to be tried
  if (status) return status;
  CUgraph graph = ARGUMENT(made, change == DESTROY ? 0 : 1, CUgraph);
  CUgraphExec exec = change == DESTROY  ? NULL
                     : change == UPDATE ? ARGUMENT(made, 0, CUgraphExec)
                                        : *ARGUMENT(made, 0, CUgraphExec *);
  lock_records();
  for (launch *kept = captures; kept < captures + CAPTURES_KEPT && kept < captures + next_capture;
       kept++) {
    if (kept->exec == exec) kept->exec = NULL;
    if (kept->graph == graph) kept->graph = NULL, kept->exec = exec;
  }
  unlock_records();
  return status;
}
