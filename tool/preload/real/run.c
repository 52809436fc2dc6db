#include "tool/preload/real/run.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

mailbox *run_mailbox;
const char *run_folder;

static void map_mailbox(void) {
  const char *folder = getenv(FOLDER_VARIABLE);
  run_folder = folder ? strdup(folder) : NULL;
  if (!run_folder) return;
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/" MAILBOX_NAME, folder);
  int file = open(path, O_RDWR | O_CLOEXEC);
  void *mapped = mmap(NULL, sizeof *run_mailbox, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (mapped == MAP_FAILED) {
    dprintf(2, "cucheck: process %d is not checked: cannot map %s\n", getpid(), path);
    close(file);
    return;
  }
  run_mailbox = mapped;
  // The lock lasts as long as this process, so the command can tell if that outlives the program.
  fcntl(file, F_SETLK, &(struct flock){.l_type = F_RDLCK});
}

void path_in_run_folder(char path[PATH_MAX], const char *prefix) {
  snprintf(path, PATH_MAX, "%s/%s%d", run_folder, prefix, getpid());
}

bool attach(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, map_mailbox);
  return run_mailbox;
}
