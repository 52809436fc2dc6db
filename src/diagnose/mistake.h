// Explains the failures that leave CUDA usable.
#pragma once
#include "src/diagnose/refusal.h"
#include "src/diagnose/start_up.h"

CUCHECK__COLD int cucheck__is_shortage(const cucheck_report *report, const cucheck__facts *facts) {
  const size_t nearly_nothing = (size_t)128 << 20; // cuBLAS takes about 70 MiB for a handle
  cucheck__property property = cucheck__property_of(report->library, report->code);
  if (property == CUCHECK__IS_NO_MEMORY || facts->health == cudaErrorMemoryAllocation) return 1;
  return property == CUCHECK__IS_HIDES_SHORTAGE && facts->total_memory &&
         facts->free_memory < nearly_nothing;
}

CUCHECK__COLD void cucheck__explain_shortage(cucheck_report *report, const cucheck__facts *facts) {
  cucheck__words callee = cucheck__callee(report->expression);
  cucheck__words available = cucheck__bytes(facts->free_memory);
  cucheck__words total = cucheck__bytes(facts->total_memory);
  if (cucheck__allocates_on_host(facts->log.call) ||
      (facts->moment == CUCHECK__IN_CALL && cucheck__allocates_on_host(callee.text)))
    CUCHECK__SAY(report, NOTE, host_memory,
                 "the request was for pinned host memory, not the device's");
  else if (facts->total_memory)
    CUCHECK__SAY(report, NOTE, memory, "the device has %s free of %s", available.text, total.text);
  else if (facts->health == cudaErrorMemoryAllocation)
    CUCHECK__SAY(report, CAUSE, no_room_for_context,
                 "there is too little memory even to start CUDA on this GPU");
}

// C lets any library's status be kept in a cudaError_t. The signs of that are a call of cuBLAS or
// cuFFT, or a number that the runtime never returns.
CUCHECK__COLD void cucheck__explain_foreign_status(cucheck_report *report, int library) {
  const cucheck__library *other = cucheck__describe_library(library);
  const cucheck__status *ours = cucheck__find_status(CUCHECK_CUDA, report->code);
  const cucheck__status *theirs = cucheck__find_status(library, report->code);
  cucheck__words callee = cucheck__callee(report->expression);
  int is_impossible = !ours || ours->property == CUCHECK__IS_OBSOLETE;
  if (!theirs || !(is_impossible || cucheck__is_function_of(callee.text, other->key))) return;
  CUCHECK__SAY(report, SUSPECT, foreign_status, "a %s status kept in a cudaError_t: %s, %s",
               other->title, theirs->name, theirs->text);
}

CUCHECK__COLD void cucheck__explain_runtime_mistake(cucheck_report *report,
                                                    const cucheck__facts *facts) {
  int code = report->code;
  int was_own_wait = facts->moment == CUCHECK__WAIT_BEFORE || facts->moment == CUCHECK__WAIT_AFTER;
  if (code == cudaErrorNoKernelImageForDevice && facts->capability) {
    cucheck__explain_architecture(report, facts);
  } else if (code == cudaErrorUnsupportedPtxVersion && facts->capability) {
    cucheck__explain_new_ptx(report, facts);
  } else if (code == cudaErrorInvalidDevice && facts->device_count && !*facts->log.reason) {
    CUCHECK__SAY(report, NOTE, device_count, "this process sees %d device%s, numbered from 0",
                 facts->device_count, cucheck__plural((unsigned)facts->device_count));
  } else if (code == cudaErrorStreamCaptureUnsupported && was_own_wait) {
    CUCHECK__SAY(report, CAUSE, broke_capture,
                 "this check's own wait broke a graph capture that it could not see, such as a "
                 "non-blocking stream's");
    CUCHECK__SAY(report, NEXT, sync_stream, "use CUCHECK_SYNC_STREAM or CHECK while capturing");
  } else if (code == cudaErrorCudartUnloading) {
    CUCHECK__SAY(report, CAUSE, after_unload,
                 "this ran during exit, as a static destructor does, when CUDA had already gone");
    CUCHECK__SAY(report, NEXT, finish_before_exit, "do this work before main returns");
  }
  if (code == facts->last_error || cucheck__is_earlier_error(facts)) return;
  cucheck__explain_foreign_status(report, CUCHECK_CUBLAS);
  cucheck__explain_foreign_status(report, CUCHECK_CUFFT);
}

// A step that a library needs was left out.
CUCHECK__COLD void cucheck__explain_missing_step(cucheck_report *report,
                                                 const cucheck__facts *facts) {
  int library = report->library;
  int code = report->code;
  cucheck__words callee = cucheck__callee(report->expression);
  if (library == CUCHECK_CUBLAS && code == CUCHECK__CODE(CUBLAS_STATUS_NOT_INITIALIZED) &&
      facts->total_memory && !cucheck__starts_cublas(callee.text))
    CUCHECK__SAY(report, SUSPECT, cublas_handle,
                 "CUDA works and memory is free, so cublasCreate or cublasInit was probably not "
                 "called first");
  if (library == CUCHECK_CUFFT && code == CUCHECK__CODE(CUFFT_EXEC_FAILED) && !facts->has_context)
    CUCHECK__SAY(report, SUSPECT, no_context,
                 "this thread had no CUDA context; call cudaSetDevice first");
  if (library == CUCHECK_DRIVER && code == cudaErrorInitializationError && !facts->health)
    CUCHECK__SAY(report, CAUSE, no_init, "cuInit had not been called");
}

CUCHECK__COLD void cucheck__explain_mistake(cucheck_report *report, const cucheck__facts *facts) {
  cucheck__explain_refusal(report, facts);
  if (cucheck__is_shortage(report, facts))
    cucheck__explain_shortage(report, facts);
  else if (report->library == CUCHECK_CUDA)
    cucheck__explain_runtime_mistake(report, facts);
  else
    cucheck__explain_missing_step(report, facts);
}
