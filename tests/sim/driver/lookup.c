// Finding the driver's functions, and the words for its statuses.
#include "driver.h"
#include "statuses.h"

#include <dlfcn.h>
#include <stdio.h>

// The functions of which two versions are simulated, with the release that brought the later one.
static const struct {
  const char *symbol;
  int since;
} later_versions[] = {
    {"cuCtxCreate_v4", 12050},
    {"cuCtxSynchronize_v2", 13000},
    {"cuStreamGetCaptureInfo_v3", 12030},
};

static bool is_too_new(const char *symbol, int version) {
  for (size_t i = 0; i < COUNT(later_versions); i++)
    if (strstr(symbol, later_versions[i].symbol)) return version < later_versions[i].since;
  return false;
}

// Looks in this library alone, since another with the same name may stand in front of it.
static void *find_symbol(const char *name, int version, const char *stream_suffix) {
  static const char *const suffixes[] = {"_v4", "_v3", "_v2", ""};
  Dl_info self;
  dladdr(later_versions, &self);
  void *library = dlopen(self.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  void *found = NULL;
  for (size_t i = 0; i < COUNT(suffixes) && !found; i++) {
    char symbol[128];
    snprintf(symbol, sizeof symbol, "%s%s%s", name, suffixes[i], stream_suffix);
    if (!is_too_new(symbol, version)) found = dlsym(library, symbol);
  }
  dlclose(library);
  return found;
}

CUresult cuGetProcAddress(const char *name, void **function, int version, cuuint64_t flags,
                          CUdriverProcAddressQueryResult *result) {
  if (!name || !function || version > CUDA_VERSION) return CUDA_ERROR_INVALID_VALUE;
  void *found = NULL;
  if (flags & CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM) {
    found = find_symbol(name, version, "_ptsz");
    if (!found) found = find_symbol(name, version, "_ptds");
  }
  if (!found) found = find_symbol(name, version, "");
  *function = found;
  if (result) *result = found ? CU_GET_PROC_ADDRESS_SUCCESS : CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
  return CUDA_SUCCESS;
}

CUresult cuDriverGetVersion(int *version) {
  ENTER(NEEDS_NOTHING);
  *version = CUDA_VERSION;
  return CUDA_SUCCESS;
}

static bool is_in_tables(int status) { return status >= 0 && status <= cudaErrorUnknown; }

const char *sim_status_name(int status) {
  return is_in_tables(status) ? runtime_statuses[status].name : NULL;
}

const char *sim_status_text(int status) {
  return is_in_tables(status) ? runtime_statuses[status].text : NULL;
}

CUresult cuGetErrorName(CUresult status, const char **name) {
  *name = is_in_tables((int)status) ? driver_statuses[status] : NULL;
  return *name ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuGetErrorString(CUresult status, const char **text) {
  *text = sim_status_text((int)status);
  return *text ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

#if CUDA_VERSION >= 12090
// The log is always empty.
CUresult cuLogsCurrent(CUlogIterator *position, unsigned flags) {
  ENTER(NEEDS_NOTHING);
  *position = 0;
  return CUDA_SUCCESS;
}

CUresult cuLogsDumpToMemory(CUlogIterator *position, char *log, size_t *size, unsigned flags) {
  ENTER(NEEDS_NOTHING);
  *log = '\0';
  *size = 0;
  return CUDA_SUCCESS;
}
#endif
