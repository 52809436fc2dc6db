#include "tool/preload/records/modules.h"
#include "tool/preload/records/lock.h"
#include "src/base/text.h"
#include "tool/preload/real/run.h"
#include "tool/symbols/prefixes.h"
#include "tool/symbols/static_libraries.h"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <search.h>

static code_owner owner_of_file(const char *name) {
  static const char *const libraries[] = {"libcublas",   "libcufft",    "libcudnn",    "libcurand",
                                          "libcusolver", "libcusparse", "libcutensor", "libnccl",
                                          "libnpp",      "libnvjpeg",   "libcufile",   "libnvshmem",
                                          "libuct",      "libnvinfer"};
  if (!strcmp(name, STAND_IN_NAME) || cucheck__starts_with(name, "libc.so")) return PLUMBING_CODE;
  if (cucheck__starts_with(name, "libcuda.so")) return DRIVER_CODE;
  if (cucheck__starts_with(name, "libcudart")) return RUNTIME_CODE;
  if (starts_with_any(name, libraries, CUCHECK__COUNT(libraries))) return LIBRARY_CODE;
  return PROGRAM_CODE;
}

static int compare_paths(const void *a, const void *b) { return strcmp(a, b); }

// The loader frees its own copy when it unloads the file.
static const char *keep_path(const char *path) {
  static void *paths;
  lock_records();
  char **kept = tsearch(path, &paths, compare_paths);
  char *copy = kept && *kept == path ? strdup(path) : NULL;
  if (copy) *kept = copy;
  const char *result = kept ? *kept : NULL;
  unlock_records();
  return result;
}

static int try_file(struct dl_phdr_info *loaded, size_t size, void *data) {
  (void)size;
  code_location *wanted = data;
  uint64_t offset = wanted->address - loaded->dlpi_addr;
  for (int i = 0; i < loaded->dlpi_phnum; i++) {
    const ElfW(Phdr) *segment = &loaded->dlpi_phdr[i];
    if (segment->p_type != PT_LOAD || offset - segment->p_vaddr >= segment->p_memsz) continue;
    wanted->path = *loaded->dlpi_name ? keep_path(loaded->dlpi_name) : "/proc/self/exe";
    wanted->offset = offset;
    return 1;
  }
  return 0;
}

code_location locate_code(uintptr_t address) {
  code_location location = {.address = address};
  dl_iterate_phdr(try_file, &location);
  return location;
}

static bool find_in_static_library(const code_location *location, code_identity *into) {
  static pthread_mutex_t reading = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&reading);
  bool found = find_static_library_call(location->path, location->offset, into->function,
                                        sizeof into->function);
  pthread_mutex_unlock(&reading);
  return found;
}

code_identity identify_code(const code_location *location) {
  if (!location->path) return (code_identity){.owner = PLUMBING_CODE};
  code_identity identity = {.owner = owner_of_file(basename(location->path))};
  if (identity.owner == RUNTIME_CODE || identity.owner == LIBRARY_CODE) {
    Dl_info symbol;
    bool has_name = dladdr((void *)location->address, &symbol) && symbol.dli_sname &&
                    !strcmp(symbol.dli_fname, location->path);
    cucheck__copy(identity.function, sizeof identity.function,
                  has_name ? symbol.dli_sname : basename(location->path));
  } else if (identity.owner == PROGRAM_CODE && find_in_static_library(location, &identity)) {
    identity.owner = LIBRARY_CODE;
    if (run_mailbox) run_mailbox->process.static_library = true;
  }
  return identity;
}
