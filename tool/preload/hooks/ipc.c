// cudaIpcGetMemHandle for guarded allocations. The driver shares a mapping only through a file
// descriptor, so the handle names a local socket, on which a thread of the exporting process hands
// that descriptor out.
#include "tool/preload/guard/guards.h"
#include "tool/preload/hooks/hook.h"
#include "tool/preload/incident/incidents.h"
#include "tool/preload/incident/start.h"

#include <sys/random.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

typedef struct {
  char magic[8];
  uint64_t server, base, size, offset, mapped, page;
} guarded_handle;
_Static_assert(sizeof(guarded_handle) <= sizeof(CUipcMemHandle), "it travels as one");

static const char MAGIC[8] = "cucheck";

typedef union {
  struct cmsghdr header;
  char bytes[CMSG_SPACE(sizeof(int))];
} descriptor_message;

// In the abstract namespace: each MPI rank may run under a command of its own, with its own folder.
static struct sockaddr_un address_of(uint64_t server) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  snprintf(address.sun_path + 1, sizeof address.sun_path - 1, "cucheck-%llx",
           (unsigned long long)server);
  return address;
}

// Sends the descriptor if there is one, and otherwise receives one. Returns it, or -1.
static int pass_descriptor(int peer, int descriptor) {
  descriptor_message control = {.header = {CMSG_LEN(sizeof(int)), SOL_SOCKET, SCM_RIGHTS}};
  struct iovec byte = {&(char){0}, 1};
  struct msghdr message = {
      .msg_iov = &byte, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = sizeof control};
  memcpy(CMSG_DATA(&control.header), &descriptor, sizeof descriptor);
  if ((descriptor >= 0 ? sendmsg(peer, &message, MSG_NOSIGNAL)
                       : recvmsg(peer, &message, MSG_CMSG_CLOEXEC)) != 1)
    return -1;
  memcpy(&descriptor, CMSG_DATA(&control.header), sizeof descriptor);
  return descriptor;
}

static void answer(int peer) {
  struct ucred asker;
  uint64_t base = 0;
  allocation wanted;
  CUmemGenericAllocationHandle memory = 0;
  int descriptor = -1;
  if (getsockopt(peer, SOL_SOCKET, SO_PEERCRED, &asker, &(socklen_t){sizeof asker}) ||
      asker.uid != geteuid() || recv(peer, &base, sizeof base, MSG_WAITALL) != sizeof base ||
      !find_allocation(base, &wanted) || !wanted.twin || REAL(cuCtxSetCurrent)(wanted.context) ||
      REAL(cuMemRetainAllocationHandle)(&memory, (void *)wanted.mapping))
    return;
  if (!REAL(cuMemExportToShareableHandle)(&descriptor, memory,
                                          CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR, 0)) {
    pass_descriptor(peer, descriptor);
    close(descriptor);
  }
  REAL(cuMemRelease)(memory);
}

static uint64_t server; // 0 unless it is running

static void *serve(void *listener) {
  for (int peer; (peer = accept4((int)(intptr_t)listener, NULL, NULL, SOCK_CLOEXEC)) >= 0;
       close(peer))
    answer(peer);
  return NULL;
}

static void start_server(void) {
  uint64_t name = 0;
  if (getrandom(&name, sizeof name, 0) != sizeof name) return;
  struct sockaddr_un address = address_of(name);
  int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (!bind(listener, (struct sockaddr *)&address, sizeof address) &&
      !listen(listener, SOMAXCONN) && start_thread(serve, (void *)(intptr_t)listener))
    server = name;
  else
    close(listener);
}

static CUresult on_export(driver_call *call) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  CUipcMemHandle *result = ARGUMENT(call, 0, CUipcMemHandle *);
  allocation shared;
  if (!result || !find_allocation(call->argument[1], &shared) || !shared.twin)
    return watch_for_fault(call);
  pthread_once(&once, start_server);
  guarded_handle handle = {
      "",         server, shared.base, shared.size, shared.base - shared.mapping, shared.mapped,
      shared.page};
  memcpy(handle.magic, MAGIC, sizeof MAGIC);
  memcpy(memset(result, 0, sizeof *result), &handle, sizeof handle);
  return server ? CUDA_SUCCESS : CUDA_ERROR_OPERATING_SYSTEM;
}

static int fetch_descriptor(const guarded_handle *handle) {
  struct sockaddr_un address = address_of(handle->server);
  int peer = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0), descriptor = -1;
  if (!connect(peer, (struct sockaddr *)&address, sizeof address) &&
      send(peer, &handle->base, sizeof handle->base, MSG_NOSIGNAL) == sizeof handle->base)
    descriptor = pass_descriptor(peer, -1);
  close(peer);
  return descriptor;
}

// Takes a structure by value, so it cannot go through the common entry points.
EXPORTED CUresult cuIpcOpenMemHandle(CUdeviceptr *result, CUipcMemHandle opaque, unsigned flags) {
  guarded_handle handle;
  memcpy(&handle, &opaque, sizeof handle);
  if (!attach() || memcmp(handle.magic, MAGIC, sizeof MAGIC) != 0)
    return REAL(cuIpcOpenMemHandle)(result, opaque, flags);
  const context *owner = watch_current_context();
  if (!owner) return CUDA_ERROR_INVALID_CONTEXT;
  int descriptor = fetch_descriptor(&handle);
  if (descriptor < 0) return CUDA_ERROR_INVALID_HANDLE;
  allocation imported = {.size = handle.size,
                         .context = owner->handle,
                         .device = owner->device,
                         .allocated_at = current_stack(0),
                         .mapped = handle.mapped,
                         .page = handle.page};
  CUmemGenericAllocationHandle memory = 0;
  CUresult status = REAL(cuMemImportFromShareableHandle)(&memory, (void *)(intptr_t)descriptor,
                                                         CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR);
  close(descriptor);
  if (!status) status = map_guarded(&imported, memory);
  if (status) return status;
  *result = imported.base = imported.mapping + handle.offset;
  record_allocation(&imported);
  return status;
}

static CUresult on_close_import(driver_call *call) {
  allocation imported;
  if (!find_allocation(call->argument[0], &imported) || !imported.mapping || imported.twin ||
      !take_allocation(call->argument[0], &imported))
    return watch(call);
  CUstreamCaptureMode mode = relax_capture();
  REAL(cuCtxSynchronize)();
  restore_capture(mode);
  unmap_guarded(&imported);
  record_free(imported, current_stack(0));
  return CUDA_SUCCESS;
}

static hook import_hook = {.name = "cuIpcOpenMemHandle_v2", .entry = (void *)cuIpcOpenMemHandle};
LIST_HOOK(import_hook);

HOOK(cuIpcGetMemHandle, on_export, 0)
HOOK(cuIpcCloseMemHandle, on_close_import, 0)
