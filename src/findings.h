// Derives the cause, the state and the next step from the facts about a failed call.
#pragma once
#include "pointer_findings.h"

// The text of a check from the function that it calls onwards: "CHECK(::cudaFree(p))" gives
// "cudaFree(p))".
CUCHECK_COLD const char *cucheck_callee(const char *check) {
  const char *inside =
      check + strcspn(check, cucheck_starts_with(check, "CUCHECK_SYNC_STREAM") ? "," : "(");
  const char *assigned =
      inside + strspn(inside, "(") + strcspn(inside + strspn(inside, "("), "=(<");
  if (*assigned == '=') inside = assigned;
  return inside + strspn(inside, "(,=: ");
}

// Some editors write a launch as `<< <`, which nvcc accepts.
CUCHECK_COLD int cucheck_is_launch(const char *check) {
  return strstr(check, "<<<") || strstr(check, "<< <");
}

// The status in the runtime's numbers; 0 for a library's own.
CUCHECK_COLD int cucheck_runtime_code(const cucheck_report *report) {
  return report->library == CUCHECK_CUDA || report->library == CUCHECK_DRIVER ? report->code : 0;
}

CUCHECK_COLD void cucheck_explain_state(cucheck_report *report, const cucheck_facts *facts,
                                        cucheck_state state) {
  char device[96] = "";
  report->state = state;
  report->device = facts->device;
  if (*facts->device_name)
    CUCHECK_APPEND(device, " (device %d, %s)", facts->device, facts->device_name);
  if (state == CUCHECK_LOST)
    cucheck_say(report, CUCHECK_STATE, "lost",
                "CUDA is lost to this process; restart it. cudaDeviceReset will not help.%s",
                device);
  if (state == CUCHECK_USABLE)
    cucheck_say(report, CUCHECK_STATE, "usable", "CUDA is still usable.%s", device);
  if (state == CUCHECK_UNAVAILABLE)
    cucheck_say(report, CUCHECK_STATE, "unavailable", "this process cannot use CUDA.%s", device);
}

CUCHECK_COLD void cucheck_suggest_command(cucheck_report *report, const cucheck_facts *facts,
                                          const char *command, const char *gain) {
  // The name is offered for pasting into a shell, so one that would need quoting is left out.
  const char *program = facts->program;
  size_t plain =
      strspn(program, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./+-");
  int whole = !program[plain] && plain + 1 < sizeof facts->program;
  if (*program && !facts->under_command)
    cucheck_say(report, CUCHECK_NEXT, command, "`cucheck %s -- %s%s` %s", command,
                whole ? program : "PROGRAM", !whole || program[plain + 1] ? " ARGS" : "", gain);
}

CUCHECK_COLD void cucheck_explain_history(cucheck_report *report, const cucheck_facts *facts) {
  unsigned long long more = facts->launches_since - (unsigned)facts->suspect_count;
  for (const cucheck_suspect *s = facts->suspects; s < facts->suspects + facts->suspect_count; s++)
    if (s->weight || !facts->clean_before || s->launch.line != report->line ||
        strcmp(s->launch.file, report->file) != 0)
      cucheck_explain_suspect(report, s); // the check's own launch is already named as the cause
  if (more)
    cucheck_say(report, CUCHECK_SUSPECT, "more_launches", "%llu more checked launch%s", more,
                more > 1 ? "es" : "");
  if (facts->clean_line && facts->clean_before != CUCHECK_DEVICE)
    cucheck_say(report, CUCHECK_NOTE, "last_clean", "the last clean SYNC_CHECK was at %s:%d",
                facts->clean_file, facts->clean_line);
}

CUCHECK_COLD void cucheck_explain_fault(cucheck_report *report, const cucheck_facts *facts,
                                        int fault) {
  const char *callee = cucheck_callee(report->expression);
  cucheck_moment moment = facts->moment;
  // A wrapper or a library may run kernels and wait for them, as may any launch under
  // CUDA_LAUNCH_BLOCKING.
  int runs_none =
      moment == CUCHECK_IN_LAUNCH
          ? cucheck_is_launch(callee) || strstr(report->expression, "_LAUNCH(")
          : cucheck_starts_with_any(
                callee,
                "cudaMalloc\0cudaFree\0cudaMem\0cudaHost\0cudaDevice\0cudaSetDev\0"
                "cudaGetDev\0cudaStream\0cudaEvent\0cudaFunc\0cudaGraph\0cudaLaunch\0cuMem\0cuCtx\0"
                "cuStream\0cuEvent\0"
                "cuLaunch\0cufftPlan\0cufftMakePlan\0cublasCreate\0cublasInit\0cublasAlloc\0");
  if (facts->launches_block && (moment == CUCHECK_IN_LAUNCH || strstr(callee, "Launch")))
    runs_none = 0;
  if (moment != CUCHECK_IN_CALL && moment != CUCHECK_IN_LAUNCH)
    runs_none = moment != CUCHECK_WAIT_AFTER;
  if (fault != cucheck_runtime_code(report))
    cucheck_say(report, CUCHECK_CAUSE, "hidden_fault", "CUDA itself has failed with %s (%d): %s",
                cucheck_cuda_name(fault), fault, cucheck_cuda_text(fault));
  if (!cucheck_is_kernel_fault(fault)) return;
  if (facts->clean_before)
    cucheck_say(report, CUCHECK_CAUSE, "this_work",
                "this check's own work, unless another %s ran a kernel meanwhile: the %s was clean "
                "just before.",
                facts->clean_before == CUCHECK_DEVICE ? "thread" : "stream",
                facts->clean_before == CUCHECK_DEVICE ? "device" : "stream");
  else if (runs_none)
    cucheck_say(report, CUCHECK_CAUSE, "earlier_kernel",
                "an earlier kernel. This check only noticed it.");
  else
    cucheck_say(report, CUCHECK_CAUSE, "earlier_or_own_kernel",
                "an earlier kernel, or one that this call ran itself.");
  cucheck_explain_history(report, facts);
  if (fault == 719 || fault == 710)
    cucheck_say(report, CUCHECK_NOTE, "see_message", "%s",
                fault == 710
                    ? "the assert printed its line on stderr"
                    : "if CUCHECK_ASSERT or CUCHECK_INDEX stopped it, their message is on stdout");
  else if (facts->clean_before || facts->suspects[0].weight > CUCHECK_NOWHERE)
    cucheck_suggest_command(report, facts, "line", "gives the line of device code");
  else
    cucheck_suggest_command(report, facts, "trace", "names the launch and its arguments");
}

CUCHECK_COLD void cucheck_explain_startup(cucheck_report *report, const cucheck_facts *facts,
                                          int code) {
  int driver = facts->driver_version, runtime = facts->runtime_version;
  if (code == 34) {
    cucheck_say(report, CUCHECK_NEXT, "stub_driver",
                "take the toolkit's stubs folder off the run-time library path");
  } else if (code == 35 && !driver) {
    cucheck_say(report, CUCHECK_CAUSE, "no_driver", "no NVIDIA driver was found");
    cucheck_say(report, CUCHECK_NEXT, "install_driver",
                "install the driver; in a container, pass the GPU in (--gpus all)");
  } else if (code == 35) {
    cucheck_say(report, CUCHECK_CAUSE, "old_driver",
                "the driver supports CUDA %d.%d; this program was built for %d.%d", driver / 1000,
                driver % 1000 / 10, runtime / 1000, runtime % 1000 / 10);
    cucheck_say(report, CUCHECK_NEXT, "update_driver",
                "update the driver, or build with an older toolkit");
  } else if (code == 100 && facts->visible_devices) {
    cucheck_say(report, CUCHECK_SUSPECT, "hidden_devices", "CUDA_VISIBLE_DEVICES is \"%s\"",
                facts->visible_devices);
    cucheck_say(report, CUCHECK_NEXT, "show_devices",
                "unset it, or set it to a device that nvidia-smi -L lists");
  } else if (code == 100) {
    cucheck_say(report, CUCHECK_CAUSE, "no_device", "the driver is installed but finds no GPU");
  } else if (code == 3 && facts->forked) {
    cucheck_say(report, CUCHECK_CAUSE, "fork",
                "this process was forked, and CUDA does not survive a fork once started");
    cucheck_say(report, CUCHECK_NEXT, "fork_first",
                "fork before the first CUDA call, or exec a new program");
  } else if (code != cucheck_runtime_code(report)) {
    cucheck_say(report, CUCHECK_CAUSE, "hidden_status", "%s (%d): %s", cucheck_cuda_name(code),
                code, cucheck_cuda_text(code));
  }
}

CUCHECK_COLD void cucheck_explain_architecture(cucheck_report *report, const cucheck_facts *facts) {
  char built[160] = "", *end = NULL;
  int sm = facts->capability, listed = 0;
  for (const char *list = facts->architectures; *list; list = end + !!*end) {
    long number = strtol(list, &end, 10) / 10;
    listed |= number == sm;
    CUCHECK_APPEND(built, "%s sm_%ld", *built ? "," : ", and this file was compiled for", number);
  }
  cucheck_say(report, CUCHECK_CAUSE, "architecture", "this GPU is sm_%d%s", sm,
              listed ? ", and the kernel was compiled without it" : built);
  cucheck_say(report, CUCHECK_NEXT, "rebuild",
              "compile the kernel with -arch=sm_%d, or -arch=native", sm);
}

CUCHECK_COLD void cucheck_explain_log(cucheck_report *report, const cucheck_facts *facts) {
  const char *reason = facts->log.reason;
  int launch = cucheck_starts_with(facts->log.call, "cuLaunch"),
      code = cucheck_runtime_code(report);
  cucheck_kind kind = CUCHECK_CAUSE;
  // Unless a launch is checked at once, a later call may have failed in the same way without
  // reaching the driver.
  int certain = launch && facts->moment == CUCHECK_LAST_ERROR;
  if (facts->moment == CUCHECK_LEFT_OVER || facts->moment == CUCHECK_LAST_ERROR)
    cucheck_say(report, CUCHECK_CAUSE, "left_over",
                "an earlier %s failed%s. This check only noticed it.", certain ? "launch" : "call",
                facts->moment == CUCHECK_LEFT_OVER ? " and left its error behind" : "");
  if (!certain && facts->moment >= CUCHECK_LEFT_OVER && facts->moment <= CUCHECK_STORED) {
    kind = CUCHECK_SUSPECT;
    if (*facts->log.call)
      cucheck_say(report, kind, "driver_call",
                  "%s, the last call that the driver refused this thread",
                  launch ? "a launch" : facts->log.call);
    if (!launch && (*facts->log.call || facts->moment != CUCHECK_STORED))
      cucheck_suggest_command(report, facts, "trace", "gives that call's line and arguments");
  }
  launch |= facts->moment == CUCHECK_IN_LAUNCH && report->library == CUCHECK_CUDA;
  // The driver's own words on shared memory leave out the static part, and can say that 49152
  // exceeds 49152.
  if (strstr(reason, "dynamic shared memory size of"))
    cucheck_say(report, kind, "driver_shared",
                "%s of dynamic shared memory, with any static, is over the kernel's limit, which "
                "is 49152 bytes "
                "until cudaFuncSetAttribute raises it",
                cucheck_bytes(strtoull(reason + strcspn(reason, "0123456789"), NULL, 10)).text);
  else if (*reason)
    cucheck_say(report, kind, "driver_reason", "the driver says: %s", reason);
  else if (launch && (code == 1 || code == 9 || code == 701) &&
           !strstr(report->expression, "_LAUNCH("))
    cucheck_say(report, CUCHECK_NEXT, "use_launch",
                "launch with CUCHECK_LAUNCH, which names any limit that is broken");
  if (code == 1 && facts->moment == CUCHECK_IN_CALL &&
      (strstr(report->expression, "cudaFree") || cucheck_starts_with(facts->log.call, "cuMem")))
    cucheck_suggest_command(report, facts, "trace",
                            "shows where the buffer was allocated and freed");
}

CUCHECK_COLD void cucheck_explain_memory(cucheck_report *report, const cucheck_facts *facts) {
  if (strstr(facts->log.call, "Host") ||
      (facts->moment == CUCHECK_IN_CALL &&
       cucheck_starts_with_any(cucheck_callee(report->expression),
                               "cudaMallocHost\0cudaHost\0cuMemHost\0cuMemAllocHost\0")))
    cucheck_say(report, CUCHECK_NOTE, "host_memory",
                "the request was for pinned host memory, not the device's");
  else if (facts->total_memory)
    cucheck_say(report, CUCHECK_NOTE, "memory", "the device has %s free of %s",
                cucheck_bytes(facts->free_memory).text, cucheck_bytes(facts->total_memory).text);
  else if (facts->health == 2)
    cucheck_say(report, CUCHECK_CAUSE, "no_room_for_context",
                "there is too little memory even to start CUDA on this GPU");
}

// Advice for the failures that leave CUDA usable.
CUCHECK_COLD void cucheck_explain_mistake(cucheck_report *report, const cucheck_facts *facts) {
  int code = cucheck_runtime_code(report);
  int waited = facts->moment == CUCHECK_WAIT_BEFORE || facts->moment == CUCHECK_WAIT_AFTER;
  cucheck_explain_log(report, facts);
  // Libraries have other names for a full GPU. cuBLAS takes about 70 MiB for a handle.
  int starved = !code && facts->total_memory && facts->free_memory < (size_t)128 << 20 &&
                (strstr(report->name, "INTERNAL") || strstr(report->name, "INITIALIZ") ||
                 strstr(report->name, "SETUP"));
  if (cucheck_is_out_of_memory(report->library, report->code) || facts->health == 2 || starved) {
    cucheck_explain_memory(report, facts);
  } else if (report->library == CUCHECK_CUBLAS && report->code == 1) {
    if (facts->total_memory && !strstr(report->expression, "Create") &&
        !strstr(report->expression, "cublasInit"))
      cucheck_say(report, CUCHECK_SUSPECT, "cublas_handle",
                  "CUDA works and memory is free, so cublasCreate or cublasInit was probably not "
                  "called first");
  } else if (report->library == CUCHECK_CUFFT && report->code == 6 && !facts->has_context) {
    cucheck_say(report, CUCHECK_SUSPECT, "no_context",
                "this thread had no CUDA context; call cudaSetDevice first");
  } else if (report->library == CUCHECK_DRIVER && code == 3 && !facts->health) {
    cucheck_say(report, CUCHECK_CAUSE, "no_init", "cuInit had not been called");
  } else if (code == 209 && facts->capability && report->library == CUCHECK_CUDA) {
    cucheck_explain_architecture(report, facts);
  } else if (code == 101 && facts->device_count && !*facts->log.reason) {
    cucheck_say(report, CUCHECK_NOTE, "device_count",
                "this process sees %d device%s, numbered from 0", facts->device_count,
                facts->device_count > 1 ? "s" : "");
  } else if (code == 900 && waited) {
    cucheck_say(report, CUCHECK_CAUSE, "broke_capture",
                "this check's own wait broke a graph capture that it could not see, such as a "
                "non-blocking stream's");
    cucheck_say(report, CUCHECK_NEXT, "sync_stream",
                "use CUCHECK_SYNC_STREAM or CHECK while capturing");
  }
}

// A static destructor may run after the runtime has unloaded, and what it frees is gone anyway. An
// allocation or a copy that comes so late has still failed.
CUCHECK_COLD int cucheck_is_late_cleanup(const cucheck_report *report, const cucheck_facts *facts) {
  const char *callee = cucheck_callee(report->expression);
  if (cucheck_runtime_code(report) == 4)
    return !cucheck_starts_with_any(
        callee, "cudaMalloc\0cudaHostAlloc\0cudaMemcpy\0cuMemAlloc\0cuMemcpy\0");
  return facts->health == 4 &&
         (strstr(callee, "Destroy") || strstr(callee, "Free") || strstr(callee, "Shutdown"));
}

CUCHECK_COLD void cucheck_explain(cucheck_report *report, const cucheck_facts *facts) {
  int code = cucheck_runtime_code(report), health = facts->health;
  // After a fault and a reset, every call says only that the device is unavailable.
  int fault = cucheck_is_fatal(code)     ? code
              : cucheck_is_fatal(health) ? health
              : health == 46             ? facts->lost_earlier
                                         : 0;
  // A function may refuse its arguments with a runtime status of its own, whether or not CUDA can
  // start.
  int own_status = report->library == CUCHECK_CUDA && !cucheck_is_startup_failure(code);
  if (fault)
    cucheck_explain_fault(report, facts, fault);
  else if (cucheck_is_startup_failure(health) && !own_status)
    cucheck_explain_startup(report, facts, health);
  else
    cucheck_explain_mistake(report, facts);
  cucheck_explain_state(report, facts,
                        fault                                ? CUCHECK_LOST
                        : cucheck_is_startup_failure(health) ? CUCHECK_UNAVAILABLE
                        : health                             ? CUCHECK_UNKNOWN
                                                             : CUCHECK_USABLE);
}
