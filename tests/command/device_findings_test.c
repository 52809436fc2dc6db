// Findings about device code, from constructed dumps.
#include "tests/command/constructed.h"

static device_fault fault;

Test(command_findings, a_dump_gives_the_users_innermost_line) {
  post(KERNEL_FAULT, 0);
  fault = (device_fault){
      .dump = {.exception = 6, .kernel = "_Z5scalePfPKfm", .has_thread = true, .whole_warp = true, .block = {3}},
      .code = {"ATOMG.E.ADD R2, [R4]",
               3,
               {{"/usr/local/cuda/include/atomic.hpp", 107}, {"kernel.cu", 2}, {"kernel.cu", 9}}}};
  view.device_fault = &fault;
  expect_match(json(), "\"kernel.cu\",\"line\":2,.*\"code\":716.*\"misaligned\".*atomic on global.*kernel.cu:9.*block "
                       "\\(3, 0, 0\\), in the warp");
}

Test(command_findings, a_missing_dump_is_said) {
  post(KERNEL_FAULT, 700);
  fault.problem = read_dump("/nonexistent", &fault.dump, NULL);
  view.device_fault = &fault;
  expect_match(json(), "\"severity\":\"error\".*\"no_dump\"");
}
