#include "tool/preload/records/contexts.h"
#include "tool/preload/records/launches.h"

static context contexts[MOST_CONTEXTS];

context *context_at(int index) { return contexts[index].handle ? &contexts[index] : NULL; }

context *find_context(CUcontext handle) {
  for (int i = 0; handle && i < MOST_CONTEXTS; i++)
    if (contexts[i].handle == handle) return &contexts[i];
  return NULL;
}

static context *add_context(CUcontext handle) {
  CUdevice device = 0;
  CUstream stream = NULL;
  if (REAL(cuCtxGetDevice)(&device)) return NULL;
  if (run_mailbox->memory.guard) REAL(cuStreamCreate)(&stream, CU_STREAM_NON_BLOCKING);
  volatile uint32_t *marks = NULL;
  CUdeviceptr device_marks = run_mailbox->process.dumps ? 0 : map_marks(&marks);
  uint64_t now = launch_count();
  if (!now) touch_launch_records();
  lock_records();
  context *known = find_context(handle);
  for (context *unused = contexts; !known && unused < contexts + MOST_CONTEXTS; unused++) {
    if (unused->handle) continue;
    known = unused;
    known->device = device, known->born = now, known->own_stream = stream;
    known->launched = false;
    known->watched = false;
    unmap_marks(known->marks);
    known->marks = marks, known->device_marks = device_marks;
    known->handle = handle;
  }
  unlock_records();
  return known;
}

context *current_context(void) {
  CUcontext handle = NULL;
  if (REAL(cuCtxGetCurrent)(&handle) || !handle) return NULL;
  context *known = find_context(handle);
  return known ? known : add_context(handle);
}
