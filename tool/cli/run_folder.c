#include "tool/cli/run_folder.h"
#include "tool/cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <sys/mman.h>
#include <unistd.h>

static run_folder folder;
static pid_t owner;
static char stand_in[PATH_MAX];

static void find_stand_in(void) {
  static const char *const places[] = {"lib/cucheck", "../lib/cucheck"}; // built, or installed
  char self[PATH_MAX];
  const char *home = realpath("/proc/self/exe", self) ? dirname(self) : ".";
  for (int i = 0; i < CUCHECK__COUNT(places); i++) {
    char path[PATH_MAX] = "";
    CUCHECK__APPEND(path, "%s/%s/" STAND_IN_NAME, home, places[i]);
    if (realpath(path, stand_in)) return;
  }
  give_up(EXIT_CANNOT_CHECK,
          "its own library is missing: lib/cucheck/" STAND_IN_NAME " belongs in or beside %s",
          home);
}

// LD_PRELOAD and the name of a dump have no way to quote these characters.
static bool needs_quoting(const char *path) { return strpbrk(path, " :%$"); }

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
  if (!base || *base != '/' || needs_quoting(base) || strlen(base) > sizeof folder.path / 2)
    base = "/tmp";
  CUCHECK__APPEND(folder.path, "%s/cucheck-XXXXXX", base);
  if (!mkdtemp(folder.path))
    give_up(EXIT_CANNOT_CHECK, "cannot make a folder in %s: %s", base, strerror(errno));
  owner = getpid();
  atexit(remove_run_folder);
}

static _Noreturn void refuse_folder(int error) {
  give_up(EXIT_CANNOT_CHECK, "cannot write in %s: %s", folder.path, strerror(error));
}

static void make_mailbox(void) {
  char path[PATH_MAX] = "";
  CUCHECK__APPEND(path, "%s/" MAILBOX_NAME, folder.path);
  int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  int error = file < 0 ? errno : posix_fallocate(file, 0, sizeof(mailbox));
  if (error) refuse_folder(error);
  void *mapped = mmap(NULL, sizeof(mailbox), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (mapped == MAP_FAILED) refuse_folder(errno);
  folder.mailbox_file = file;
  folder.box = mapped;
}

// The link is made only where it is needed, since processes that outlive the run would miss it.
static void link_to_stand_in(void) {
  char link[PATH_MAX] = "";
  CUCHECK__APPEND(link, "%s/" STAND_IN_NAME, folder.path);
  if (symlink(stand_in, link)) refuse_folder(errno);
  memcpy(stand_in, link, sizeof stand_in);
}

run_folder *open_run_folder(const options *chosen) {
  if (getenv(FOLDER_VARIABLE))
    give_up(EXIT_CANNOT_CHECK, "this process is already running under cucheck");
  find_stand_in();
  make_folder();
  if (needs_quoting(stand_in)) link_to_stand_in();
  make_mailbox();
  folder.box->process.dumps = chosen->dumps;
  folder.box->memory.guard = chosen->guard;
  folder.box->memory.alignment = chosen->alignment;
  folder.box->memory.guard_all = chosen->guard_all;
  folder.box->memory.leaks = chosen->leaks;
  return &folder;
}

static void set_variable(const char *name, const char *format, ...) CUCHECK__PRINTF(2, 3);
static void set_variable(const char *name, const char *format, ...) {
  char *value = NULL;
  va_list values;
  va_start(values, format);
  if (vasprintf(&value, format, values) < 0 || setenv(name, value, 1))
    give_up(EXIT_CANNOT_CHECK, "cannot set %s: %s", name, strerror(errno));
  va_end(values);
  free(value);
}

static void prepend_to_variable(const char *name, const char *item) {
  const char *old = getenv(name);
  if (old && *old)
    set_variable(name, "%s:%s", item, old);
  else
    set_variable(name, "%s", item);
}

void enter_run_folder(const options *chosen) {
  set_variable(FOLDER_VARIABLE, "%s", folder.path);
  prepend_to_variable("LD_PRELOAD", stand_in);
  // AddressSanitizer would refuse to run after any preloaded library.
  prepend_to_variable("ASAN_OPTIONS", "verify_asan_link_order=0");
  if (!chosen->dumps) return;
  set_variable("CUDA_ENABLE_COREDUMP_ON_EXCEPTION", "1");
  set_variable("CUDA_COREDUMP_FILE", "%s/" DUMP_PIPE_PREFIX "%%p", folder.path);
  set_variable("CUDA_ENABLE_USER_TRIGGERED_COREDUMP", "1");
  set_variable("CUDA_COREDUMP_PIPE", "%s/" TRIGGER_PREFIX "%%p", folder.path);
  set_variable("CUDA_COREDUMP_GENERATION_FLAGS",
               "skip_abort,skip_nonrelocated_elf_images,skip_global_memory,skip_shared_memory,"
               "skip_local_memory,skip_constbank_memory");
}
