// cudaIpcGetMemHandle and its companions, for guarded allocations.
#include "tool/preload/guard/guards.h"
#include "tool/preload/guard/sharing.h"
#include "tool/preload/hooks/hook.h"
#include "tool/preload/hooks/peers.h"
#include "tool/preload/incident/incidents.h"
#include "tool/preload/incident/start.h"
#include "tool/preload/records/allocations.h"
#include "tool/preload/records/launches.h"

#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

static const uint64_t MAGIC = 0x6b63656863756300; // "cucheck"

typedef struct {
  uint64_t magic, server, base, size, offset, mapped, page;
} guarded_handle;
_Static_assert(sizeof(guarded_handle) <= sizeof(CUipcMemHandle), "it travels as one");

static CUresult on_export(driver_call *call) {
  CUipcMemHandle *result = ARGUMENT(call, 0, CUipcMemHandle *);
  CUdeviceptr address = ARGUMENT(call, 1, CUdeviceptr);
  allocation shared;
  if (!result || !find_allocation(address, &shared) || !is_own_guarded(&shared))
    return watch_for_fault(call);
  if (!is_inside(&shared, address)) return CUDA_ERROR_INVALID_VALUE;
  guarded_handle handle = {.magic = MAGIC,
                           .server = start_sharing(),
                           .base = shared.base,
                           .size = shared.size,
                           .offset = shared.base - shared.guard.mapping,
                           .mapped = shared.guard.mapped,
                           .page = shared.guard.page};
  memset(result, 0, sizeof *result);
  memcpy(result, &handle, sizeof handle);
  return handle.server ? CUDA_SUCCESS : CUDA_ERROR_OPERATING_SYSTEM;
}

// A context that opens a handle again gets the same address, and must close it as often.
typedef struct import {
  LIST_ENTRY(import) link;
  guarded_handle handle;
  CUcontext context;
  CUdeviceptr base;
  size_t opens;
} import;

static LIST_HEAD(, import) imports = LIST_HEAD_INITIALIZER(imports);
static pthread_mutex_t imports_lock = PTHREAD_MUTEX_INITIALIZER;

// The end of a context closes what it had open.
static bool is_still_open(const import *opened) {
  allocation recorded;
  return find_allocation(opened->base, &recorded) && is_imported(&recorded);
}

static CUresult map_import(const guarded_handle *handle, const context *owner, CUdeviceptr *base) {
  CUmemGenericAllocationHandle memory = 0;
  allocation imported = {
      .size = handle->size,
      .context = owner->handle,
      .device = owner->device,
      .allocated_at = current_stack(0),
      .guard = {.mapped = handle->mapped, .page = handle->page, .device = owner->device}};
  CUresult status = fetch_shared_memory(handle->server, handle->base, &memory);
  if (status) return status;
  hold_peer_access();
  status = map_guarded(process_guards(), memory, &imported.guard);
  imported.base = imported.guard.mapping + handle->offset;
  if (!status) record_allocation(&imported);
  release_peer_access();
  *base = imported.base;
  return status;
}

static CUresult open_while_locked(const guarded_handle *handle, const context *owner,
                                  CUdeviceptr *result) {
  import *opened = NULL;
  LIST_FOREACH(opened, &imports, link) {
    bool same = !memcmp(&opened->handle, handle, sizeof *handle);
    if (same && opened->context == owner->handle && is_still_open(opened)) break;
  }
  if (!opened) {
    opened = malloc(sizeof *opened);
    if (!opened) return CUDA_ERROR_OUT_OF_MEMORY;
    *opened = (import){.handle = *handle, .context = owner->handle};
    CUresult status = map_import(handle, owner, &opened->base);
    if (status) {
      free(opened);
      return status;
    }
    LIST_INSERT_HEAD(&imports, opened, link);
  }
  opened->opens++;
  *result = opened->base;
  return CUDA_SUCCESS;
}

// It takes a structure by value, so it cannot go through the common entry points.
EXPORTED CUresult cuIpcOpenMemHandle(CUdeviceptr *result, CUipcMemHandle opaque, unsigned flags) {
  guarded_handle handle;
  memcpy(&handle, &opaque, sizeof handle);
  if (!attach() || handle.magic != MAGIC) return REAL(cuIpcOpenMemHandle)(result, opaque, flags);
  if (!result) return CUDA_ERROR_INVALID_VALUE;
  const context *owner = watch_current_context();
  if (!owner || is_own_server(handle.server)) return CUDA_ERROR_INVALID_CONTEXT;
  pthread_mutex_lock(&imports_lock);
  CUresult status = open_while_locked(&handle, owner, result);
  pthread_mutex_unlock(&imports_lock);
  return status;
}

// Returns how often that address was open, before this close.
static size_t count_close(CUdeviceptr base) {
  import *opened = NULL;
  pthread_mutex_lock(&imports_lock);
  LIST_FOREACH(opened, &imports, link) {
    if (opened->base == base && is_still_open(opened)) break;
  }
  size_t opens = opened ? opened->opens-- : 0;
  if (opens == 1) {
    LIST_REMOVE(opened, link);
    free(opened);
  }
  pthread_mutex_unlock(&imports_lock);
  return opens;
}

static CUresult on_close(driver_call *call) {
  CUdeviceptr base = ARGUMENT(call, 0, CUdeviceptr);
  size_t opens = count_close(base);
  if (!opens) return watch(call);
  if (opens > 1) return CUDA_SUCCESS;
  // The driver's own close waits for the kernels that may be using the memory.
  CUstreamCaptureMode mode = relax_capture();
  REAL(cuCtxSynchronize)();
  restore_capture(mode);
  allocation imported;
  free_facts how = {.at = current_stack(0), .after_launches = launch_count()};
  if (record_free(base, how, &imported)) discard_guarded(process_guards(), &imported.guard);
  return CUDA_SUCCESS;
}

static hook import_hook = {.name = "cuIpcOpenMemHandle_v2", .entry = (void *)cuIpcOpenMemHandle};
LIST_HOOK(import_hook);

HOOK(cuIpcGetMemHandle, on_export, 0)
HOOK(cuIpcCloseMemHandle, on_close, 0)
