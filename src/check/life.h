// What a check does before and after its expression, when there is more to do than test a status.
#pragma once
#include "src/check/legacy_cublas.h"
#include "src/check/wait.h"
#include "src/probe/remember.h"

// An error that an earlier call left behind would be taken for this check's own.
CUCHECK__HOT void cucheck__report_left_over(const cucheck__check *check) {
  int status = (int)cudaPeekAtLastError();
  if (status) cucheck__fail(check, CUCHECK_CUDA, status, CUCHECK__LEFT_OVER);
}

CUCHECK__HOT void cucheck__expect(const cucheck__check *check, int status) {
  int library = check->library == CUCHECK__VOID ? (int)CUCHECK_CUDA : check->library;
  if (check->mode == CUCHECK__ALLOWS) cucheck__tell_command_to_expect(library, status);
}

CUCHECK__EXPORT_HOT void cucheck__prepare(cucheck__check *check) {
  int is_void = check->library == CUCHECK__VOID;
  if (is_void || check->scope) cucheck__report_left_over(check);
  if (is_void && check->legacy_status) cucheck__report_old_legacy_status(check);
  if (check->scope) {
    check->clean = cucheck__wait(check, CUCHECK__WAIT_BEFORE);
    check->device = cucheck__current_device();
  }
  if (check->role == CUCHECK__WAITS_FOR_DEVICE)
    check->launch_number = cucheck__latest_launch_number();
  if (check->role != CUCHECK__READS_LAST_ERROR) cucheck__remember_configured();
  check->thread_launches = cucheck__this_thread()->launch_count;
  cucheck__expect(check, check->allowed);
}

// Ties the check to the launch that its expression made. If none was seen, it may have made one
// where nothing is watched, so the check itself goes into the history.
CUCHECK__HOT void cucheck__note_launch(const cucheck__check *check, int status) {
  if (cucheck__this_thread()->launch_count == check->thread_launches)
    cucheck__remember_unseen(check->site.text, NULL, NULL, status);
  cucheck__place_latest(&check->site, 0);
}

// A launch that blocks returns its own fault, so that belongs in the history too.
CUCHECK__HOT void cucheck__learn_from(const cucheck__check *check, int library, int status) {
  if (status && !(library == CUCHECK_CUDA && cucheck__is_kernel_fault(status))) {
    cucheck__this_thread()->is_configured = 0; // that launch may be what was refused
    return;
  }
  cucheck__remember_configured();
  if (check->library == CUCHECK__VOID || check->role == CUCHECK__QUEUES_KERNELS)
    cucheck__note_launch(check, status);
  else if (check->role == CUCHECK__READS_LAST_ERROR)
    cucheck__place_latest(&check->site, 1);
  else if (check->role == CUCHECK__WAITS_FOR_DEVICE && !status)
    cucheck__note_clean_wait(cucheck__span_of(NULL, check->launch_number), &check->site);
}

// Leaves no trace of an allowed failure for a later check to find.
CUCHECK__COLD void cucheck__accept(int library, int status) {
  int is_an_answer = status == cudaErrorNotReady && cucheck__is_cuda(library);
  if (is_an_answer) return;
  int last_error = (int)cudaPeekAtLastError();
  cucheck__skip_log();
  cucheck__consume_error(last_error, library, status);
  cucheck__thread *thread = cucheck__this_thread();
  if (thread->refusal.status == status) thread->refusal.status = 0;
  thread->lost_work = 0;
  cucheck__tell_command_it_was_expected();
}

CUCHECK__EXPORT_HOT int cucheck__conclude(cucheck__check check, int status) {
  int library = check.library;
  cucheck__moment moment = CUCHECK__IN_CALL;
  if (library == CUCHECK__VOID) {
    status = (int)cudaPeekAtLastError();
    library = CUCHECK_CUDA;
    if (status) moment = CUCHECK__IN_LAUNCH;
    if (!status && check.legacy_status) {
      status = cucheck__read_legacy_status(&check);
      library = CUCHECK_CUBLAS;
    }
  }
  int is_allowed = status && check.mode == CUCHECK__ALLOWS && status == check.allowed;
  if (is_allowed) cucheck__accept(library, status);
  cucheck__expect(&check, 0);
  cucheck__learn_from(&check, library, status);

  // One clean device says nothing of another that the expression switched to.
  if (check.clean == CUCHECK__DEVICE && check.device != cucheck__current_device())
    check.clean = CUCHECK__NO_WAIT;
  if (status && !is_allowed) status = cucheck__fail(&check, library, status, moment);
  if (check.scope && !status) cucheck__wait(&check, CUCHECK__WAIT_AFTER);
  return status;
}
