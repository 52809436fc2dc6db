// Findings about failed calls and memory, from constructed incidents.
#include "tests/command/constructed.h"

Test(command_findings, copies) {
  fail(FAILED_COPY, 1);
  posted.call.destination = (operand_facts){live(4000, 1000), DEVICE_SIDE, 3001};
  posted.call.source = (operand_facts){somewhere(CUCHECK__HOST), HOST_SIDE, 3001};
  expect_match(json(), "\"overrun\".*3001 bytes.*1000 bytes.*4000 bytes.*solver.cu:20");
  posted.call.destination.bytes = 3000;
  expect_finding(json(), "refused");
  posted.call.destination.expected = HOST_SIDE, posted.call.source.expected = DEVICE_SIDE;
  expect_match(json(), "\"wrong_side\".*cudaMemcpyHostToDevice");
  posted.call.destination.bytes = (size_t)-8;
  expect_match(json(), "\"negative_size\".* -8,");
}

Test(command_findings, frees) {
  fail(FAILED_FREE, 1);
  posted.call.destination = (operand_facts){freed(), DEVICE_SIDE, 0};
  expect_match(json(), "\"double_free\".*solver.cu:30.*solver.cu:20");
  posted.call.destination.memory = live(64, 8);
  expect_finding(json(), "interior_free");
  posted.call.destination.memory = somewhere(CUCHECK__HOST);
  expect_finding(json(), "host_free");
  posted.call.destination = (operand_facts){live(64, 0), HOST_SIDE, 0};
  expect_match(json(), "\"wrong_free\".*with cudaFree\"");
}

Test(command_findings, allocations) {
  fail(FAILED_ALLOCATION, 2);
  posted.call.requested = 3000, posted.call.free_memory = 2000, posted.call.total_memory = 9000,
  posted.call.largest[0] = live(7000, 0);
  expect_match(json(), "\"shortage\".*3000 bytes.*2000 bytes.*9000 bytes.*\"largest\".*7000 bytes.*solver.cu:20");
  posted.call.requested = (size_t)INT32_MIN;
  expect_match(json(), "\"negative_size\".*-2147483648");
}

Test(command_findings, slack) {
  post(MEMORY_FINDING, 0);
  posted.memory.allocation = live(1000, 0);
  posted.memory.first_changed = 1000, posted.memory.last_changed = 1003;
  expect_match(json(), "\"line\":20,.*\"overrun\".*1000 to 1003.*solver.cu:10.*--align 8");
}
