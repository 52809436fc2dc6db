// Builds main.c and part.c in the ways that projects do, and runs them on the simulated CUDA.
#include "tests/support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  const char *driver, *language;
} compiler;

static const compiler GCC = {"gcc", "c"};
static const compiler CLANG = {"clang", "c"};
static const compiler GXX = {"g++", "c++"};
static const compiler CLANGXX = {"clang++", "c++"};
static const char *const LINKERS[] = {"bfd", "gold", "lld", NULL};

#define TestWithEachCompiler(name) \
  static void name(compiler chosen); \
  Test(linking, name##_with_gcc) { name(GCC); } \
  Test(linking, name##_with_clang) { name(CLANG); } \
  Test(linking, name##_with_gxx) { name(GXX); } \
  Test(linking, name##_with_clangxx) { name(CLANGXX); } \
  static void name(compiler chosen)

static bool is_gnu(compiler chosen) { return chosen.driver[0] == 'g'; }

static compiler other_language(compiler chosen) {
  if (strcmp(chosen.language, "c") == 0) return is_gnu(chosen) ? GXX : CLANGXX;
  return is_gnu(chosen) ? GCC : CLANG;
}

static void assert_built(outcome result) {
  cr_assert(!result.status && !*result.err, "%s\n%s", getenv("TEST_COMMAND"), result.err);
}

// Makes $SCRATCH/NAME.o.
static void compile(compiler chosen, const char *name, const char *flags) {
  need_program(chosen.driver);
  assert_built(run("%s -x %s %s -Wall -Wextra -I. -isystem $CUDA_INCLUDE -c tests/linking/%s.c "
                   "-o $SCRATCH/%s.o",
                   chosen.driver, chosen.language, flags, name, name));
}

static void compile_both(compiler chosen, const char *flags) {
  compile(chosen, "main", flags);
  compile(chosen, "part", flags);
}

// Links in $SCRATCH, where the inputs are and where a program will look for its libraries.
static void link_with(compiler chosen, const char *linker, const char *output, const char *inputs) {
  char program[16];
  snprintf(program, sizeof program, "ld.%s", linker);
  need_program(program);
  assert_built(run("sim=$(realpath $BUILD/tests/sim) && cd $SCRATCH && %s -fuse-ld=%s -o %s %s "
                   "-L. -Wl,-rpath,$SCRATCH -L$sim -lcudart -lcuda -ldl",
                   chosen.driver, linker, output, inputs));
}

static outcome run_program(void) {
  use_sim();
  outcome result = run("$SCRATCH/program $SCRATCH/libpart.so");
  cr_expect_eq(result.status, 1, "%s%s", result.out, result.err);
  expect_match(result.out, "error: cudaErrorIllegalAddress");
  return result;
}

// The handler that main.c set hears of part.c's failure, and main.c knows of part.c's launch.
static void expect_shared_state(void) {
  outcome result = run_program();
  expect_match(result.out, "part.c:[0-9]+: warning: cudaErrorInvalidPitchValue");
  expect_match(result.out, "launch_from_part");
  cr_expect_str_empty(result.err, "%s", result.err);
}

// Each half reports in its own way, and neither disturbs the other.
static void expect_separate_state(void) {
  outcome result = run_program();
  expect_match(result.err, "part.c:[0-9]+: warning: cudaErrorInvalidPitchValue");
  expect_no_match(result.out, "cudaErrorInvalidPitchValue");
}

static void expect_shared_state_with_each_linker(compiler chosen, const char *inputs) {
  for (const char *const *linker = LINKERS; *linker; linker++) {
    link_with(chosen, *linker, "program", inputs);
    expect_shared_state();
  }
}

TestWithEachCompiler(two_files) {
  compile_both(chosen, "");
  expect_shared_state_with_each_linker(chosen, "main.o part.o");
  assert_built(run("cd $SCRATCH && ar rc libpart.a part.o && ld -r main.o part.o -o both.o"));
  expect_shared_state_with_each_linker(chosen, "main.o libpart.a");
  expect_shared_state_with_each_linker(chosen, "both.o");
}

TestWithEachCompiler(dropped_and_folded_sections) {
  compile_both(chosen, "-O2 -ffunction-sections -fdata-sections");
  expect_shared_state_with_each_linker(chosen, "main.o part.o -Wl,--gc-sections -s");
  link_with(chosen, "lld", "program", "main.o part.o -Wl,--gc-sections,--icf=all");
  expect_shared_state();
}

// Each compiler's plugin works with its own project's linker.
TestWithEachCompiler(link_time_optimisation) {
  const char *linker = is_gnu(chosen) ? "bfd" : "lld";
  compile_both(chosen, "-O2 -flto");
  link_with(chosen, linker, "program", "-O2 -flto=auto main.o part.o");
  expect_shared_state();
  compile(chosen, "part", "");
  link_with(chosen, linker, "program", "-O2 -flto=auto part.o main.o");
  expect_shared_state();
}

TestWithEachCompiler(address_sanitizer) {
  const char *sanitize = "-fPIC -fsanitize=address,undefined -fno-sanitize-recover=all";
  compile_both(chosen, sanitize);
  link_with(chosen, "bfd", "program", "-fsanitize=address,undefined main.o part.o");
  expect_shared_state();
  link_with(chosen, "bfd", "libpart.so", "-fsanitize=address,undefined -shared part.o");
  link_with(chosen, "bfd", "program", "-fsanitize=address,undefined main.o -lpart");
  expect_shared_state();
}

TestWithEachCompiler(thread_sanitizer) {
  compile_both(chosen, "-fsanitize=thread");
  link_with(chosen, "bfd", "program", "-fsanitize=thread main.o part.o");
  expect_shared_state();
}

// The program is at a fixed address, so it reaches the shared state without any indirection.
TestWithEachCompiler(shared_library) {
  compile(chosen, "main", "-fno-pie");
  compile(other_language(chosen), "part", "-fPIC -fvisibility=hidden");
  for (const char *const *linker = LINKERS; *linker; linker++) {
    link_with(other_language(chosen), *linker, "libpart.so", "-shared part.o -Wl,-z,defs");
    link_with(chosen, *linker, "program", "-no-pie main.o -lpart");
    expect_shared_state();
  }
  link_with(other_language(chosen), "bfd", "libpart.so", "-shared part.o -Wl,-Bsymbolic");
  expect_separate_state();
  assert_built(run("cp tests/linking/part.map $SCRATCH"));
  link_with(other_language(chosen), "bfd", "libpart.so",
            "-shared part.o -Wl,--version-script=part.map");
  expect_separate_state();
}

// The launch is reported after the library that made it has gone.
TestWithEachCompiler(unloaded_plugin) {
  compile_both(chosen, "-fPIC -DPLUGIN");
  link_with(chosen, "bfd", "libpart.so", "-shared part.o");
  link_with(chosen, "bfd", "program", "main.o");
  expect_separate_state();
  link_with(chosen, "bfd", "program", "main.o -rdynamic");
  expect_shared_state();
}

// Any change to the header gives it a new edition, which every symbol holds.
TestWithEachCompiler(two_versions) {
  assert_built(run("sed 's/^#define CUCHECK__EDITION .*/&_other/' cucheck.h > $SCRATCH/cucheck.h"));
  compile(chosen, "main", "-fPIC");
  compile(chosen, "part", "-fPIC -I$SCRATCH");
  outcome common =
      run("cd $SCRATCH && for each in main.o part.o; do "
          "nm --defined-only --extern-only -P $each; done | cut -d' ' -f1 | sort | uniq -d");
  expect_no_match(common.out, "cucheck");
  link_with(chosen, "bfd", "program", "main.o part.o");
  expect_separate_state();
  link_with(chosen, "bfd", "libpart.so", "-shared part.o");
  link_with(chosen, "bfd", "program", "main.o -lpart");
  expect_separate_state();
}

TestWithEachCompiler(compiled_once) {
  compiler cxx = is_gnu(chosen) ? GXX : CLANGXX;
  compile(chosen, "implementation", "-fPIC -DCUCHECK_EXTERN");
  compile(chosen, "main", "-DCUCHECK_EXTERN");
  compile(other_language(chosen), "part", "-fPIC -DCUCHECK_EXTERN");
  expect_shared_state_with_each_linker(cxx, "main.o part.o implementation.o");

  link_with(cxx, "bfd", "libpart.so", "-shared part.o implementation.o -Wl,-z,defs");
  link_with(cxx, "bfd", "program", "main.o -lpart");
  expect_shared_state();
  link_with(cxx, "bfd", "program", "main.o implementation.o -lpart");
  expect_shared_state();

  // A file that has not been told goes on using its own copy.
  compile(other_language(chosen), "part", "");
  link_with(cxx, "bfd", "program", "main.o part.o implementation.o");
  expect_shared_state();
}

Test(linking, implementation_can_be_exported_from_a_library_that_hides_the_rest) {
  compile(GCC, "implementation", "-fPIC -fvisibility=hidden");
  compile_both(GXX, "-DCUCHECK_EXTERN");
  link_with(GCC, "bfd", "libreports.so", "-shared implementation.o");
  link_with(GXX, "bfd", "program", "main.o part.o -lreports");
  expect_shared_state();
}

Test(linking, a_missing_implementation_does_not_link) {
  compile_both(GCC, "-DCUCHECK_EXTERN");
  outcome result = run("gcc $SCRATCH/main.o $SCRATCH/part.o -o $SCRATCH/program $SIM_LIBS");
  cr_expect_neq(result.status, 0);
  expect_match(result.err, "undefined reference to .cucheck");
}
