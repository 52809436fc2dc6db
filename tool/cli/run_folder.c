#include "tool/cli/run_folder.h"
#include "tool/cli/output.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

static run_folder folder;
static pid_t owner;

static void find_stand_in(char found[PATH_MAX]) {
  char self[PATH_MAX], beside[PATH_MAX] = "", above[PATH_MAX] = "";
  const char *home = realpath("/proc/self/exe", self) ? dirname(self) : ".";
  CUCHECK__APPEND(beside, "%s/lib/cucheck/libcuda.so.1", home);
  CUCHECK__APPEND(above, "%s/../lib/cucheck/libcuda.so.1", home);
  if (!realpath(beside, found) && !realpath(above, found))
    give_up(EXIT_CANNOT_CHECK,
            "its own library is missing: lib/cucheck/libcuda.so.1 belongs in or beside %s", home);
}

static void find_driver(char found[PATH_MAX]) {
  struct link_map *loaded = NULL;
  void *driver = dlopen("libcuda.so.1", RTLD_LAZY);
  if (!driver || dlinfo(driver, RTLD_DI_LINKMAP, &loaded) || !realpath(loaded->l_name, found))
    give_up(EXIT_CANNOT_CHECK, "no NVIDIA driver was found (libcuda.so.1)");
  if (!dlsym(driver, "cuKernelGetParamInfo"))
    give_up(EXIT_CANNOT_CHECK,
            "the NVIDIA driver is too old: the command needs 550 (CUDA 12.4) or later");
}

static int remove_entry(const char *path, const struct stat *status, int kind,
                        struct FTW *position) {
  (void)status, (void)kind, (void)position;
  remove(path);
  return 0;
}

void remove_run_folder(void) {
  if (getpid() == owner) nftw(folder.path, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

static void make_folder(void) {
  const char *base = getenv("TMPDIR");
  // LD_PRELOAD and the dump's name have no way to quote these characters.
  if (!base || *base != '/' || strpbrk(base, " :%$") || strlen(base) > sizeof folder.path / 2)
    base = "/tmp";
  CUCHECK__APPEND(folder.path, "%s/cucheck-XXXXXX", base);
  if (!mkdtemp(folder.path))
    give_up(EXIT_CANNOT_CHECK, "cannot make a folder in %s: %s", base, strerror(errno));
  owner = getpid();
  atexit(remove_run_folder);
}

run_folder *open_run_folder(const options *chosen) {
  char stand_in[PATH_MAX], driver[PATH_MAX];
  if (getenv(FOLDER_VARIABLE))
    give_up(EXIT_CANNOT_CHECK, "this process is already running under cucheck");
  find_stand_in(stand_in);
  find_driver(driver);
  make_folder();
  int inside = open(folder.path, O_PATH | O_CLOEXEC);
  int file = openat(inside, MAILBOX_NAME, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  // The stand-in needs REAL_DRIVER, and looks for it in the folder that it was loaded from.
  if (file < 0 || (errno = posix_fallocate(file, 0, sizeof *folder.box)) ||
      symlinkat(driver, inside, REAL_DRIVER) || symlinkat(stand_in, inside, "libcuda.so.1") ||
      symlinkat(stand_in, inside, "libcuda.so") ||
      (folder.box = mmap(NULL, sizeof *folder.box, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)) ==
          MAP_FAILED)
    give_up(EXIT_CANNOT_CHECK, "cannot write in %s: %s", folder.path, strerror(errno));
  close(file);
  close(inside);
  folder.box->process.dumps = chosen->dumps;
  folder.box->memory.guard = chosen->guard;
  folder.box->memory.alignment = chosen->alignment;
  return &folder;
}

static void set_variable(const char *name, const char *start, const char *end, bool keep_old) {
  const char *old = keep_old ? getenv(name) : NULL;
  char *value = NULL;
  if (asprintf(&value, "%s%s%s%s", start, end, old && *old ? ":" : "", old ? old : "") < 0 ||
      setenv(name, value, 1))
    give_up(EXIT_CANNOT_CHECK, "cannot set %s: %s", name, strerror(errno));
  free(value);
}

void enter_run_folder(const options *chosen) {
  set_variable(FOLDER_VARIABLE, folder.path, "", false);
  set_variable("LD_PRELOAD", folder.path, "/libcuda.so.1", true);
  set_variable("LD_LIBRARY_PATH", folder.path, "", true); // for programs that open "libcuda.so"
  set_variable("ASAN_OPTIONS", "verify_asan_link_order=0", "",
               true); // it would refuse any preloaded library
  if (!chosen->dumps) return;
  set_variable("CUDA_ENABLE_COREDUMP_ON_EXCEPTION", "1", "", false);
  set_variable("CUDA_COREDUMP_FILE", folder.path, "/" DUMP_PREFIX "%p", false);
  set_variable("CUDA_COREDUMP_GENERATION_FLAGS", "skip_abort,skip_nonrelocated_elf_images,",
               "skip_global_memory,skip_shared_memory,skip_local_memory,skip_constbank_memory",
               false);
}
