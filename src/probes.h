// Asks CUDA for the facts about a failure, using only calls that leave a graph capture intact. Any
// of them may fail.
#pragma once
#include "driver_log.h"
#include "findings.h"
#include "pointer_probe.h"
#include "shared_state.h"

// Stores a driver function, or NULL, in the function pointer at `function`. The runtime finds it,
// so nothing is linked.
CUCHECK_COLD void cucheck_find_in_driver(const char *name, void *function) {
  void *found = NULL;
#if CUDART_VERSION >= 13000
  cudaError_t status =
      cudaGetDriverEntryPointByVersion(name, &found, 12090, cudaEnableLegacyStream, NULL);
#elif CUDART_VERSION >= 12000
  cudaError_t status = cudaGetDriverEntryPoint(name, &found, cudaEnableLegacyStream, NULL);
#else
  cudaError_t status = cudaGetDriverEntryPoint(name, &found, cudaEnableLegacyStream);
#endif
  if (status) found = NULL;
  memcpy(function, &found, sizeof found);
}

CUCHECK_COLD int cucheck_attribute(enum cudaDeviceAttr attribute, int device) {
  int value = 0;
  return cudaDeviceGetAttribute(&value, attribute, device) ? 0 : value;
}

CUCHECK_COLD int cucheck_current_device(void) {
  int device = 0;
  return cudaGetDevice(&device) ? 0 : device;
}

CUCHECK_COLD void *cucheck_current_context(void) {
  int(CUDARTAPI * get)(void **);
  void *context = NULL;
  cucheck_find_in_driver("cuCtxGetCurrent", &get);
  return get && !get(&context) ? context : NULL;
}

// Returns a sticky fault if there is one. It also gives this thread a context, if it had none.
CUCHECK_COLD int cucheck_probe_health(void) {
  size_t limit = 0;
  return (int)cudaDeviceGetLimit(&limit, cudaLimitStackSize);
}

// Each thread reads on from where it stopped, so no entry is offered for two failures. The
// runtime's own log functions would create a context.
CUCHECK_COLD void cucheck_probe_log(int code, const char *callee, cucheck_log_entry *entry) {
#if CUDART_VERSION >= 12090
  int(CUDARTAPI * dump)(unsigned *, char *, size_t *, unsigned),
      (CUDARTAPI * skip)(unsigned *, unsigned);
  cucheck_find_in_driver("cuLogsDumpToMemory", &dump);
  cucheck_find_in_driver("cuLogsCurrent", &skip);
  if (!dump || !skip) return;
  char log[25600]; // the documented maximum; a smaller buffer gets only a complaint
  size_t size = sizeof log;
  unsigned long long thread = cucheck_thread_id();
  cucheck_shared_state *state = cucheck_lock();
  unsigned reader = (unsigned)(thread % (unsigned)CUCHECK_COUNT(state->log_readers));
  unsigned position =
      state->log_readers[reader].thread == thread ? state->log_readers[reader].position : 0;
  cucheck_unlock();
  if (entry ? dump(&position, log, &size, 0) : skip(&position, 0)) return;
  cucheck_lock()->log_readers[reader].thread = thread;
  state->log_readers[reader].position = position;
  cucheck_unlock();
  if (!entry) return;
  struct timespec now = {0, 0};
#ifdef TIME_UTC
  timespec_get(&now, TIME_UTC);
#endif
  log[size < sizeof log ? size : sizeof log - 1] = 0;
  cucheck_read_log(log, thread, code, callee,
                   (long)(now.tv_sec % 900) * 1000 + now.tv_nsec / 1000000, entry);
#else
  (void)code, (void)callee, (void)entry;
#endif
}

// Keeps the most suspicious launches, the latest first among equals, and each line of source once.
// They are offered latest first, and that one always stays: the others may have finished at a wait
// that cucheck did not see.
CUCHECK_COLD void cucheck_keep_suspect(cucheck_facts *facts, const cucheck_suspect *suspect) {
  cucheck_suspect *kept = facts->suspects;
  int at = 0;
  while (at < facts->suspect_count && (kept[at].launch.line != suspect->launch.line ||
                                       strcmp(kept[at].launch.file, suspect->launch.file) != 0))
    at++;
  if (at == CUCHECK_COUNT(facts->suspects)) at -= kept[at - 1].latest ? 2 : 1;
  if (at == facts->suspect_count)
    facts->suspect_count++;
  else if (kept[at].weight >= suspect->weight)
    return;
  for (; at && kept[at - 1].weight < suspect->weight; at--)
    kept[at] = kept[at - 1];
  kept[at] = *suspect;
}

// Freed memory often starts where a live allocation ends. A true end pointer comes with a pointer
// into that allocation, but so may the start of a large freed neighbour, which lies on a page
// boundary.
CUCHECK_COLD int cucheck_is_lone_end(cucheck_pointer_query query, const cucheck_launch *launch,
                                     uintptr_t address) {
  cucheck_pointer before = cucheck_locate(query, address - 1);
  for (int i = 0; i < launch->pointer_count && address % (2 << 20); i++)
    if (launch->pointers[i] >= before.base && launch->pointers[i] < address) return 0;
  return before.size && cucheck_locate(query, address).place == CUCHECK_NOWHERE;
}

CUCHECK_COLD void cucheck_probe_history(cucheck_facts *facts) {
  cucheck_pointer_query query = NULL;
  cucheck_suspect suspect;
  cucheck_find_in_driver("cuPointerGetAttributes", &query);
  // When launches block, those before this one have finished.
  unsigned ages = facts->launches_block && facts->moment == CUCHECK_IN_LAUNCH ? 1 : CUCHECK_HISTORY;
  for (unsigned age = 0; age < ages; age++) {
    if (!cucheck_recall(age, &suspect.launch)) continue;
    int pageable = cucheck_attribute(cudaDevAttrPageableMemoryAccess, suspect.launch.device);
    suspect.weight = 0;
    suspect.latest = !facts->suspect_count;
    for (int i = 0; i < suspect.launch.pointer_count; i++) {
      cucheck_pointer *pointer = &suspect.pointers[i];
      *pointer = cucheck_locate_argument(query, suspect.launch.pointers[i], pageable);
      if (!pointer->place && cucheck_is_lone_end(query, &suspect.launch, pointer->address))
        pointer->place = CUCHECK_AT_END;
      // The driver answers for the current device only.
      if (pointer->size && (suspect.launch.device != facts->device || !facts->has_context))
        pointer->place = CUCHECK_REACHABLE;
      if ((int)pointer->place > suspect.weight) suspect.weight = (int)pointer->place;
    }
    cucheck_keep_suspect(facts, &suspect);
  }
  cucheck_shared_state *state = cucheck_lock();
  int device = facts->device < 0 ? 0 : facts->device % CUCHECK_DEVICES;
  for (int i = 0; i < CUCHECK_DEVICES; i++)
    facts->launches_since += state->devices[i].launched - state->devices[i].finished;
  if (ages == 1 || facts->launches_since < (unsigned)facts->suspect_count)
    facts->launches_since = (unsigned)facts->suspect_count;
  memcpy(facts->clean_file, state->devices[device].clean_file, sizeof facts->clean_file);
  facts->clean_line = state->devices[device].clean_line;
  cucheck_unlock();
}

CUCHECK_COLD int cucheck_is_switched_on(const char *variable) {
  const char *value = getenv(variable);
  return value && strtol(value, NULL, 10);
}
#define cucheck_launches_block() cucheck_is_switched_on("CUDA_LAUNCH_BLOCKING")
// A launch that blocks returns its own fault, and so belongs in the history although it failed.
#define cucheck_is_own_fault(status) (cucheck_is_kernel_fault(status) && cucheck_launches_block())

CUCHECK_COLD void cucheck_probe_setting(cucheck_facts *facts) {
  char stat[256];
  cucheck_read_file("/proc/self/stat", stat, sizeof stat);
  cucheck_read_file("/proc/self/cmdline", facts->program, sizeof facts->program);
  facts->forked = cucheck_is_forked(stat);
  facts->launches_block = cucheck_launches_block();
  facts->under_command = !!getenv("CUCHECK_RUN_FOLDER");
  facts->visible_devices = getenv("CUDA_VISIBLE_DEVICES");
  facts->runtime_version = CUDART_VERSION;
  cudaDriverGetVersion(&facts->driver_version);
}

CUCHECK_COLD void cucheck_probe_device(cucheck_facts *facts, const cucheck_report *report) {
  struct cudaDeviceProp properties;
  if (report->library == CUCHECK_NVRTC)
    return; // a compiler: the state of the GPU is never why it fails
  facts->health = (int)cudaGetDeviceCount(&facts->device_count);
  if (!facts->health)
    facts->health = (int)cudaGetDevice(&facts->device); // after a fork, only this one fails
  if (facts->health) return;
  if (!cudaGetDeviceProperties(&properties, facts->device)) {
    cucheck_copy(facts->device_name, sizeof facts->device_name, properties.name, 0);
    facts->capability = properties.major * 10 + properties.minor;
  }
  facts->has_context = cucheck_current_context() != NULL;
  // Asking would create a context, which a mere bad argument is no reason to do.
  int code = cucheck_runtime_code(report);
  if (!facts->has_context && (code == 1 || code == 101 || report->library == CUCHECK_DRIVER) &&
      code != 2)
    return;
  facts->health = cucheck_probe_health();
  if (facts->health || cudaMemGetInfo(&facts->free_memory, &facts->total_memory))
    facts->total_memory = 0;
}

// The caller has set the moment and what it knows of the check.
CUCHECK_COLD void cucheck_probe(cucheck_facts *facts, const cucheck_report *report) {
  int code = cucheck_runtime_code(report);
  const char *callee = facts->moment == CUCHECK_IN_CALL     ? cucheck_callee(report->expression)
                       : facts->moment == CUCHECK_IN_LAUNCH ? "cuLaunch"
                                                            : NULL;
  facts->device = facts->health = -1;
  // Once another thread is exiting, the runtime may be torn down in the middle of a call.
  cucheck_shared_state *state = cucheck_lock();
  int too_late = state->stopping && state->stopping_thread != cucheck_thread_id();
  state->failures++;
  state->probing += !too_late;
  cucheck_unlock();
  if (too_late) return;
  // First, since the other probes may add entries.
  if (code && facts->moment < CUCHECK_WAIT_BEFORE) cucheck_probe_log(code, callee, &facts->log);
  cucheck_probe_setting(facts);
  cucheck_probe_device(facts, report);
  cucheck_probe_log(0, NULL, NULL);
  int fault = cucheck_is_fatal(code) ? code : cucheck_is_fatal(facts->health) ? facts->health : 0;
  if (fault) cucheck_probe_history(facts);
  cucheck_lock()->probing--;
  if (!state->lost) state->lost = fault;
  facts->lost_earlier = state->lost;
  cucheck_unlock();
}
