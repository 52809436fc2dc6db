// What a report says of arguments, buffers and callers, on a real GPU.
#include "command.h"

#define EVIDENCE "tests/command/evidence.cu"

static void expect_caller(outcome result, const char *before, const char *mark) {
  char pattern[128];
  snprintf(pattern, sizeof pattern, "%s[^\"]*called from [^ ]*evidence.cu:%d[^0-9]", before,
           marked_line(EVIDENCE, mark));
  expect_match(result.err, pattern);
}

Test(evidence, names_the_buffer_the_element_and_the_callers) {
  outcome result = under("line", "evidence read_through_wrappers");
  expect_match(result.err, "thread \\(24, 0, 0\\).*just past the end of argument 2 [^\"]*element 1024 of 1024");
  expect_caller(result, "the launch was", "guilty");
  expect_caller(result, "made at", "allocated");
  expect_no_finding(result.err, "bad_argument");
}

Test(evidence, names_a_buffer_that_is_no_argument) {
  outcome result = under("line", "evidence read_through_a_table");
  expect_caller(result, "512 bytes made at", "row_allocated");
  expect_match(result.err, "8 bytes past the end of a buffer");
}

Test(evidence, gives_a_length_whether_or_not_the_thread_has_exited) {
  expect_match(under("line", "evidence write_past").err, "192 threads.*has 128 elements|element 1[0-9]{2} of 128");
}

Test(evidence, gives_the_shared_size) {
  expect_match(under("line", "evidence shared").err, "128 bytes of static shared memory, and the launch adds 64 bytes");
}

Test(evidence, accuses_nothing_in_thrusts_structs) {
  outcome result = under("line", "evidence in_thrust");
  expect_finding(result.err, "faulting_launch");
  expect_no_match(result.err, "\"suspect\"");
}

Test(evidence, keeps_a_librarys_kernel_private) {
  outcome result = under("line", "evidence in_cublas");
  expect_headline(result, EVIDENCE, "in_cublas");
  expect_match(result.err, "a kernel of cuBLAS");
  expect_no_match(result.err, "\"suspect\"|<<<|lineinfo");
}

Test(graphs, with_a_conditional_body) {
  outcome result = under("trace", "evidence in_a_conditional");
  expect_caller(result, "clear<<<1, 1>>>\\(NULL\\)", "in_a_conditional");
}

Test(graphs, with_a_disabled_node) {
  outcome result = under("trace", "evidence beside_a_disabled_node");
  expect_finding(result.err, "graph_kernel");
  expect_no_match(result.err, "NULL");
}

Test(evidence, python_is_told_how_to_get_its_line) {
  need_gpu();
  need_command();
  if (run("python3 -c 'import importlib.util as u; exit(not u.find_spec(\"torch\"))'").status)
    cr_skip_test("PyTorch is not installed");
  outcome result = run("$BUILD/cucheck --json python3 -c "
                       "'import torch; torch.zeros(9).cuda()[torch.tensor([99]).cuda()].cpu()'");
  expect_match(result.err, "\"cudaErrorAssert\".*\"faulting_launch\".*\"python_line\"");
  expect_no_match(result.err, "\"suspect\"|compile with -g");
}
