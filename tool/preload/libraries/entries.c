#include "tool/preload/libraries/entries.h"
#include "src/base/text.h"
#include "tool/preload/incident/faults.h"
#include "tool/preload/real/run.h"
#include "tool/preload/records/accused.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <unistd.h>

static THREAD_OWN int call_depth;

bool begin_library_call(void) { return call_depth++ == 0 && attach() && !has_faulted(); }

void end_library_call(void) {
  if (--call_depth == 0) inside_accused_call = false;
}

typedef struct {
  const char *version;
  int to_skip;
  char path[PATH_MAX];
} library_search;

// A Python wheel may rename the file, as in libcublas-1a2b3c.so.12, so only the start is compared.
static int is_next_candidate(struct dl_phdr_info *loaded, size_t size, void *data) {
  (void)size;
  library_search *search = data;
  if (strncmp(basename(loaded->dlpi_name), search->version, strcspn(search->version, ".")) != 0)
    return false;
  cucheck__copy(search->path, sizeof search->path, loaded->dlpi_name);
  return search->to_skip-- == 0;
}

// RTLD_NEXT does not see a library that came with a module opened as RTLD_LOCAL. The one that is
// found here stays open, since its function's address is kept.
static void *find_in_loaded_libraries(const char *name, const char *version) {
  for (int skipped = 0;; skipped++) {
    library_search search = {.version = version, .to_skip = skipped};
    if (!dl_iterate_phdr(is_next_candidate, &search)) return NULL;
    void *library = dlopen(search.path, RTLD_LAZY | RTLD_NOLOAD);
    void *function = library ? dlvsym(library, name, version) : NULL;
    if (function) return function;
    if (library) dlclose(library);
  }
}

void *find_library_function(const library_entry *entry, const char *name) {
  void *own = find_in_loaded_libraries(name, entry->version);
  void *next = dlvsym(RTLD_NEXT, name, entry->version); // The user may preload a tool, too.
  dlerror();                                            // No error here is the program's.
  if (next || own) return next ? next : own;
  dprintf(STDERR_FILENO, "undefined symbol: %s, version %s\n", name, entry->version);
  _exit(127);
}

void *keep_prepared(library_entry *entry, const void *prepared, size_t size) {
  void *copy = malloc(size);
  void *first = NULL;
  if (!copy) abort();
  memcpy(copy, prepared, size);
  if (atomic_compare_exchange_strong(&entry->prepared, &first, copy)) return copy;
  free(copy);
  return first;
}

void *wrap_library_function(const char *name, void *found) {
  static const char *const versions[] = {LIBRARY_VERSIONS};
  if (!found || (!strstr(name, "cublas") && !strstr(name, "cufft"))) return found;
  void *entry = NULL;
  for (int i = 0; i < CUCHECK__COUNT(versions) && !entry; i++)
    if (find_in_loaded_libraries(name, versions[i]) == found)
      entry = dlvsym(RTLD_DEFAULT, name, versions[i]);
  dlerror();
  return entry ? entry : found;
}
