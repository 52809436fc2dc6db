// The life of one check: what runs before its expression, after it, and when it fails.
#pragma once
#include "policy.h"
#include "probes.h"

// An expression that returns nothing: a launch, or a legacy cuBLAS call.
enum { CUCHECK_VOID = CUCHECK_LIBRARY_COUNT };
typedef enum { CUCHECK_STOPS, CUCHECK_WARNS, CUCHECK_ALLOWS } cucheck_mode;
typedef void (*cucheck_function)(void);

// Built at each check, and optimised away for those that only test a status.
typedef struct {
  const char *site; // from CUCHECK_SITE
  int library;
  cucheck_mode mode;
  int allowed;
  cucheck_scope scope, clean;
  cudaStream_t stream;
  const char *file; // NULL: the site's own file and line
  int line;
  cucheck_function legacy_status; // cublasGetError, where cublas.h is included
  int left_over, clean_device;
} cucheck_check;

CUCHECK_COLD cucheck_site cucheck_site_of(const cucheck_check *check) {
  cucheck_site site = cucheck_read_site(check->site);
  if (check->file) site.file = check->file, site.line = check->line;
  return site;
}

CUCHECK_COLD void cucheck_begin_failure(cucheck_report *report, const cucheck_check *check,
                                        int library, int status) {
  cucheck_site site = cucheck_site_of(check);
  cucheck_begin_report(report, site.file, site.line, site.text, library, status);
  report->stops = check->mode != CUCHECK_WARNS;
}

// Completes and publishes a report, and returns its status. `pending` was the last error before any
// probe ran: it is consumed if it is the one reported, and so is any error of the probes' own.
CUCHECK_COLD int cucheck_finish_failure(cucheck_report *report, const cucheck_check *check,
                                        cucheck_moment moment, int pending) {
  int saved_errno = errno, own_cause = report->finding_count;
  cucheck_facts facts;
  memset(&facts, 0, sizeof facts);
  facts.moment = moment;
  facts.clean_before = check->clean;
  facts.architectures = cucheck_next_string(cucheck_site_of(check).text);
  cucheck_probe(&facts, report);
  if (!pending || (report->library == CUCHECK_CUDA && pending == report->code)) cudaGetLastError();
  if (cucheck_is_late_cleanup(report, &facts)) return 0;
  if (own_cause && !facts.health)
    cucheck_explain_state(report, &facts, CUCHECK_USABLE);
  else
    cucheck_explain(report, &facts);
  cucheck_publish(report);
  errno = saved_errno;
  return report->code;
}

CUCHECK_COLD int cucheck_fail(const cucheck_check *check, int library, int status,
                              cucheck_moment moment) {
  cucheck_report report;
  int pending = (int)cudaPeekAtLastError();
  cucheck_begin_failure(&report, check, library, status);
  const char *callee = cucheck_callee(report.expression);
  if (moment == CUCHECK_IN_CALL && (cucheck_starts_with(callee, "cudaGetLastError") ||
                                    cucheck_starts_with(callee, "cudaPeekAtLastError")))
    moment = CUCHECK_LAST_ERROR;
  if (moment == CUCHECK_IN_CALL && !strchr(callee, '(')) moment = CUCHECK_STORED;
  return cucheck_finish_failure(&report, check, moment, pending);
}

// The cucheck command defines this, to hear that a failure which it saw was expected.
#ifdef __ELF__
void cucheck_command_forget_failure(void) __attribute__((weak, visibility("default")));
#endif

// The expression's own status was not success.
CUCHECK_COLD int cucheck_judge(const cucheck_check *check, int library, int status,
                               cucheck_moment moment) {
  if (check->mode != CUCHECK_ALLOWS || status != check->allowed)
    return cucheck_fail(check, library, status, moment);
  if (status == cudaErrorNotReady && (library == CUCHECK_CUDA || library == CUCHECK_DRIVER))
    return status;
  int pending = (int)cudaPeekAtLastError();
  cucheck_probe_log(0, NULL, NULL);
  if (!pending || (library == CUCHECK_CUDA && pending == status)) cudaGetLastError();
#ifdef __ELF__
  if (cucheck_command_forget_failure) cucheck_command_forget_failure();
#endif
  return status;
}

// Waits, unless a capture is known to be under way, and returns the scope that is now known to be
// clean.
CUCHECK_COLD cucheck_scope cucheck_wait(const cucheck_check *check, cucheck_moment moment) {
  enum cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
  enum cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
  int whole = check->scope == CUCHECK_DEVICE;
  cucheck_site site = cucheck_site_of(check);
  if (cucheck_starts_with(cucheck_callee(site.text), moment == CUCHECK_WAIT_AFTER
                                                         ? "cudaStreamBeginCapture"
                                                         : "cudaStreamEndCapture"))
    return CUCHECK_NO_WAIT;
  // The legacy stream refuses the question while any blocking stream, a per-thread one too, is
  // being captured.
  cudaError_t status = cudaStreamIsCapturing(whole ? cudaStreamLegacy : check->stream, &capture);
  if (status == cudaErrorStreamCaptureImplicit) cudaGetLastError();
  if (status == cudaErrorStreamCaptureImplicit || (!status && capture)) return CUCHECK_NO_WAIT;
  int device = cucheck_current_device();
  unsigned long long launched = cucheck_launch_count(device);
  // In the default mode, waiting for one stream breaks the capture of any other.
  int relaxed = !whole && !cudaThreadExchangeStreamCaptureMode(&mode);
  status = whole ? cudaDeviceSynchronize() : cudaStreamSynchronize(check->stream);
  if (relaxed) cudaThreadExchangeStreamCaptureMode(&mode);
  if (status) {
    cucheck_fail(check, CUCHECK_CUDA, (int)status, moment);
    return CUCHECK_NO_WAIT;
  }
  // With core dumps armed a fault arrives late, so a wait that succeeds proves nothing.
  if (cucheck_is_switched_on("CUDA_ENABLE_COREDUMP_ON_EXCEPTION")) return CUCHECK_NO_WAIT;
  if (whole) cucheck_mark_clean(device, launched, site.file, site.line);
  return check->scope;
}

CUCHECK_HOT int cucheck_report_left_over(const cucheck_check *check) {
  int status = (int)cudaPeekAtLastError();
  return status ? cucheck_fail(check, CUCHECK_CUDA, status, CUCHECK_LEFT_OVER) : 0;
}

CUCHECK_COLD int cucheck_names_cublas(const cucheck_check *check) {
  const char *text = check->legacy_status ? cucheck_site_of(check).text : NULL;
  return text && cucheck_starts_with(cucheck_callee(text), "cublas") && !cucheck_is_launch(text);
}

// Reads and clears the status of legacy cuBLAS. cublasGetError starts cuBLAS, with calls that would
// break a capture in the default mode.
CUCHECK_COLD int cucheck_legacy_status(const cucheck_check *check, int named) {
  if (!check->legacy_status || cucheck_is_launch(cucheck_site_of(check).text)) return 0;
  enum cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
  int relaxed = !named && !cudaThreadExchangeStreamCaptureMode(&mode);
  int status = ((int (*)(void))check->legacy_status)();
  if (relaxed) cudaThreadExchangeStreamCaptureMode(&mode);
  return status == 1 /* NOT_INITIALIZED */ && !named ? 0 : status;
}

CUCHECK_COLD cucheck_check cucheck_prepare(cucheck_check check) {
  int named = cucheck_names_cublas(&check);
  if (check.scope || !named) check.left_over = cucheck_report_left_over(&check);
  // A cuBLAS call overwrites the old status; any other function would take the blame for it.
  int old = check.library == CUCHECK_VOID && !named ? cucheck_legacy_status(&check, 0) : 0;
  if (old) check.left_over = cucheck_fail(&check, CUCHECK_CUBLAS, old, CUCHECK_LEFT_OVER);
  if (!check.scope) return check;
  check.clean = cucheck_wait(&check, CUCHECK_WAIT_BEFORE);
  check.clean_device = cucheck_current_device();
  return check;
}

CUCHECK_COLD void cucheck_remember_check(const cucheck_check *check) {
  cucheck_launch launch;
  launch.argument_count = launch.pointer_count = 0;
  launch.device = cucheck_current_device();
  cucheck_remember_at(&launch, cucheck_site_of(check));
}

// An expression that returned nothing left its status with the runtime or with legacy cuBLAS.
CUCHECK_COLD int cucheck_collect(const cucheck_check *check) {
  int named = cucheck_names_cublas(check), status = named ? 0 : (int)cudaPeekAtLastError();
  if (status && cucheck_is_own_fault(status)) cucheck_remember_check(check);
  if (status) return cucheck_judge(check, CUCHECK_CUDA, status, CUCHECK_IN_LAUNCH);
  status = cucheck_legacy_status(check, named);
  if (status) return cucheck_judge(check, CUCHECK_CUBLAS, status, CUCHECK_IN_CALL);
  cucheck_remember_check(check);
  return 0;
}

CUCHECK_COLD int cucheck_conclude(cucheck_check check, int status) {
  if (check.clean == CUCHECK_DEVICE && check.clean_device != cucheck_current_device())
    check.clean = CUCHECK_NO_WAIT;
  if (check.library == CUCHECK_VOID)
    status = cucheck_collect(&check);
  else if (status)
    status = cucheck_judge(&check, check.library, status, CUCHECK_IN_CALL);
  if (check.scope && !status) cucheck_wait(&check, CUCHECK_WAIT_AFTER);
  return status ? status : check.left_over;
}

// All that a plain check leaves in its caller's code is a call to one of these two.
CUCHECK_COLD CUCHECK_RARE int cucheck_failed_at(int status, const char *site, cucheck_mode mode,
                                                int allowed, const char *file, int line) {
  int library = CUCHECK_LIBRARY_COUNT - (int)strspn(site, ".");
  cucheck_check check = {site, library, mode, allowed, CUCHECK_NO_WAIT, CUCHECK_NO_WAIT, NULL, file,
                         line, NULL,    0,    0};
  return cucheck_judge(&check, library, status, CUCHECK_IN_CALL);
}

CUCHECK_COLD CUCHECK_RARE int cucheck_failed(int status, const char *site) {
  return cucheck_failed_at(status, site, CUCHECK_STOPS, 0, NULL, 0);
}

CUCHECK_INLINE cucheck_check cucheck_before(const char *site, int library,
                                            cucheck_function legacy_status, cucheck_mode mode,
                                            int allowed, cucheck_scope scope, cudaStream_t stream,
                                            const char *file, int line) {
  cucheck_check check = {site,   library, mode, allowed,       scope, CUCHECK_NO_WAIT,
                         stream, file,    line, legacy_status, 0,     0};
  return library == CUCHECK_VOID || scope ? cucheck_prepare(check) : check;
}

CUCHECK_INLINE int cucheck_after(cucheck_check check, int status) {
  if (check.library == CUCHECK_VOID || check.scope) return cucheck_conclude(check, status);
  if (!CUCHECK_UNLIKELY(status)) return 0;
  const char *site = check.site + check.library;
  if (check.mode == CUCHECK_STOPS && !check.file) return cucheck_failed(status, site);
  return cucheck_failed_at(status, site, check.mode, check.allowed, check.file, check.line);
}

CUCHECK_INLINE void cucheck_checkpoint(const char *site) {
  cucheck_before(site, CUCHECK_CUDA, NULL, CUCHECK_STOPS, 0, CUCHECK_DEVICE, NULL, NULL, 0);
}

CUCHECK_INLINE cudaStream_t cucheck_stream_or(cudaStream_t stream, int per_thread) {
  return stream ? stream : per_thread ? cudaStreamPerThread : cudaStreamLegacy;
}
