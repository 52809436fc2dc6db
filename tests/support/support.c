#include "support.h"

#include <cuda_runtime_api.h>
#include <regex.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char folder[] = "/tmp/cucheck-test-XXXXXX";
static pid_t folder_owner;

static void remove_scratch(void) {
  if (getpid() == folder_owner && system("rm -rf \"$SCRATCH\"")) perror(folder);
}

const char *scratch(void) {
  if (folder_owner) return folder;
  cr_assert(mkdtemp(folder));
  folder_owner = getpid();
  setenv("SCRATCH", folder, 1);
  atexit(remove_scratch);
  return folder;
}

static char *read_scratch(const char *name) {
  char path[64];
  char *text = NULL;
  size_t size = 0;
  snprintf(path, sizeof path, "%s/%s", folder, name);
  FILE *file = fopen(path, "r");
  cr_assert(file, "cannot read %s", path);
  if (getdelim(&text, &size, 0, file) < 0) text = strdup("");
  fclose(file);
  return text;
}

outcome run(const char *format, ...) {
  char *command = NULL;
  va_list values;
  va_start(values, format);
  cr_assert(vasprintf(&command, format, values) >= 0);
  va_end(values);
  scratch();
  setenv("TEST_COMMAND", command, 1);
  free(command);
  int status =
      system("ulimit -c 0; timeout -k 5 120 bash -c \"$TEST_COMMAND\" </dev/null >$SCRATCH/.out 2>$SCRATCH/.err");
  return (outcome){WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status), read_scratch(".out"),
                   read_scratch(".err")};
}

static bool simulated;

static void set_to_build_folder(const char *variable, const char *inside, const char *rest) {
  char *build = realpath(getenv("BUILD"), NULL);
  char *value = NULL;
  cr_assert(build);
  cr_assert(asprintf(&value, "%s/%s%s%s", build, inside, rest ? ":" : "", rest ? rest : "") >= 0);
  setenv(variable, value, 1);
  free(value);
  free(build);
}

void use_sim(void) {
  set_to_build_folder("LD_LIBRARY_PATH", "tests/sim", getenv("LD_LIBRARY_PATH"));
  set_to_build_folder("PROGRAMS", "on-sim", NULL);
  unsetenv("CUDA_VISIBLE_DEVICES");
  simulated = true;
}

bool on_sim(void) { return simulated; }

void sim_faults_in(const char *rule) { setenv("SIM_FAULT", rule, 1); }

void need_gpu(void) {
  if (simulated) return;
  const char *required = getenv("REQUIRE_GPU");
  int count = 0;
  cudaError_t status = cudaGetDeviceCount(&count);
  if (!status && count) return;
  if (required && *required && strcmp(required, "0") != 0) cr_assert_fail("no GPU: %s", cudaGetErrorName(status));
  cr_skip_test("no GPU");
}

void need_program(const char *name) {
  if (run("command -v %s", name).status) cr_skip_test("no %s", name);
}

bool matches(const char *text, const char *pattern) {
  regex_t compiled;
  cr_assert(!regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB), "bad pattern %s", pattern);
  bool found = !regexec(&compiled, text, 0, NULL, 0);
  regfree(&compiled);
  return found;
}

int occurrences(const char *text, const char *part) {
  int count = 0;
  for (; (text = strstr(text, part)); text += strlen(part)) count++;
  return count;
}

int marked_line(const char *file, const char *mark) {
  int line = (int)strtol(run("grep -n '// @%s$' %s", mark, file).out, NULL, 10);
  cr_assert(line, "no @%s in %s", mark, file);
  return line;
}

// SplitMix64.
uint64_t next_random(uint64_t *seed) {
  uint64_t z = *seed += 0x9e3779b97f4a7c15;
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
  z = (z ^ z >> 27) * 0x94d049bb133111eb;
  return z ^ z >> 31;
}

void expect_quiet(outcome result) {
  cr_expect(!result.status && !*result.out && !*result.err, "exit %d\n%s%s", result.status, result.out, result.err);
}
