#include "tool/symbols/subprocess.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

char *output_of(const char *const *words) {
  int ends[2], status = 1;
  if (pipe2(ends, O_CLOEXEC)) return NULL;
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, ends[1], 1);
  posix_spawn_file_actions_addopen(&streams, 0, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&streams, 2, "/dev/null", O_WRONLY, 0);
  pid_t tool = 0;
  int failed = posix_spawnp(&tool, words[0], &streams, NULL, (char *const *)words, environ);
  posix_spawn_file_actions_destroy(&streams);
  close(ends[1]);
  char *text = NULL;
  FILE *from = fdopen(ends[0], "r");
  if (from && getdelim(&text, &(size_t){0}, 0, from) < 0 && text) *text = 0;
  if (from) fclose(from);
  if (!failed && waitpid(tool, &status, 0) == tool && !status) return text;
  free(text);
  return NULL;
}
