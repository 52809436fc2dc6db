// What real core dumps say of device code.
#include "command.h"

#define SOURCE "tests/command/device_code.cu"

static void expect_callers(const char *subject) {
  outcome result = under("line", subject);
  expect_headline(result, SOURCE, "read_item");
  expect_mention(result, "in read_item, called from ", SOURCE, "read_next");
  expect_mention(result, "in read_next, inlined at ", SOURCE, "read_pair");
  expect_mention(result, "in read_pair, called from ", SOURCE, "read_both");
}

Test(device_code, has_its_callers) { expect_callers("device_code callers"); }
Test(device_code, has_its_callers_in_a_debug_build) { expect_callers("device_code-debug callers"); }

Test(device_code, that_is_relocatable_has_its_launch_after_the_warp_has_exited) {
  outcome result = under("line", "device_code-relocatable exited_callee");
  expect_headline(result, SOURCE, "write_item");
  expect_match(result.err, "write_item met.*write_once<<<1, 1>>>\\(NULL\\)");
}

Test(device_code, launched_by_a_kernel_has_its_line) {
  outcome result = under("line", "device_code-relocatable child");
  expect_headline(result, SOURCE, "child");
  expect_match(result.err, "\"device_launch\".*parent<<<1, 1>>>");
}

Test(device_code, has_the_address_of_a_read_with_an_int) {
  expect_match(under("line", "device_code null_with_int").err,
               "NULL plus 40 bytes.*block \\(2, 0, 0\\), thread \\(6, 0, 0\\)");
}

Test(device_code, does_not_take_the_result_of_a_read_for_null) {
  outcome result = under("line", "device_code wild_read");
  expect_finding(result.err, "illegal_address");
  expect_no_match(result.err, "NULL");
}

Test(device_code, has_the_offset_in_shared_memory) {
  expect_match(under("line", "device_code dynamic_shared").err, "at byte 4000 of shared memory.*thread \\(9, 0, 0\\)");
}

Test(device_code, that_recurses_without_end_overflows_its_stack) {
  expect_finding(under("line", "device_code recursion").err, "stack_overflow");
}

Test(device_code, that_asserts_has_the_status_and_the_thread) {
  outcome result = under("line", "device_code assertion");
  expect_headline(result, SOURCE, "insist");
  expect_match(result.err, "\"code\":710.*\\), thread \\(41, 0, 0\\)");
}

Test(device_code, that_uses_null_from_new_points_to_the_heap) {
  outcome result = under("line", "device_code heap");
  expect_headline(result, SOURCE, "use_heap");
  expect_finding(result.err, "device_heap");
}
