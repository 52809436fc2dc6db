// How calls reach the stand-in, however the libraries were loaded.
#include "tests/command/command.h"

static outcome run_loader(const char *arguments) {
  use_sim();
  need_command();
  return run("AT=$BUILD/tests/libraries; $BUILD/cucheck --json -- $AT/loader %s", arguments);
}

Test(interception, absent_library_stays_absent) {
  outcome result = run_loader("absent");
  cr_expect_eq(result.status, 0, "%s", result.err);
}

Test(interception, each_module_gets_its_own_version) {
  outcome result = run_loader("call $AT/module-13.so show_version $AT/module-12.so show_version "
                              "$AT/module-13.so show_version");
  cr_expect_str_eq(result.out, "version 13\nversion 12\nversion 13\n");
}

Test(interception, complex_numbers_pass_untouched) {
  outcome result = run_loader("call $AT/module-13.so show_numbers");
  cr_expect_eq(result.status, 0, "%s", result.err);
  cr_expect_str_eq(result.out, "0.5 1.5 2.5 3.5 226 21 ");
}

Test(interception, local_module_is_checked) {
  outcome result = run_loader("call $AT/module-12.so make_mistake");
  expect_headline(result, "tests/libraries/module.c", "in_module");
  cr_expect_str_eq(result.out, "went on\n");
}

Test(interception, function_from_dlsym_is_checked) {
  outcome result = run_loader("look-up $AT/libcublas.so.13");
  expect_headline(result, "tests/libraries/loader.c", "looked_up");
  expect_finding(result.err, "refused_parameter");
}

Test(interception, static_library_gets_a_note) {
  use_sim();
  need_command();
  outcome result = run("$CC -isystem $CUDA_INCLUDE tests/libraries/static_fft.c -o $SCRATCH/program $SIM_LIBS && "
                       "$BUILD/cucheck --json -- $SCRATCH/program");
  cr_expect_eq(result.status, 0, "%s", result.err);
  expect_finding(result.err, "static_library");
}
