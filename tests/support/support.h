// What the tests share: running a command, choosing a CUDA, and skipping when something is missing.
#pragma once
#include <criterion/criterion.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
  int status; // 128 + N after signal N
  char *out, *err;
} outcome;

// Runs a shell command from the project's root, for two minutes at most. The command can use
// $BUILD, $PROGRAMS, $CC, $CXX, $NVCC, $CUDA_INCLUDE, $CUDA_LIB, $SIM_LIBS, and $SCRATCH, a folder
// that is removed when the test ends.
outcome run(const char *format, ...) __attribute__((format(printf, 1, 2)));
const char *scratch(void);

// Each skips the test if the thing is missing. Under REQUIRE_GPU=1 a missing GPU fails it.
void need_gpu(void);
void need_program(const char *name);

// For the rest of this test, commands load the simulated CUDA of tests/sim/sim.h, and need_gpu is
// satisfied. $PROGRAMS, which is otherwise $BUILD, becomes $BUILD/on-sim.
void use_sim(void);
bool on_sim(void);
// Sets SIM_FAULT, which a real GPU ignores: the kernel's name, and optionally :N and :STATUS.
void sim_faults_in(const char *rule);

// Defines two tests with one body: suite/name, which needs a GPU, and suite/name_on_sim.
#define TestOnGpuAndSim(suite, name) \
  static void suite##_##name##_body(void); \
  Test(suite, name) { \
    need_gpu(); \
    suite##_##name##_body(); \
  } \
  Test(suite, name##_on_sim) { \
    use_sim(); \
    suite##_##name##_body(); \
  } \
  static void suite##_##name##_body(void)

// The pattern is a POSIX extended regular expression.
bool matches(const char *text, const char *pattern);
int occurrences(const char *text, const char *part);
// The number of the line that ends in "// @mark".
int marked_line(const char *file, const char *mark);
uint64_t next_random(uint64_t *seed);

// The text is taken once, since it may come from a run, and a second run may differ.
#define EXPECT_MATCHING(wanted, text, pattern) \
  do { \
    const char *text_seen = (text); \
    cr_expect(matches(text_seen, pattern) == (wanted), "%s/%s/ in:\n%s", (wanted) ? "no " : "", pattern, text_seen); \
  } while (0)
#define expect_match(text, pattern) EXPECT_MATCHING(true, text, pattern)
#define expect_no_match(text, pattern) EXPECT_MATCHING(false, text, pattern)
// For the output of CUCHECK_FORMAT=json.
#define expect_finding(json, id) expect_match(json, "\"id\":\"" id "\"")
#define expect_no_finding(json, id) expect_no_match(json, "\"id\":\"" id "\"")

// Expects exit status 0 and no output.
void expect_quiet(outcome result);
