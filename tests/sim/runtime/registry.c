// The kernels and variables that nvcc's generated code registers, and the questions about them.
#include "runtime.h"

#include <pthread.h>

typedef struct entry {
  struct entry *next;
  const void *host; // the function or variable that stands for it
  const void *image;
  const char *name;
  CUkernel kernel;
  CUdeviceptr address[SIM_MOST_DEVICES];
  size_t size;
} entry;

static entry *entries;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void add_entry(entry contents) {
  entry *added = malloc(sizeof *added);
  if (!added) abort();
  pthread_mutex_lock(&lock);
  *added = contents;
  added->next = entries;
  entries = added;
  pthread_mutex_unlock(&lock);
}

static entry *find_entry(const void *host_or_kernel) {
  for (entry *each = entries; each && host_or_kernel; each = each->next)
    if (each->host == host_or_kernel || each->kernel == host_or_kernel) return each;
  return NULL;
}

static int load_library(const entry *wanted, CUlibrary *library) {
  return (int)DRIVER(cuLibraryLoadData)(library, wanted->image, NULL, NULL, 0, NULL, NULL, 0);
}

static int load_kernel(entry *wanted, CUkernel *kernel) {
  CUlibrary library;
  if (!wanted) return cudaErrorInvalidDeviceFunction;
  if (!wanted->kernel) {
    TRY(load_library(wanted, &library));
    TRY(DRIVER(cuLibraryGetKernel)(&wanted->kernel, library, wanted->name));
  }
  *kernel = wanted->kernel;
  return cudaSuccess;
}

static int load_variable(entry *wanted, CUdeviceptr *address, size_t *size) {
  CUlibrary library;
  int device;
  if (!wanted) return cudaErrorInvalidSymbol;
  TRY(current_device(&device));
  if (!wanted->address[device]) {
    TRY(load_library(wanted, &library));
    TRY(DRIVER(cuLibraryGetGlobal)(&wanted->address[device], &wanted->size, library, wanted->name));
  }
  *address = wanted->address[device];
  *size = wanted->size;
  return cudaSuccess;
}

int find_kernel(const void *kernel, CUkernel *found) {
  pthread_mutex_lock(&lock);
  int status = load_kernel(find_entry(kernel), found);
  pthread_mutex_unlock(&lock);
  return status;
}

int find_variable(const void *symbol, CUdeviceptr *address, size_t *size) {
  pthread_mutex_lock(&lock);
  int status = load_variable(find_entry(symbol), address, size);
  pthread_mutex_unlock(&lock);
  return status;
}

const void *host_function_of(CUkernel kernel) {
  pthread_mutex_lock(&lock);
  const entry *found = find_entry(kernel);
  pthread_mutex_unlock(&lock);
  return found ? found->host : NULL;
}

void sim_define_kernel(const void *function, const char *name, const size_t *sizes) {
  add_entry((entry){.host = function, .name = name, .kernel = sim_create_kernel(name, sizes)});
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): nvcc chose these names.

// A binary's handle is its own address.
void **__cudaRegisterFatBinary(void *image) { return image; }
void __cudaRegisterFatBinaryEnd(void **image) {}
char __cudaInitModule(void **image) { return 1; }

void __cudaUnregisterFatBinary(void **image) {
  pthread_mutex_lock(&lock);
  for (entry *each = entries; each; each = each->next)
    if (each->image == image) *each = (entry){.next = each->next};
  pthread_mutex_unlock(&lock);
}

void __cudaRegisterFunction(void **image, const char *host, char *device, const char *name,
                            int thread_limit, uint3 *thread, uint3 *block, dim3 *block_size,
                            dim3 *grid_size, int *warp_size) {
  add_entry((entry){.host = host, .image = image, .name = name});
}

void __cudaRegisterVar(void **image, char *host, char *device, const char *name, int external,
                       size_t size, int constant, int global) {
  add_entry((entry){.host = host, .image = image, .name = name});
}

// A managed variable is ordinary host memory, full of zeros.
void __cudaRegisterManagedVar(void **image, void **host, char *device, const char *name,
                              int external, size_t size, int constant, int global) {
  *host = calloc(1, size);
}

cudaError_t __cudaGetKernel(cudaKernel_t *kernel, const void *host) {
  return WITH_DRIVER(find_kernel(host, kernel));
}

typedef struct {
  dim3 grid, block;
  size_t shared;
  cudaStream_t stream;
} configuration;

// A launch's arguments may themselves launch kernels.
static _Thread_local configuration configurations[16];
static _Thread_local size_t depth;

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared, cudaStream_t stream) {
  if (depth == COUNT(configurations)) return sim_call(cudaErrorMemoryAllocation);
  configurations[depth++] = (configuration){grid, block, shared, stream};
  return cudaSuccess;
}

cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared, void *stream) {
  if (!depth) return sim_call(cudaErrorMissingConfiguration);
  const configuration *top = &configurations[--depth];
  *grid = top->grid;
  *block = top->block;
  *shared = top->shared;
  *(cudaStream_t *)stream = top->stream;
  return cudaSuccess;
}

// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
