#include "tool/cli/coverage.h"
#include "tool/cli/output.h"
#include "tool/diagnose/fault_ids.h"
#include "tool/diagnose/library_ids.h"
#include "tool/diagnose/process_ids.h"

#include <dlfcn.h>
#include <fcntl.h>

bool note_coverage(const process_mailbox *seen) {
  if (seen->static_library)
    print_note(CUCHECK__ID(static_library),
               "cuBLAS or cuFFT is linked statically, so its arguments were not checked");
  if (seen->launches_unseen) {
    print_note(CUCHECK__ID(unknown_driver),
               "this driver's functions could not be recognised, so launches and "
               "other calls were not checked");
  } else if (seen->launches_unfollowed) {
    print_note(CUCHECK__ID(not_followed),
               "some launches could not be followed, so a fault in them may have gone unseen");
  } else if (seen->started) {
    return true;
  } else if (seen->start_failure) {
    print_note(CUCHECK__ID(cuda_did_not_start),
               "CUDA could not start (%s: %s), so nothing was checked",
               cucheck__status_name(CUCHECK_DRIVER, seen->start_failure),
               cucheck__status_text(CUCHECK_DRIVER, seen->start_failure));
  } else if (dlopen("libcuda.so.1", RTLD_LAZY)) {
    print_note(CUCHECK__ID(no_cuda_call), "no CUDA call was seen, so nothing was checked");
  } else {
    print_note(CUCHECK__ID(no_driver),
               "no CUDA call was seen and no NVIDIA driver (libcuda.so.1) was found, "
               "so nothing was checked");
    return false;
  }
  return true;
}

void note_lost_places(const process_mailbox *seen) {
  if (seen->stacks_unknown)
    print_note(CUCHECK__ID(too_many_stacks),
               "CUDA was called from more call stacks than are kept, so later ones have no place");
}

void note_survivor(const run_folder *folder) {
  struct flock holder = {.l_type = F_WRLCK};
  if (fcntl(folder->mailbox_file, F_GETLK, &holder) || holder.l_type == F_UNLCK) return;
  print_note(CUCHECK__ID(outlived), "process %d outlives the program, and is no longer checked",
             holder.l_pid);
}
