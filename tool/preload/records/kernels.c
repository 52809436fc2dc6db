#include "tool/preload/records/kernels.h"

#include <search.h>

enum { CACHE_SIZE = 4093, MOST_BYTES = 32 << 20 };

static struct {
  CUfunction handle;
  unsigned generation;
  const kernel *known;
} cache[CACHE_SIZE];
static atomic_uint generation;
static void *descriptions; // a tree, so that a kernel which is loaded again takes no more memory
static size_t description_bytes;

void forget_kernels(void) { generation++; }

static int compare(const void *a, const void *b) {
  int order = memcmp(a, b, offsetof(kernel, name));
  return order ? order : strcmp(((const kernel *)a)->name, ((const kernel *)b)->name);
}

static kernel *ask_driver(CUfunction handle) {
  const char *name = NULL;
  bool is_function = REAL(cuKernelGetName)(&name, (CUkernel)handle);
  if (is_function && REAL(cuFuncGetName)(&name, handle)) return NULL;
  size_t length = strnlen(name, LONGEST_NAME - 1), offset = 0, size = 0;
  kernel *found = calloc(1, sizeof *found + length + 1);
  if (!found) return NULL;
  found->is_function = is_function;
  memcpy(found->name, name, length);
  parameter_layout *layout = &found->layout;
  for (size_t i = 0;
       !(is_function ? REAL(cuFuncGetParamInfo)(handle, i, &offset, &size)
                     : REAL(cuKernelGetParamInfo)((CUkernel)handle, i, &offset, &size));
       i++, layout->total++) {
    if (i >= MOST_PARAMETERS || offset >= PARAMETER_BYTES) continue;
    layout->offset[i] = (uint16_t)offset;
    layout->size[layout->count++] =
        (uint16_t)(offset + size > PARAMETER_BYTES ? PARAMETER_BYTES - offset : size);
  }
  return found;
}

const kernel *describe_kernel(CUfunction handle) {
  __auto_type entry = &cache[(uintptr_t)handle % CACHE_SIZE];
  unsigned now = generation;
  lock_records();
  const kernel *known = entry->handle == handle && entry->generation == now ? entry->known : NULL;
  unlock_records();
  kernel *asked = known || !handle ? NULL : ask_driver(handle);
  if (!asked) return known;
  lock_records();
  kernel **node = description_bytes < MOST_BYTES ? tsearch(asked, &descriptions, compare)
                                                 : tfind(asked, &descriptions, compare);
  known = node ? *node : NULL;
  if (known == asked) description_bytes += sizeof *asked + strlen(asked->name);
  entry->handle = handle, entry->generation = now, entry->known = known;
  unlock_records();
  if (known != asked) free(asked);
  return known;
}
