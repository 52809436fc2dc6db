#include "tool/preload/real/hook.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

mailbox *box;
THREAD_OWN char logged_reason[200];
const char *run_folder;
static atomic_flag records;

// Taken three times a launch, for a few nanoseconds each; a mutex would double the stand-in's whole
// cost.
void lock_records(void) {
  while (atomic_flag_test_and_set_explicit(&records, memory_order_acquire))
    sched_yield();
}
void unlock_records(void) { atomic_flag_clear_explicit(&records, memory_order_release); }

static void map_mailbox(void) {
  const char *folder = getenv(FOLDER_VARIABLE);
  char path[PATH_MAX];
  if (!folder || !(run_folder = strdup(folder))) return;
  snprintf(path, sizeof path, "%s/" MAILBOX_NAME, folder);
  int file = open(path, O_RDWR | O_CLOEXEC);
  void *mapped = mmap(NULL, sizeof *box, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (mapped == MAP_FAILED)
    dprintf(2, "cucheck: process %d is not checked: cannot map %s\n", getpid(), path);
  else
    box = mapped;
  close(file);
  pthread_atfork(lock_records, unlock_records, unlock_records);
}

bool attach(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, map_mailbox);
  return box;
}

static CUresult unsupported(void) { return CUDA_ERROR_NOT_SUPPORTED; }

void *find_real(_Atomic(void *) *cache, const char *name) {
  void *function = atomic_load_explicit(cache, memory_order_relaxed);
  if (function) return function;
  function = dlsym(RTLD_NEXT, name);
  if (!function) {
    dlerror(); // not an error of the program's
    function = (void *)unsupported;
  }
  *cache = function;
  return function;
}

#define WORDS \
  uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d, uintptr_t e, uintptr_t f, uintptr_t g, \
      uintptr_t h, uintptr_t i, uintptr_t j, uintptr_t k, uintptr_t l

CUresult forward(const driver_call *made) {
  const uintptr_t *w = made->argument;
  *logged_reason = 0;
  CUresult (*real)(WORDS) = find_real(&made->hook->real, made->hook->name);
  return real(w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], w[9], w[10], w[11]);
}

CUstream stream_argument(const driver_call *made, CUstream stream) {
  return stream ? stream : made->hook->per_thread_default ? CU_STREAM_PER_THREAD : CU_STREAM_LEGACY;
}

static handler on_lookup;

// The entry points get their public names from labels, since cuda.h declares those names with their
// true types.
#define HOOK(id, name, handler, variant, per_thread) \
  EXPORTED CUresult entry##id(WORDS) __asm__(name); \
  static hook hook##id = {name, handler, variant, per_thread, (void *)entry##id, NULL}; \
  CUresult entry##id(WORDS) { \
    driver_call made = {&hook##id, {a, b, c, d, e, f, g, h, i, j, k, l}}; \
    return attach() ? handler(&made) : forward(&made); \
  }
#include "tool/preload/hooks/hook_list.h"
#undef HOOK

static hook import_hook = {.name = "cuIpcOpenMemHandle_v2", .entry = (void *)cuIpcOpenMemHandle};

static hook *const hooks[] = {
#define HOOK(id, name, ...) &hook##id,
#include "tool/preload/hooks/hook_list.h"
    &import_hook, NULL};

// The runtime asks for each function by name and version. The answer is always one of the driver's
// exported functions, so its address says which.
static CUresult on_lookup(driver_call *made) {
  CUresult status = forward(made);
  void **found = ARGUMENT(made, 1, void **);
  for (int i = 0; !status && hooks[i]; i++)
    if (*found == find_real(&hooks[i]->real, hooks[i]->name)) {
      *found = hooks[i]->entry;
      break;
    }
  return status;
}
