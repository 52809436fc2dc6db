// The checks that cucheck makes itself: launch shapes, pointer ranges and guards on the host.
#pragma once
#include "check.h"
#include "limit_findings.h"

CUCHECK_HOT cucheck_check cucheck_own_check(const char *site, cucheck_mode mode) {
  cucheck_check check = {site, CUCHECK_CUDA, mode, 0, CUCHECK_NO_WAIT, CUCHECK_NO_WAIT, NULL, NULL,
                         0,    NULL,         0,    0};
  return check;
}

CUCHECK_COLD cudaError_t cucheck_probe_limits(const void *kernel, cucheck_limits *limits) {
  struct cudaFuncAttributes function;
  cudaError_t status = cudaFuncGetAttributes(&function, kernel);
  int device = cucheck_current_device();
  memset(limits, 0, sizeof *limits);
  for (int i = 0; i < 3 && !status; i++) {
    status = cudaDeviceGetAttribute(&limits->grid[i],
                                    (enum cudaDeviceAttr)(cudaDevAttrMaxGridDimX + i), device);
    if (!status)
      status = cudaDeviceGetAttribute(&limits->block[i],
                                      (enum cudaDeviceAttr)(cudaDevAttrMaxBlockDimX + i), device);
  }
  if (!status)
    status = cudaDeviceGetAttribute(&limits->threads, cudaDevAttrMaxThreadsPerBlock, device);
  if (!status)
    status = cudaDeviceGetAttribute(&limits->registers, cudaDevAttrMaxRegistersPerBlock, device);
  if (!status)
    status = cudaDeviceGetAttribute(&limits->shared_opt_in, cudaDevAttrMaxSharedMemoryPerBlockOptin,
                                    device);
  if (status) return status;
  limits->kernel_threads = function.maxThreadsPerBlock;
  limits->kernel_registers = function.numRegs;
  limits->static_shared = (int)function.sharedSizeBytes;
  limits->dynamic_shared = function.maxDynamicSharedSizeBytes;
#if CUDART_VERSION >= 12000
  limits->cluster[0] = function.requiredClusterWidth;
  limits->cluster[1] = function.requiredClusterHeight;
  limits->cluster[2] = function.requiredClusterDepth;
#endif
  return cudaSuccess;
}

// Reports the limits that a shape breaks. `refused` is the status of a launch that has already
// failed, or success.
CUCHECK_COLD cudaError_t cucheck_check_shape(const char *site, cucheck_mode mode,
                                             const void *kernel, const cucheck_shape *shape,
                                             cudaError_t refused) {
  cucheck_check check = cucheck_own_check(site, mode);
  cucheck_limits limits;
  cucheck_report report;
  int pending = (int)cudaPeekAtLastError();
  int about_shape =
      !refused || refused == cudaErrorInvalidValue || refused == cudaErrorInvalidConfiguration ||
      refused == cudaErrorLaunchOutOfResources || refused == 912 /* cudaErrorInvalidClusterSize */;
  cudaError_t unknown = about_shape ? cucheck_probe_limits(kernel, &limits) : refused;
  cucheck_begin_failure(&report, &check, CUCHECK_CUDA,
                        (int)(refused   ? refused
                              : unknown ? unknown
                                        : cudaErrorInvalidConfiguration));
  if (!unknown && cucheck_explain_shape(&report, shape, &limits))
    report.message = cucheck_cuda_text(cudaErrorInvalidConfiguration);
  else if (!unknown && !refused)
    return cudaSuccess;
  return (cudaError_t)cucheck_finish_failure(
      &report, &check, refused ? CUCHECK_IN_LAUNCH : CUCHECK_WAIT_BEFORE, pending);
}

// CUDA judges the shape, so a launch that it accepts is never refused and a passing one asks for no
// limits. It cannot judge a count that would wrap on the way, so that one is not sent.
CUCHECK_HOT cudaError_t cucheck_launch_kernel(const char *site, size_t site_size, cucheck_mode mode,
                                              const void *kernel, const cucheck_shape *shape,
                                              cudaStream_t stream, void **arguments,
                                              cucheck_launch *launch) {
  cucheck_check check = cucheck_own_check(site, mode);
  cudaError_t left_over = (cudaError_t)cucheck_report_left_over(&check);
  const long long *g = shape->grid.side, *b = shape->block.side;
  if ((unsigned long long)(g[0] | g[1] | g[2] | b[0] | b[1] | b[2] | shape->shared) > UINT32_MAX)
    return cucheck_check_shape(site, mode, kernel, shape, cudaSuccess);
  dim3 grid = {(unsigned)g[0], (unsigned)g[1], (unsigned)g[2]},
       block = {(unsigned)b[0], (unsigned)b[1], (unsigned)b[2]};
  cudaError_t status =
      cudaLaunchKernel(kernel, grid, block, arguments, (size_t)shape->shared, stream);
  if (!status || cucheck_is_own_fault((int)status)) {
    launch->device = cucheck_current_device();
    if (site_size <= sizeof launch->text)
      cucheck_remember(launch, site, site_size);
    else
      cucheck_remember_at(launch, cucheck_read_site(site));
  }
  return status ? cucheck_check_shape(site, mode, kernel, shape, status) : left_over;
}

// Memory that a graph allocates has an address from its capture on, and is unknown to pointer
// queries until the graph runs. The driver does know it when a node is added, so ask that way. The
// runtime would overwrite the last error.
CUCHECK_COLD int cucheck_belongs_to_graph(uintptr_t address) {
  int(CUDARTAPI * create)(void **, unsigned), (CUDARTAPI * destroy)(void *);
  int(CUDARTAPI * add)(void **, void *, void *, size_t, struct cudaMemsetParams *, void *);
  void *graph = NULL, *node = NULL;
  struct cudaMemsetParams fill = {
      (void *)address, 0, 0, 1, 1, 1}; // NOLINT(performance-no-int-to-ptr)
  cucheck_find_in_driver("cuGraphCreate", &create);
  cucheck_find_in_driver("cuGraphAddMemsetNode", &add);
  cucheck_find_in_driver("cuGraphDestroy", &destroy);
  if (!create || !add || !destroy || create(&graph, 0)) return 0;
  int known = !add(&node, graph, NULL, 0, &fill, cucheck_current_context());
  destroy(graph);
  return known;
}

CUCHECK_COLD int cucheck_covers(cucheck_pointer_query query, const cucheck_pointer *pointer,
                                size_t bytes) {
  if (pointer->place != CUCHECK_REACHABLE) return 0;
  if (!pointer->size) return 1; // the driver would not say
  size_t room = pointer->size - (pointer->address - pointer->base);
  if (!pointer->mapped) return bytes <= room;
  if (bytes > room && ((pointer->base + pointer->size) % 4096 || pointer->address + bytes < bytes))
    return 0;
  return cucheck_locate(query, pointer->address + bytes - 1).place == CUCHECK_REACHABLE;
}

CUCHECK_COLD cudaError_t cucheck_reject_pointer(const char *site, cucheck_mode mode,
                                                uintptr_t address, size_t bytes) {
  cucheck_check check = cucheck_own_check(site, mode);
  cucheck_pointer_query query = NULL;
  // A thread without a context reaches nothing, so give it one and look again.
  int pending = (int)cudaPeekAtLastError(), health = cucheck_probe_health(),
      device = cucheck_current_device();
  if (health) return (cudaError_t)cucheck_fail(&check, CUCHECK_CUDA, health, CUCHECK_WAIT_BEFORE);
  cucheck_find_in_driver("cuPointerGetAttributes", &query);
  cucheck_pointer pointer = cucheck_locate(query, address);
  int host = pointer.place == CUCHECK_HOST || pointer.place == CUCHECK_HOST_OR_FREED;
  int gone = pointer.place == CUCHECK_NOWHERE || pointer.place == CUCHECK_HOST_OR_FREED;
  if (cucheck_covers(query, &pointer, bytes) ||
      (host && cucheck_attribute(cudaDevAttrPageableMemoryAccess, device)) ||
      (gone && cucheck_belongs_to_graph(address)))
    return cudaSuccess;
  if (!pending) cudaGetLastError();
  cucheck_report report;
  cucheck_begin_failure(&report, &check, CUCHECK_CUDA, cudaErrorInvalidValue);
  cucheck_words name = cucheck_argument_text(report.expression, 0, 2);
  report.message = "the device cannot reach this memory";
  cucheck_explain_pointer(&report, *name.text ? name.text : "the pointer", &pointer, bytes, device);
  // No call failed here, so a pending error with the same number is another's, and stays.
  return (cudaError_t)cucheck_finish_failure(&report, &check, CUCHECK_IN_CALL, -pending);
}

CUCHECK_COLD cudaError_t cucheck_check_pointer(const char *site, cucheck_mode mode,
                                               const volatile void *at, size_t bytes) {
  static cucheck_pointer_query known;
  if (!bytes) return cudaSuccess;
  cucheck_lock();
  cucheck_pointer_query query = known;
  cucheck_unlock();
  if (!query) {
    cucheck_find_in_driver("cuPointerGetAttributes", &query);
    cucheck_lock();
    known = query;
    cucheck_unlock();
  }
  cucheck_pointer pointer = cucheck_locate(query, (uintptr_t)at);
  if (pointer.size && cucheck_covers(query, &pointer, bytes)) return cudaSuccess;
  return cucheck_reject_pointer(site, mode, (uintptr_t)at, bytes);
}

// A 64-bit integer of either sign.
typedef struct {
  unsigned long long magnitude;
  int negative;
} cucheck_integer;

// Without `index`, the guard is an assertion.
CUCHECK_COLD void cucheck_guard_failed(const char *site, const cucheck_integer *index,
                                       const cucheck_integer *bound) {
  cucheck_check check = cucheck_own_check(site, CUCHECK_STOPS);
  cucheck_report report;
  cucheck_begin_failure(&report, &check, CUCHECK_CUDA, 0);
  report.name = index ? "index out of range" : "assertion failed";
  report.message = "a guard failed in host code";
  if (index)
    cucheck_say(&report, CUCHECK_CAUSE, "index", "index %s%llu is outside [0, %s%llu)",
                index->negative ? "-" : "", index->magnitude, bound->negative ? "-" : "",
                bound->magnitude);
  cucheck_publish(&report);
}

// A side that is too long for a dim3 comes out as UINT32_MAX, which no device accepts.
CUCHECK_INLINE dim3 cucheck_cover(cucheck_extent extent, cucheck_extent block) {
  unsigned blocks[3];
  for (int i = 0; i < 3; i++) {
    unsigned long long length = (unsigned long long)extent.side[i],
                       step = (unsigned long long)block.side[i];
    unsigned long long count = step ? length / step + (length % step != 0) : 0;
    blocks[i] = count > UINT32_MAX ? UINT32_MAX : (unsigned)count;
  }
  dim3 grid = {blocks[0], blocks[1], blocks[2]};
  return grid;
}
