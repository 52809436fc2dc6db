#include "tool/preload/records/modules.h"
#include "src/base/text.h"
#include "tool/preload/real/run.h"
#include "tool/symbols/static_libraries.h"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>

static code_owner owner_of_file(const char *name) {
  static const char *const libraries[] = {"libcublas",   "libcufft",    "libcudnn",    "libcurand",
                                          "libcusolver", "libcusparse", "libcutensor", "libnccl",
                                          "libnpp",      "libnvjpeg",   "libcufile",   "libnvshmem",
                                          "libuct",      "libnvinfer"};
  if (!strcmp(name, STAND_IN_NAME) || cucheck__starts_with(name, "libc.so")) return PLUMBING_CODE;
  if (cucheck__starts_with(name, "libcuda.so")) return DRIVER_CODE;
  if (cucheck__starts_with(name, "libcudart")) return RUNTIME_CODE;
  for (int i = 0; i < CUCHECK__COUNT(libraries); i++)
    if (cucheck__starts_with(name, libraries[i])) return LIBRARY_CODE;
  return PROGRAM_CODE;
}

typedef struct {
  uintptr_t address;
  code_place *found;
} search;

static int try_file(struct dl_phdr_info *loaded, size_t size, void *data) {
  (void)size;
  search *wanted = data;
  uint64_t offset = wanted->address - loaded->dlpi_addr;
  for (int i = 0; i < loaded->dlpi_phnum; i++) {
    const ElfW(Phdr) *segment = &loaded->dlpi_phdr[i];
    if (segment->p_type != PT_LOAD || offset - segment->p_vaddr >= segment->p_memsz) continue;
    wanted->found->path = *loaded->dlpi_name ? loaded->dlpi_name : "/proc/self/exe";
    wanted->found->offset = offset;
    return 1;
  }
  return 0;
}

static bool find_in_static_library(code_place *place) {
  static pthread_mutex_t reading = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&reading);
  bool found =
      find_static_library_call(place->path, place->offset, place->function, sizeof place->function);
  pthread_mutex_unlock(&reading);
  return found;
}

code_place locate_code(uintptr_t address) {
  code_place place = {.owner = PLUMBING_CODE};
  if (!dl_iterate_phdr(try_file, &(search){address, &place})) return place;
  place.owner = owner_of_file(basename(place.path));
  if (place.owner == RUNTIME_CODE || place.owner == LIBRARY_CODE) {
    Dl_info symbol;
    bool has_name = dladdr((void *)address, &symbol) && symbol.dli_sname;
    cucheck__copy(place.function, sizeof place.function,
                  has_name ? symbol.dli_sname : basename(place.path));
  } else if (place.owner == PROGRAM_CODE && find_in_static_library(&place)) {
    place.owner = LIBRARY_CODE;
    if (run_mailbox) run_mailbox->process.static_library = true;
  }
  return place;
}
