#include "tool/symbols/subprocess.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LONGEST_SILENCE_MS = 30000 };

// Returns 0 if the tool cannot be started. The command blocks signals, which a tool must not. In a
// group of its own, it is spared a Ctrl-C that is meant for the program.
static pid_t start_tool(const char *const *words, int output) {
  posix_spawn_file_actions_t streams;
  posix_spawnattr_t settings;
  sigset_t none;
  pid_t tool = 0;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, output, STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  sigemptyset(&none);
  posix_spawnattr_init(&settings);
  posix_spawnattr_setsigmask(&settings, &none);
  posix_spawnattr_setflags(&settings, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
  if (posix_spawnp(&tool, words[0], &streams, &settings, (char *const *)words, environ)) tool = 0;
  posix_spawnattr_destroy(&settings);
  posix_spawn_file_actions_destroy(&streams);
  return tool;
}

static bool copy_to_end(int from, FILE *to) {
  char chunk[1 << 16];
  while (poll(&(struct pollfd){.fd = from, .events = POLLIN}, 1, LONGEST_SILENCE_MS) > 0) {
    ssize_t count = read(from, chunk, sizeof chunk);
    if (count <= 0) return count == 0;
    fwrite(chunk, 1, (size_t)count, to);
  }
  return false;
}

char *output_of(const char *const *words) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC)) return NULL;
  pid_t tool = start_tool(words, ends[1]);
  close(ends[1]);
  char *text = NULL;
  size_t size = 0;
  FILE *output = tool ? open_memstream(&text, &size) : NULL;
  bool complete = output && copy_to_end(ends[0], output);
  if (output) fclose(output);
  close(ends[0]);
  int status = 1;
  if (tool && !complete) kill(tool, SIGKILL);
  if (tool && waitpid(tool, &status, 0) == tool && !status && complete) return text;
  free(text);
  return NULL;
}
