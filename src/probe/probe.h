// Gathers the facts about a failure, with calls that leave a graph capture intact. Any may fail.
#pragma once
#include "src/probe/log.h"
#include "src/probe/suspects.h"
#include "src/report/report.h"

CUCHECK__COLD void cucheck__probe_process(cucheck__facts *facts) {
  char text[256];
  cucheck__read_file("/proc/self/stat", text, sizeof text);
  facts->is_forked = cucheck__is_forked(text);
  facts->launches_block = cucheck__launches_block();
  facts->visible_devices = getenv("CUDA_VISIBLE_DEVICES");
  facts->runtime_version = CUDART_VERSION;
  cudaDriverGetVersion(&facts->driver_version);

  // The name is only for suggesting the command, which may be what is running the program.
  if (getenv("CUCHECK_RUN_FOLDER")) return;
  cucheck__read_file("/proc/self/cmdline", text, sizeof text);
  size_t length = strlen(text);
  int is_whole = length < sizeof facts->program;
  cucheck__copy(facts->program, sizeof facts->program, is_whole ? text : "PROGRAM");
  facts->has_arguments = !is_whole || text[length + 1];
}

// Asking about health creates a context, which a mere bad argument is no reason to do.
CUCHECK__COLD int cucheck__is_worth_a_context(const cucheck_report *report) {
  int code = cucheck__runtime_code(report);
  if (code == cudaErrorMemoryAllocation) return 1;
  return report->library != CUCHECK_DRIVER && code != cudaErrorInvalidValue &&
         code != cudaErrorInvalidDevice;
}

CUCHECK__COLD void cucheck__probe_device(cucheck__facts *facts, const cucheck_report *report) {
  facts->health = (int)cudaGetDeviceCount(&facts->device_count);
  if (!facts->health) facts->health = (int)cudaGetDevice(&facts->device); // fails after a fork
  if (facts->health) return;

  struct cudaDeviceProp properties;
  if (!cudaGetDeviceProperties(&properties, facts->device)) {
    cucheck__copy(facts->device_name, sizeof facts->device_name, properties.name);
    facts->capability = properties.major * 10 + properties.minor;
    facts->shared_opt_in = (int)properties.sharedMemPerBlockOptin;
  }
  facts->has_context = cucheck__current_context() != NULL;
  if (!facts->has_context && !cucheck__is_worth_a_context(report)) return;
  facts->health = cucheck__probe_health();
  if (facts->health || cudaMemGetInfo(&facts->free_memory, &facts->total_memory))
    facts->total_memory = 0;
}

// Whether the status of a report is the one from the thread's latest refusal.
CUCHECK__COLD int cucheck__is_that_refusal(const cucheck__refusal *refusal,
                                           const cucheck_report *report,
                                           const cucheck__facts *facts) {
  if (report->library != CUCHECK_CUDA || refusal->status != report->code) return 0;
  // Once it has been read, the same number as the last error is a later call's.
  if (refusal->was_read && facts->last_error == report->code) return 0;
  if (facts->moment != CUCHECK__IN_CALL) return 1;
  cucheck__words callee = cucheck__callee(report->expression);
  return !cucheck__is_function_of(callee.text, "cuda") || strcmp(callee.text, refusal->call) == 0;
}

CUCHECK__COLD void cucheck__probe_refusal(cucheck__facts *facts, const cucheck_report *report) {
  int code = cucheck__runtime_code(report);
  if (!code || cucheck__is_from_cucheck(facts->moment)) return;
  cucheck__words callee = cucheck__callee(report->expression);
  const char *failed_just_now = NULL;
  if (facts->moment == CUCHECK__IN_CALL) failed_just_now = callee.text;
  if (facts->moment == CUCHECK__IN_LAUNCH) failed_just_now = "cuLaunch";
  cucheck__probe_log(code, failed_just_now, &facts->log);

  cucheck__refusal *refusal = &cucheck__this_thread()->refusal;
  if (!cucheck__is_that_refusal(refusal, report, facts)) return;
  facts->refusal = *refusal;
  refusal->status = 0;
  const char *call = *facts->refusal.call ? facts->refusal.call : "cuLaunch";
  if (!cucheck__is_made_by(facts->log.call, call)) memset(&facts->log, 0, sizeof facts->log);
  if (facts->refusal.copy.symbol && code == cudaErrorInvalidValue)
    cudaGetSymbolSize(&facts->symbol_size, facts->refusal.copy.symbol);
}

// `earlier_fault` is one that a report has given. After that and a reset, every call says only that
// the device is unavailable.
CUCHECK__COLD int cucheck__find_fault(int code, int health, int earlier_fault) {
  if (cucheck__is_sticky(code)) return code;
  if (cucheck__is_sticky(health)) return health;
  if (cucheck__property_of(CUCHECK_CUDA, health) == CUCHECK__IS_MAY_STICK) return health;
  return health == cudaErrorDevicesUnavailable ? earlier_fault : 0;
}

// The caller has filled in what it knows of the check.
CUCHECK__COLD void cucheck__probe(cucheck__facts *facts, const cucheck_report *report,
                                  int earlier_fault) {
  cucheck__probe_refusal(facts, report); // first, since the other probes may add to the log
  cucheck__probe_process(facts);
  // The state of the GPU is never why a compiler fails.
  if (report->library != CUCHECK_NVRTC) cucheck__probe_device(facts, report);
  cucheck__skip_log();
  facts->fault = cucheck__find_fault(cucheck__runtime_code(report), facts->health, earlier_fault);
  if (facts->fault) cucheck__probe_suspects(facts);
}
