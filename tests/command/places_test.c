// The user's frames in the call stacks of real programs.
#include "tests/support/support.h"
#include "tool/symbols/places.h"

#include <stdio.h>
#include <stdlib.h>

#define CALLERS "tests/command/stacks/callers.cu"

static incident posted;
static call_stack *const stack = &posted.stacks[1];

static void record_stack(const char *program, const char *way) {
  outcome printed = run("%s %s", program, way);
  cr_assert(!printed.status && *printed.out, "%s %s: %s", program, way, printed.err);
  snprintf(posted.modules[0], sizeof *posted.modules, "%s", run("printf %%s %s", program).out);
  memset(stack, 0, sizeof *stack);
  for (char *line = strtok(printed.out, "\n"); line; line = strtok(NULL, "\n"))
    stack->frames[stack->depth++].offset = strtoull(line, NULL, 16);
}

static user_stack user_frames(void) {
  user_stack found;
  find_user_stack(&posted, 1, &found);
  return found;
}

static user_stack stack_in(const char *program, const char *way) {
  record_stack(program, way);
  return user_frames();
}

static void expect_line(const user_stack *found, int frame, const char *mark) {
  const source_place *place = &found->frames[frame];
  cr_expect_eq(place->line, marked_line(CALLERS, mark), "frame %d is %s at %s:%d, not @%s", frame, place->function,
               place->file, place->line, mark);
  expect_match(place->file, "^/.*/" CALLERS "$");
}

static void expect_users_frames(const char *program) {
  static const char *const launches[] = {"scale", "shift", "overloaded", "unmangled", "hidden", "template"};
  for (size_t i = 0; i < sizeof launches / sizeof *launches; i++) {
    user_stack launch = stack_in(program, launches[i]);
    expect_line(&launch, 0, launches[i]);
  }
  user_stack found = stack_in(program, "scale");
  cr_expect_eq(found.count, 2);
  cr_expect_str_eq(found.frames[0].function, "scale");
  expect_line(&found, 1, "main_scale");

  found = stack_in(program, "release");
  cr_expect_eq(found.count, 4);
  cr_expect_str_eq(found.call, "cudaFree");
  expect_line(&found, 0, "release");
  expect_line(&found, 1, "lambda");
  expect_line(&found, 2, "release_all");
  expect_line(&found, 3, "main_release");
  cr_expect(!found.from_python && !*found.library);
}

#define DEBUG_BUILD "$BUILD/tests/command/stacks/debug"
#define BARE_BUILD "$BUILD/tests/command/stacks/bare"

Test(places, in_a_debug_build) { expect_users_frames(DEBUG_BUILD); }

Test(places, in_an_optimised_build) { expect_users_frames("$BUILD/tests/command/stacks/optimised"); }

Test(places, in_a_build_by_clang) {
  need_program("clang++");
  expect_quiet(run("clang++ -xcuda --cuda-host-only -nocudainc -nocudalib -O2 -g -w -fPIE -c "
                   "-Xclang -target-sdk-version=11.0 -fno-optimize-sibling-calls " CALLERS
                   " -o $SCRATCH/callers.o && clang++ -pie $SCRATCH/callers.o "
                   "$BUILD/tests/command/stacks/print_stack.o -o $SCRATCH/callers"));
  expect_users_frames("$SCRATCH/callers");
}

Test(places, with_debug_information_in_a_separate_file) {
  need_program("objcopy");
  expect_quiet(run("cp " DEBUG_BUILD " $SCRATCH/callers && cd $SCRATCH &&"
                   "objcopy --only-keep-debug callers callers.debug &&"
                   "objcopy --strip-debug --add-gnu-debuglink=callers.debug callers"));
  expect_users_frames("$SCRATCH/callers");
}

Test(places, are_never_lines_of_code_that_the_linker_dropped) {
  expect_quiet(run("cd $SCRATCH; { echo 'void cudaFree(void); int main(void) { cudaFree(); return 1; }';"
                   "echo 'volatile int n; void unused(void) {'; yes 'n++;' | head -n 2000; echo '}'; } >a.c"));
  expect_quiet(run("$CC -g -fPIE -pie -ffunction-sections -Wl,--gc-sections $SCRATCH/a.c "
                   "$BUILD/tests/command/stacks/print_stack.o -o $SCRATCH/a"));
  user_stack found = stack_in("$SCRATCH/a", "");
  cr_expect_str_eq(found.frames[0].function, "main");
  cr_expect_leq(found.frames[0].line, 1);
}

Test(places, follow_a_program_that_is_rebuilt_between_runs) {
  expect_quiet(run("cp " BARE_BUILD " $SCRATCH/callers"));
  cr_expect_eq(stack_in("$SCRATCH/callers", "scale").frames[0].line, 0);
  expect_quiet(run("rm $SCRATCH/callers; cp " DEBUG_BUILD " $SCRATCH/callers"));
  expect_users_frames("$SCRATCH/callers");
}

Test(places, are_only_the_innermost_of_a_deep_stack) {
  user_stack found = stack_in(DEBUG_BUILD, "descend");
  cr_expect_eq(found.count, MOST_USER_FRAMES);
  expect_line(&found, 0, "bottom");
  expect_line(&found, MOST_USER_FRAMES - 1, "descend");
}

Test(places, are_functions_and_offsets_without_debug_information) {
  user_stack found = stack_in(BARE_BUILD, "scale");
  cr_assert_eq(found.count, 2);
  cr_expect_str_eq(found.frames[0].function, "scale");
  cr_expect_str_eq(found.frames[0].file, posted.modules[0]);
  cr_expect(!found.frames[0].line && found.frames[0].offset);
  cr_expect_str_eq(found.frames[1].function, "main");
}

Test(places, tell_a_static_library_from_the_program) {
  user_stack found = stack_in(DEBUG_BUILD, "cufft");
  expect_line(&found, 0, "cufft");
  cr_expect_str_eq(found.call, "cufftExecC2C");
  cr_expect_str_eq(found.library, "cuFFT");
  cr_expect_str_eq(stack_in(BARE_BUILD, "cufft").frames[0].function, "main");

  found = stack_in(BARE_BUILD, "helper");
  cr_expect_str_eq(found.frames[0].function, "cublasHelper");
  cr_expect_str_empty(found.library);
}

Test(places, name_the_shared_library_that_was_entered) {
  *stack = (call_stack){.library_call = "cublasSgemm_v2"};
  cr_expect_str_eq(user_frames().library, "cuBLAS");
  *stack = (call_stack){.library_call = "libcufft.so.12"};
  cr_expect_str_eq(user_frames().library, "cuFFT");
  *stack = (call_stack){.library_call = "cudaMalloc"};
  cr_expect_str_empty(user_frames().library);
}

Test(places, under_python_are_an_extensions_but_never_the_interpreters) {
  strcpy(posted.modules[1], "/env/lib/python3.12/site-packages/torch/lib/libtorch_cuda.so");
  strcpy(posted.modules[2], "/env/bin/python3.12");
  for (int module = 1; module <= 2; module++) {
    *stack = (call_stack){.depth = 1, .frames = {{0x1000, module}}};
    cr_expect(user_frames().from_python && !user_frames().count);
  }
  record_stack(DEBUG_BUILD, "scale");
  stack->frames[stack->depth++].module = 2;
  cr_expect(user_frames().from_python && user_frames().count == 2);
}

Test(places, in_a_module_that_has_gone_are_offsets) {
  strcpy(posted.modules[0], "/nonexistent/solver");
  *stack = (call_stack){.depth = 1, .frames = {{0x1234, 0}}};
  user_stack found = user_frames();
  cr_expect(found.count == 1 && found.frames[0].offset == 0x1234 && !found.frames[0].line);
}
