// What every call passes through: the lock, chosen failures, and the checks of handles and state.
#include "driver.h"

#include <pthread.h>
#include <search.h>
#include <stdio.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool initialised, forked;

static _Thread_local struct {
  bool chosen, persistent;
  char function[64];
  long calls, nth;
  int status;
} failure;
static _Thread_local long waits;

void lock_driver(void) { pthread_mutex_lock(&lock); }
void unlock_driver(void) { pthread_mutex_unlock(&lock); }

long setting(const char *variable, long otherwise) {
  const char *value = getenv(variable);
  return value && *value ? strtol(value, NULL, 10) : otherwise;
}

void sim_fail_call(const char *function, long nth, int status, bool persistently) {
  snprintf(failure.function, sizeof failure.function, "%s", function ? function : "");
  failure.chosen = true;
  failure.calls = 0;
  failure.nth = nth;
  failure.status = status;
  failure.persistent = persistently;
}

static void choose_failure_from_environment(void) {
  const char *rule = getenv("SIM_FAIL");
  failure.chosen = true;
  if (!rule) return;
  // NOLINTNEXTLINE(cert-err34-c): the numbers are a test's own.
  if (sscanf(rule, "%63[^:]:%ld:%d", failure.function, &failure.nth, &failure.status) != 3) {
    fprintf(stderr, "SIM_FAIL=%s is not FUNCTION:N:STATUS\n", rule);
    abort();
  }
  failure.persistent = strchr(rule, '+');
}

// A function's suffixes, as in cuMemcpyHtoD_v2_ptds, are not part of its name.
static bool is_counted(const char *function) {
  size_t length = strlen(failure.function);
  if (!length) return true;
  if (strncmp(function, failure.function, length) != 0) return false;
  return function[length] == '\0' || function[length] == '_';
}

int sim_count_call(const char *function) {
  if (!failure.chosen) choose_failure_from_environment();
  if (!is_counted(function)) return 0;
  failure.calls++;
  if (!failure.nth || failure.calls < failure.nth) return 0;
  return failure.calls == failure.nth || failure.persistent ? failure.status : 0;
}

long sim_calls(void) { return failure.calls; }
long sim_waits(void) { return waits; }
void count_wait(void) { waits++; }

CUresult enter(const char *function, need needed) {
  lock_driver();
  TRY(sim_count_call(function));
  if (needed == NEEDS_NOTHING) return CUDA_SUCCESS;
  if (!initialised || forked) return CUDA_ERROR_NOT_INITIALIZED;
  if (needed == NEEDS_INIT) return CUDA_SUCCESS;
  if (!current_context()) return CUDA_ERROR_INVALID_CONTEXT;
  if (!is_handle(current_context(), CONTEXT)) return CUDA_ERROR_CONTEXT_IS_DESTROYED;
  return needed == NEEDS_HEALTH ? fault_of(current_context()) : CUDA_SUCCESS;
}

void leave(const CUresult *unused) { unlock_driver(); }

static void enter_child(void) {
  forked = true;
  unlock_driver();
}

CUresult cuInit(unsigned flags) {
  ENTER(NEEDS_NOTHING);
  if (forked) return CUDA_ERROR_NOT_INITIALIZED;
  if (flags) return CUDA_ERROR_INVALID_VALUE;
  if (!device_count()) return CUDA_ERROR_NO_DEVICE;
  if (!initialised) pthread_atfork(lock_driver, unlock_driver, enter_child);
  initialised = true;
  return CUDA_SUCCESS;
}

void *zeroed(size_t size) {
  void *memory = calloc(1, size);
  if (memory) return memory;
  perror("the simulated driver");
  abort();
}

typedef struct {
  const void *handle;
  handle_kind kind;
  bool ended;
} handle_record;

static void *handles;

static int compare_handles(const void *left, const void *right) {
  uintptr_t a = (uintptr_t)((const handle_record *)left)->handle;
  uintptr_t b = (uintptr_t)((const handle_record *)right)->handle;
  return (a > b) - (a < b);
}

static handle_record *find_handle(const void *handle) {
  handle_record **found = tfind(&(handle_record){.handle = handle}, &handles, compare_handles);
  return found ? *found : NULL;
}

void *new_handle(handle_kind kind, size_t size) {
  void *handle = zeroed(size);
  handle_record *record = zeroed(sizeof *record);
  *record = (handle_record){.handle = handle, .kind = kind};
  tsearch(record, &handles, compare_handles);
  return handle;
}

bool is_handle(const void *handle, handle_kind kind) {
  const handle_record *record = find_handle(handle);
  return record && record->kind == kind && !record->ended;
}

void end_handle(void *handle) { find_handle(handle)->ended = true; }
