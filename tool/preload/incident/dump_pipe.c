#include "tool/preload/incident/dump_pipe.h"
#include "tool/preload/incident/suspects.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

// The pipe starts smaller than any dump, so that the driver cannot finish before it is read.
enum { SMALL_PIPE = 4096, LARGE_PIPE = 1 << 20 };

static int pipe_end = -1;
static atomic_bool begun, written, claimed;
static launch *halted[MOST_STREAMS];
static int halted_count;
static dump_facts facts;
static bool has_facts;

void claim_dump(void) { claimed = true; }
bool is_dump_claimed(void) { return claimed; }
bool dump_begun(void) { return begun; }
bool dump_written(void) { return written; }

const dump_facts *received_dump(void) { return written && has_facts ? &facts : NULL; }

int launches_at_dump(launch *const **running) {
  *running = halted;
  return halted_count;
}

void dump_path(char path[PATH_MAX]) {
  path_in_run_folder(path, claimed ? THREADS_DUMP_PREFIX : DUMP_PREFIX);
}

void disclaim_dump(void) {
  char of_threads[PATH_MAX];
  char of_fault[PATH_MAX];
  path_in_run_folder(of_threads, THREADS_DUMP_PREFIX);
  path_in_run_folder(of_fault, DUMP_PREFIX);
  (void)rename(of_threads, of_fault); // The report says so if the dump is missing.
  claimed = false;
}

// A script between the command and the program may have changed that variable.
static bool is_driver_sent_to_pipe(void) {
  char wanted[PATH_MAX];
  const char *chosen = getenv("CUDA_COREDUMP_FILE");
  snprintf(wanted, sizeof wanted, "%s/" DUMP_PIPE_PREFIX "%%p", run_folder);
  return chosen && !strcmp(chosen, wanted);
}

bool open_dump_pipe(void) {
  char path[PATH_MAX];
  if (!is_driver_sent_to_pipe()) return false;
  path_in_run_folder(path, DUMP_PIPE_PREFIX);
  unlink(path); // An earlier process may have had this id.
  if (mkfifo(path, S_IRUSR | S_IWUSR)) return false;
  pipe_end = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (pipe_end < 0) {
    unlink(path);
    return false;
  }
  fcntl(pipe_end, F_SETPIPE_SZ, SMALL_PIPE);
  return true;
}

// Returns false if the program has closed the pipe.
static bool await_writer(void) {
  struct pollfd awaited = {.fd = pipe_end, .events = POLLIN};
  while (poll(&awaited, 1, -1) < 0 && errno == EINTR) {
  }
  return !(awaited.revents & POLLNVAL);
}

// It reads to the end even if the disk is full, since the driver would wait for ever.
static void copy_dump(void) {
  static char buffer[1 << 16];
  char path[PATH_MAX];
  dump_path(path);
  // A fault inside a call that has been reported needs no dump.
  bool is_needed = claimed || halted_count != 1 || !are_all_accused(halted, 1, NULL);
  int file =
      is_needed ? open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR) : -1;
  fcntl(pipe_end, F_SETPIPE_SZ, LARGE_PIPE);
  fcntl(pipe_end, F_SETFL, 0);
  bool has_room = file >= 0;
  for (ssize_t size = 0; (size = read(pipe_end, buffer, sizeof buffer)) > 0;)
    has_room = has_room && write(file, buffer, (size_t)size) == size;
  close(file);
}

void receive_dump(void) {
  char path[PATH_MAX];
  path_in_run_folder(path, DUMP_PIPE_PREFIX);
  bool has_writer = await_writer();
  unlink(path); // Nobody would read a second dump from it.
  if (!has_writer) return;
  halted_count = hold_running_launches(halted);
  begun = true;
  run_mailbox->dump_begun = true;
  copy_dump();
  close(pipe_end);
  dump_path(path);
  has_facts = !read_dump(path, &facts);
  written = true;
}
