#include "tool/preload/guard/sharing.h"
#include "tool/preload/records/allocations.h"

#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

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
  ssize_t passed = descriptor >= 0 ? sendmsg(peer, &message, MSG_NOSIGNAL)
                                   : recvmsg(peer, &message, MSG_CMSG_CLOEXEC);
  if (passed != 1) return -1;
  memcpy(&descriptor, CMSG_DATA(&control.header), sizeof descriptor);
  return descriptor;
}

static bool is_same_user(int peer) {
  struct ucred asker;
  socklen_t size = sizeof asker;
  return !getsockopt(peer, SOL_SOCKET, SO_PEERCRED, &asker, &size) && asker.uid == geteuid();
}

static int export_descriptor(CUdeviceptr base) {
  allocation wanted;
  CUmemGenericAllocationHandle memory = 0;
  int descriptor = -1;
  if (!find_allocation(base, &wanted) || !is_own_guarded(&wanted)) return -1;
  if (REAL(cuCtxSetCurrent)(wanted.context)) return -1;
  if (REAL(cuMemRetainAllocationHandle)(&memory, (void *)wanted.guard.mapping)) return -1;
  CUresult status = REAL(cuMemExportToShareableHandle)(&descriptor, memory,
                                                       CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR, 0);
  REAL(cuMemRelease)(memory);
  return status ? -1 : descriptor;
}

static void answer(int peer) {
  uint64_t base = 0;
  if (!is_same_user(peer) || recv(peer, &base, sizeof base, MSG_WAITALL) != sizeof base) return;
  int descriptor = export_descriptor(base);
  if (descriptor < 0) return;
  pass_descriptor(peer, descriptor);
  close(descriptor);
}

static void *serve(void *listener) {
  for (;;) {
    int peer = accept4((int)(intptr_t)listener, NULL, NULL, SOCK_CLOEXEC);
    if (peer < 0) return NULL;
    answer(peer);
    close(peer);
  }
}

static atomic_uint_least64_t own_server;

static void start_server(void) {
  uint64_t name = 0;
  if (getrandom(&name, sizeof name, 0) != sizeof name) return;
  struct sockaddr_un address = address_of(name);
  int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  bool listening =
      !bind(listener, (struct sockaddr *)&address, sizeof address) && !listen(listener, SOMAXCONN);
  if (listening && start_thread(serve, (void *)(intptr_t)listener))
    own_server = name;
  else
    close(listener);
}

uint64_t start_sharing(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, start_server);
  return own_server;
}

bool is_own_server(uint64_t server) { return server == own_server; }

CUresult fetch_shared_memory(uint64_t server, uint64_t base, CUmemGenericAllocationHandle *memory) {
  struct sockaddr_un address = address_of(server);
  int peer = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  bool asked = !connect(peer, (struct sockaddr *)&address, sizeof address) &&
               send(peer, &base, sizeof base, MSG_NOSIGNAL) == sizeof base;
  int descriptor = asked ? pass_descriptor(peer, -1) : -1;
  close(peer);
  if (descriptor < 0) return CUDA_ERROR_INVALID_HANDLE;
  CUresult status = REAL(cuMemImportFromShareableHandle)(memory, (void *)(intptr_t)descriptor,
                                                         CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR);
  close(descriptor);
  return status;
}
