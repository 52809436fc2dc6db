#include "tool/preload/records/kernels.h"

#include <search.h>

enum { CACHE_SIZE = 4093, MOST_BYTES = 32 << 20 };

typedef struct {
  CUfunction handle;
  unsigned generation;
  const kernel *described;
} cache_entry;

static cache_entry cache[CACHE_SIZE];
static atomic_uint generation;
static void *descriptions; // A tree, so that a kernel which is loaded again takes no more memory.
static size_t description_bytes;

void forget_kernels(void) { generation++; }

size_t parameter_bytes(const kernel *described) {
  if (!described || !described->layout.count) return 0;
  int last = described->layout.count - 1;
  return (size_t)described->layout.offset[last] + described->layout.size[last];
}

static CUresult ask_parameter(CUfunction handle, bool is_function, size_t index, size_t *offset,
                              size_t *size) {
  if (is_function) return REAL(cuFuncGetParamInfo)(handle, index, offset, size);
  return REAL(cuKernelGetParamInfo)((CUkernel)handle, index, offset, size);
}

static void ask_layout(CUfunction handle, bool is_function, parameter_layout *layout) {
  size_t offset = 0;
  size_t size = 0;
  for (; !ask_parameter(handle, is_function, layout->total, &offset, &size); layout->total++) {
    if (layout->total >= MOST_PARAMETERS || offset >= PARAMETER_BYTES) continue;
    size_t room = PARAMETER_BYTES - offset;
    layout->offset[layout->count] = (uint16_t)offset;
    layout->size[layout->count++] = (uint16_t)(size < room ? size : room);
  }
}

static int ask_static_shared(CUfunction handle, bool is_function) {
  const CUfunction_attribute size = CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES;
  int bytes = -1;
  CUdevice device = 0;
  if (is_function)
    REAL(cuFuncGetAttribute)(&bytes, size, handle);
  else if (!REAL(cuCtxGetDevice)(&device))
    REAL(cuKernelGetAttribute)(&bytes, size, (CUkernel)handle, device);
  return bytes;
}

static kernel *ask_driver(CUfunction handle) {
  const char *name = NULL;
  bool is_function = REAL(cuKernelGetName)(&name, (CUkernel)handle) != CUDA_SUCCESS;
  if (is_function && REAL(cuFuncGetName)(&name, handle)) return NULL;
  size_t length = strnlen(name, LONGEST_NAME - 1);
  kernel *asked = calloc(1, sizeof *asked + length + 1);
  if (!asked) return NULL;
  asked->is_function = is_function;
  asked->static_shared = ask_static_shared(handle, is_function);
  memcpy(asked->name, name, length);
  ask_layout(handle, is_function, &asked->layout);
  return asked;
}

static int compare_kernels(const void *a, const void *b) {
  int order = memcmp(a, b, offsetof(kernel, name));
  return order ? order : strcmp(((const kernel *)a)->name, ((const kernel *)b)->name);
}

// Keeps or frees `asked`, and returns the description that is kept, if there is room for one.
static const kernel *keep_once(kernel *asked) {
  lock_records();
  kernel **node = description_bytes < MOST_BYTES ? tsearch(asked, &descriptions, compare_kernels)
                                                 : tfind(asked, &descriptions, compare_kernels);
  const kernel *kept = node ? *node : NULL;
  if (kept == asked) description_bytes += sizeof *asked + strlen(asked->name);
  unlock_records();
  if (kept != asked) free(asked);
  return kept;
}

const kernel *describe_kernel(CUfunction handle) {
  if (!handle) return NULL;
  cache_entry *slot = &cache[(uintptr_t)handle % CACHE_SIZE];
  cache_entry wanted = {handle, generation, NULL};
  lock_records();
  cache_entry cached = *slot;
  unlock_records();
  if (cached.handle == handle && cached.generation == wanted.generation) return cached.described;

  kernel *asked = ask_driver(handle);
  if (!asked) return NULL;
  wanted.described = keep_once(asked);
  lock_records();
  *slot = wanted;
  unlock_records();
  return wanted.described;
}
