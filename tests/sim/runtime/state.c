// Starting and unloading, each thread's device and last error, and the calls about devices.
#include "runtime.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>

// The runtime calls the functions that cuda.h declares, and not their forms with a context.
enum { LOOKUP_VERSION = CUDA_VERSION < 13000 ? CUDA_VERSION : 12090 };

static __typeof__(&cuGetProcAddress) get_address;
static atomic_bool started, unloaded;
static atomic_int start_failure;
static _Atomic(CUcontext) primary[SIM_MOST_DEVICES];
static _Thread_local cudaError_t last_error;
static _Thread_local int chosen_device;

void sim_unload_runtime(void) { unloaded = true; }

static void open_driver(void) {
  get_address = dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuGetProcAddress_v2");
  atexit(sim_unload_runtime);
}

void *driver_function(_Atomic(void *) *cache, const char *name, cuuint64_t flags) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  void *function = *cache;
  if (function) return function;
  pthread_once(&once, open_driver);
  get_address(name, &function, LOOKUP_VERSION, flags, NULL);
  *cache = function;
  return function;
}

cudaError_t sim_call(cudaError_t status) {
  if (status && status != cudaErrorNotReady) last_error = status;
  return status;
}

cudaError_t cudaPeekAtLastError(void) {
  if (unloaded) return cudaErrorCudartUnloading;
  return start_failure ? (cudaError_t)start_failure : last_error;
}

cudaError_t cudaGetLastError(void) {
  cudaError_t status = cudaPeekAtLastError();
  last_error = cudaSuccess;
  return status;
}

const char *cudaGetErrorName(cudaError_t status) {
  const char *name = sim_status_name((int)status);
  return name ? name : "unrecognized error code";
}

const char *cudaGetErrorString(cudaError_t status) {
  const char *text = sim_status_text((int)status);
  return text ? text : "unrecognized error code";
}

int start_driver(const char *function) {
  if (unloaded) return cudaErrorCudartUnloading;
  TRY(sim_count_call(function));
  if (started) return cudaSuccess;
  start_failure = (int)DRIVER(cuInit)(0);
  started = !start_failure;
  return start_failure;
}

int primary_context(int device, CUcontext *context) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  if (device < 0 || device >= SIM_MOST_DEVICES) return cudaErrorInvalidDevice;
  *context = primary[device];
  if (*context) return cudaSuccess;
  pthread_mutex_lock(&lock);
  *context = primary[device];
  CUresult status = *context ? CUDA_SUCCESS : DRIVER(cuDevicePrimaryCtxRetain)(context, device);
  if (!status) primary[device] = *context;
  pthread_mutex_unlock(&lock);
  return (int)status;
}

static int set_device(int device) {
  CUcontext context;
  TRY(primary_context(device, &context));
  TRY(DRIVER(cuCtxSetCurrent)(context));
  chosen_device = device;
  return cudaSuccess;
}

int start_context(const char *function) {
  CUcontext context;
  TRY(start_driver(function));
  TRY(DRIVER(cuCtxGetCurrent)(&context));
  return context ? cudaSuccess : set_device(chosen_device);
}

int current_device(int *device) {
  CUcontext context;
  TRY(DRIVER(cuCtxGetCurrent)(&context));
  if (context) return (int)DRIVER(cuCtxGetDevice)(device);
  *device = chosen_device;
  return cudaSuccess;
}

static int reset_device(void) {
  TRY(current_device(&chosen_device));
  TRY(DRIVER(cuDevicePrimaryCtxReset)(chosen_device));
  if (atomic_exchange(&primary[chosen_device], NULL))
    TRY(DRIVER(cuDevicePrimaryCtxRelease)(chosen_device));
  return (int)DRIVER(cuCtxSetCurrent)(NULL);
}

static int set_peer_access(int peer, bool allowed) {
  CUcontext context;
  TRY(primary_context(peer, &context));
  return (int)(allowed ? DRIVER(cuCtxEnablePeerAccess)(context, 0)
                       : DRIVER(cuCtxDisablePeerAccess)(context));
}

static int get_properties(struct cudaDeviceProp *into, int device) {
  *into = (struct cudaDeviceProp){0};
  const struct {
    int *field;
    CUdevice_attribute attribute;
  } fields[] = {
      {&into->major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR},
      {&into->warpSize, CU_DEVICE_ATTRIBUTE_WARP_SIZE},
      {&into->multiProcessorCount, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT},
      {&into->maxThreadsPerBlock, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK},
      {&into->pageableMemoryAccess, CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS},
  };
  for (size_t i = 0; i < COUNT(fields); i++)
    TRY(DRIVER(cuDeviceGetAttribute)(fields[i].field, fields[i].attribute, device));
  TRY(DRIVER(cuDeviceTotalMem)(&into->totalGlobalMem, device));
  return (int)DRIVER(cuDeviceGetName)(into->name, sizeof into->name, device);
}

cudaError_t cudaSetDevice(int device) { return WITH_DRIVER(set_device(device)); }
cudaError_t cudaGetDevice(int *device) { return WITH_DRIVER(current_device(device)); }
cudaError_t cudaGetDeviceCount(int *count) { return WITH_DRIVER(DRIVER(cuDeviceGetCount)(count)); }
cudaError_t cudaDeviceReset(void) { return WITH_DRIVER(reset_device()); }
cudaError_t cudaDeviceSynchronize(void) { return WITH_CONTEXT(DRIVER(cuCtxSynchronize)()); }

cudaError_t cudaDriverGetVersion(int *version) {
  return sim_call((cudaError_t)DRIVER(cuDriverGetVersion)(version));
}

cudaError_t cudaRuntimeGetVersion(int *version) {
  *version = CUDART_VERSION;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device) {
  return WITH_DRIVER(get_properties(properties, device));
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device) {
  return WITH_DRIVER(DRIVER(cuDeviceGetAttribute)(value, (CUdevice_attribute)attribute, device));
}

cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit) {
  return WITH_CONTEXT(DRIVER(cuCtxGetLimit)(value, (CUlimit)limit));
}

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value) {
  return WITH_CONTEXT(DRIVER(cuCtxSetLimit)((CUlimit)limit, value));
}

cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer) {
  return WITH_DRIVER(DRIVER(cuDeviceCanAccessPeer)(can, device, peer));
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags) {
  return WITH_CONTEXT(set_peer_access(peer, true));
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) {
  return WITH_CONTEXT(set_peer_access(peer, false));
}
