#include "tool/preload/hooks/peers.h"
#include "tool/preload/guard/guards.h"
#include "tool/preload/hooks/hook.h"
#include "tool/preload/incident/incidents.h"
#include "tool/preload/records/allocations.h"
#include "tool/preload/records/contexts.h"

#include <stdlib.h>

static pthread_rwlock_t peer_access_lock = PTHREAD_RWLOCK_INITIALIZER;

void hold_peer_access(void) { pthread_rwlock_rdlock(&peer_access_lock); }
void release_peer_access(void) { pthread_rwlock_unlock(&peer_access_lock); }

static void change_peer_access(CUdevice holder, CUdevice reader, bool allowed) {
  size_t count = 0;
  pthread_rwlock_wrlock(&peer_access_lock);
  set_peer_access(process_guards(), holder, reader, allowed);
  allocation *list = list_allocations(&count);
  for (size_t i = 0; i < count; i++)
    if (is_guarded(&list[i]) && list[i].device == holder)
      update_access(process_guards(), &list[i].guard, reader);
  release_peer_access();
  free(list);
}

// The variant says whether access is being enabled.
static CUresult on_peer_access(driver_call *call) {
  CUresult status = watch(call);
  CUdevice reader = 0;
  CUdevice holder = 0;
  if (status || !run_mailbox->memory.guard || REAL(cuCtxGetDevice)(&reader)) return status;
  if (REAL(cuCtxPushCurrent)(ARGUMENT(call, 0, CUcontext))) return status;
  REAL(cuCtxGetDevice)(&holder);
  pop_context();
  change_peer_access(holder, reader, call->hook->variant);
  return status;
}

HOOK(cuCtxEnablePeerAccess, on_peer_access, true)
HOOK(cuCtxDisablePeerAccess, on_peer_access, false)
