#include "tool/preload/records/contexts.h"
#include "src/model/status.h"

#include <sys/mman.h>

static const size_t MARK_BYTES = MOST_STREAMS * sizeof(uint32_t);

static context contexts[MOST_CONTEXTS];
static pthread_mutex_t adding = PTHREAD_MUTEX_INITIALIZER;

context *context_at(int index) { return contexts[index].handle ? &contexts[index] : NULL; }

static context *find_entry(CUcontext handle) {
  for (int i = 0; i < MOST_CONTEXTS; i++)
    if (contexts[i].handle == handle) return &contexts[i];
  return NULL;
}

context *find_context(CUcontext handle) { return handle ? find_entry(handle) : NULL; }

bool push_context(const context *wanted) {
  return wanted && wanted->handle && !REAL(cuCtxPushCurrent)(wanted->handle);
}

void pop_context(void) { REAL(cuCtxPopCurrent)(&(CUcontext){NULL}); }

bool is_current_context_lost(void) {
  size_t limit = 0;
  return cucheck__is_sticky((int)REAL(cuCtxGetLimit)(&limit, CU_LIMIT_STACK_SIZE));
}

// The memory is this library's own, so that it cannot go away while another thread reads it.
static void map_marks(context *owner) {
  if (!owner->marks) {
    void *pages =
        mmap(NULL, MARK_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) return;
    owner->marks = pages;
  }
  unsigned flags = CU_MEMHOSTREGISTER_PORTABLE | CU_MEMHOSTREGISTER_DEVICEMAP;
  CUstreamCaptureMode mode = relax_capture();
  if (!REAL(cuMemHostRegister)((void *)owner->marks, MARK_BYTES, flags))
    REAL(cuMemHostGetDevicePointer)(&owner->marks_on_device, (void *)owner->marks, 0);
  restore_capture(mode);
}

static context *add_context(CUcontext handle) {
  context *added = find_entry(NULL);
  if (!added || REAL(cuCtxGetDevice)(&added->device)) return NULL;
  added->watched = false;
  added->launched = false;
  added->marks_on_device = 0;
  map_marks(added);
  added->handle = handle;
  return added;
}

context *current_context(void) {
  CUcontext handle = NULL;
  if (REAL(cuCtxGetCurrent)(&handle) || !handle) return NULL;
  context *known = find_context(handle);
  if (known) return known;
  pthread_mutex_lock(&adding);
  known = find_context(handle);
  if (!known) known = add_context(handle);
  pthread_mutex_unlock(&adding);
  return known;
}

// A green context leaves what it registered to the primary one, so it is taken back here.
void forget_context(context *ending) {
  if (ending->marks_on_device && push_context(ending)) {
    REAL(cuMemHostUnregister)((void *)ending->marks);
    pop_context();
  }
  ending->handle = NULL;
}
